"""Lines of a text file: plain, compressed or piped, ending at LF or CRLF only."""

import codecs
import io
import lzma
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import xopen

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike

MAX_LINE = 1_000_000  # Characters. Keeps a file with no line ends from filling the memory.
CR_ALONE = "the lines seem to end with CR alone; save the file with LF or CRLF"

# xopen unzips with one of two faster libraries where they are installed.
_ZIP_ERRORS = [each.error for each in (zlib, *map(vars(xopen).get, ("isal_zlib", "zlib_ng"))) if each]
_UNREADABLE = (OSError, EOFError, lzma.LZMAError, *_ZIP_ERRORS)
_UNDECODED = re.compile("[\udc80-\udcff]")


class Line(NamedTuple):
    number: int
    raw: str  # With its line end.
    problem: str | None = None
    had_bom: bool = False

    @property
    def text(self) -> str:
        return self.raw.removesuffix("\n").removesuffix("\r")

    def checked_text(self, path: PathLike) -> str:
        if self.problem:
            raise InputError(f"{display_name(path)}, line {self.number}: {self.problem}")
        return self.text


def display_name(path: PathLike) -> str:
    return "standard input" if path == "-" else str(path)


def plain_name(path: PathLike) -> str:
    """A file's name in lower case, without the ending of its compression."""
    return re.sub(r"\.(gz|xz|bz2)$", "", Path(path).name.lower())


def format_ending(path: PathLike) -> str:
    """A file name's ending, compression aside."""
    return Path(plain_name(path)).suffix


@contextmanager
def open_binary(path: PathLike) -> Iterator[io.BufferedIOBase]:
    """A file or '-', decompressed as it is read."""
    try:
        with xopen.xopen(
            open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else path, "rb", threads=0
        ) as file:
            yield file  # type: ignore[misc]
    except _UNREADABLE as error:
        raise InputError(
            f"cannot read {display_name(path)}: {getattr(error, 'strerror', None) or error}"
        ) from error


def count_line_ends(path: PathLike) -> int:
    with open_binary(path) as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(2**20), b""))


def scan_lines(path: PathLike, encoding: str | None = None) -> Iterator[Line]:
    """Every line, with what is wrong with it if anything, so that a caller may skip it."""
    encoding = encoding or "utf-8"
    undecodable = (
        f"this is not {encoding} text: "
        f"name the file's encoding with {argument('encoding')} (cp1252, utf-16, ...)"
    )
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise InputError(f"{argument('encoding', encoding)} is not a known encoding") from None
    with open_binary(path) as binary:
        file = io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="\n")  # type: ignore[type-var]
        number = 0
        try:
            while raw := file.readline(MAX_LINE):
                number += 1
                if len(raw) == MAX_LINE and not raw.endswith("\n"):
                    yield Line(number, "\n", f"the line is longer than {MAX_LINE:,} characters")
                    while raw and not raw.endswith("\n"):
                        raw = file.readline(MAX_LINE)
                elif _UNDECODED.search(raw) or (number == 1 and "\0" in raw):
                    yield Line(number, raw, undecodable)
                elif number == 1 and raw.startswith("ï»¿"):
                    yield Line(
                        number,
                        raw,
                        f"this is UTF-8 text with a BOM, and {argument('encoding')} says {encoding}",
                    )
                else:
                    yield Line(number, raw.removeprefix("\ufeff"), had_bom=raw.startswith("\ufeff"))
        except UnicodeError as error:
            raise InputError(f"{display_name(path)}, line {number + 1}: {undecodable}") from error


def read_lines(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """The text of every line, stopping with an error at the first that cannot be read."""
    return (line.checked_text(path) for line in scan_lines(path, encoding))
