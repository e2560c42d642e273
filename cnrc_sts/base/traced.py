"""A text under change that remembers where each of its characters came from."""

from collections.abc import Iterable


class Traced:
    def __init__(self, text: str) -> None:
        self.text = text
        self._origins = [(at, at + 1) for at in range(len(text))]

    def replace(self, changes: Iterable[tuple[int, int, str]]) -> None:
        """Each change is a start, an end and the new text, in order. That comes from all that it replaces."""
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
