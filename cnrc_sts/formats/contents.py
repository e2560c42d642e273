"""A catalogue that is read whole: its limits, its lines, and copies of it with parts cut out."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import open_binary
from cnrc_sts.formats.writers import text_output

MAX_BYTES = 100 * 2**20
MAX_DEPTH = 100

Span = tuple[int, int]


class NoCatalogueError(InputError):
    """A file has a catalogue's name, but holds something else."""


def malformed(path: PathLike, line: int, problem: str) -> InputError:
    """The error for a file that cannot be read, with the place of its fault."""
    return InputError(f"{path}, line {line}: {problem}")


def too_deep(path: PathLike, line: int) -> InputError:
    """The error for a file that is nested past the limit."""
    return malformed(path, line, f"it is nested more than {MAX_DEPTH} deep, which is the limit")


def read_whole(path: PathLike) -> bytes:
    """A file's bytes, decompressed. One that is past the limit is refused."""
    with open_binary(path) as file:
        raw = file.read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        line = raw.count(b"\n") + 1
        raise malformed(
            path, line, f"it passes the limit of {MAX_BYTES // 2**20} MB for a catalogue: split it"
        )
    return raw


class Content:
    """The text of a file. It is UTF-8, or what its byte order mark says, unless an encoding is named."""

    def __init__(self, path: PathLike, encoding: str | None) -> None:
        raw = read_whole(path)
        self.path, self.encoding = path, encoding or json.detect_encoding(raw)
        try:
            self.text = raw.decode(self.encoding).removeprefix("\ufeff")
        except LookupError:
            raise InputError(f"{argument('encoding', encoding)} is not a known encoding") from None
        except UnicodeDecodeError as error:
            problem = (
                f"this is not {self.encoding} text: name the file's encoding with {argument('encoding')}"
            )
            raise malformed(path, raw.count(b"\n", 0, error.start) + 1, problem) from error

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\r\n?|\n", self.text))]

    def line_at(self, offset: int) -> int:
        """The number of the line that holds a character."""
        return bisect_right(self._line_starts, offset)

    def write(self, output: PathLike | None, text: str) -> None:
        """Write another text in this one's encoding."""
        with text_output(output, self.encoding) as file:
            file.write(text)

    def write_without(self, output: PathLike | None, spans: Iterable[Span]) -> None:
        """Copy the text without these stretches, and without the lines that they leave blank."""
        parts, done = [], 0
        for start, end in sorted(spans):
            before = self.text[done:start]
            rest = re.compile(r"[ \t]*(?:\r\n?|\n|\Z)").match(self.text, end)
            opens_line = before.rstrip(" \t")[-1:] in "\r\n"
            if opens_line and self.text[end - 1] in "\r\n":
                before = before.rstrip(" \t")
            elif opens_line and rest:
                before, end = before.rstrip(" \t"), rest.end()
            parts.append(before)
            done = max(done, end)
        self.write(output, "".join(parts) + self.text[done:])
