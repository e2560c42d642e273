"""A text under change that remembers where each of its characters came from."""

from collections.abc import Iterable


class Traced:
    """A text, and for each of its characters the stretch of the first text that it stands for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._origins = [(at, at + 1) for at in range(len(text))]

    def replace(self, changes: Iterable[tuple[int, int, str]]) -> None:
        """Make the changes, each a start, an end and new text, given in order.

        New text is traced to the whole stretch that it replaces.
        """
        parts, origins, done = [], [], 0
        for start, end, new in changes:
            parts += [self.text[done:start], new]
            origins += self._origins[done:start] + ([self.origin(start, end)] * len(new) if new else [])
            done = end
        if parts:
            self.text, self._origins = "".join(parts) + self.text[done:], origins + self._origins[done:]

    def origin(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of the present text stood in the first."""
        return self._origins[start][0], self._origins[end - 1][1]
