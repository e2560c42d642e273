"""The table of file formats: how each is known, and what reads it."""

import importlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import messages, tables
from cnrc_sts.formats.lines import display_name, format_ending, open_binary
from cnrc_sts.formats.originals import Original, original_of
from cnrc_sts.formats.rows import Layout, PairFile

Reader = Callable[[PathLike, Layout], PairFile]

SUBTITLES = (".srt", ".vtt")
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")
# It starts with a comment or a message, or has nothing of the FreeMarker templates that end alike.
_FLUENT = rb"(?s)\A(?:[\s\x80-\xff]*(?:#|-?[A-Za-z][\w-]* *=)|(?!.*(?:<[#@]|<html|\$\{[A-Za-z])))"


class Format(NamedTuple):
    """A kind of file, and how it is read."""

    endings: tuple[str, ...]
    read: Reader  # For a file on its own.
    is_catalogue: bool = False  # Of units with keys, as opposed to a table.
    parse: messages.Parser | None = None  # For a catalogue of one language, which is read with its original.
    sign: bytes = b""  # Where other files end alike: a pattern that the start of this kind has.


def _function(module: str, name: str) -> Callable[..., Any]:
    """Its library is imported only for such a file."""
    return lambda *arguments: getattr(importlib.import_module(f"{__package__}.{module}"), name)(*arguments)


def _refusal(advice: str) -> Reader:
    def refuse(path: PathLike, layout: Layout) -> PairFile:
        raise InputError(f"{display_name(path)}: {format_ending(path)} files {advice}")

    return refuse


def unpaired(path: PathLike, layout: Layout) -> PairFile:
    """Refuse a translation that has no original."""
    with open_binary(path):  # A missing file has an error of its own.
        raise InputError(
            f"{path} holds one language, and no original was found for it: give the original and then this "
            f"file, or name the original's language first in {argument('languages')}"
        )


def _bilingual(module: str, *endings: str, sign: bytes = b"") -> Format:
    return Format(endings, _function(module, "read"), True, sign=sign)


def _monolingual(module: str, *endings: str, alone: Reader = unpaired, sign: bytes = b"") -> Format:
    return Format(endings, alone, True, _function(module, "parse"), sign)


FORMATS = (
    _bilingual("gettext", ".po", ".pot"),
    _bilingual("xliff", ".xlf", ".xliff", ".sdlxliff", ".mqxliff"),
    _bilingual("tmx", ".tmx", sign=rb"(?s)\A(?!.*<map\b)"),  # Tiled saves its maps as .tmx.
    _bilingual("qt", ".ts", sign=rb"\A[^\w/]*<(?:\?xml|!--|!DOCTYPE TS|TS\b)"),  # Not TypeScript.
    _bilingual("xcstrings", ".xcstrings"),
    _monolingual("json_messages", ".json", ".arb", alone=tables.read_text),  # It may be JSON Lines.
    _monolingual("yaml_messages", ".yml", ".yaml"),
    _monolingual("android", ".xml"),
    _monolingual("apple_strings", ".strings", alone=_function("apple_strings", "read")),
    _monolingual("stringsdict", ".stringsdict"),
    _monolingual("properties", ".properties"),
    _monolingual("resx", ".resx", ".resw", alone=_function("resx", "read")),
    _monolingual("fluent", ".ftl", sign=_FLUENT),
    Format((".xlsx", ".xlsm"), tables.read_workbook),
    Format(SUBTITLES, _refusal("hold one language each: pair their sentences with `cnrc-sts align`")),
    Format((".mo",), _refusal("are compiled: give the .po file")),
    Format((".qm",), _refusal("are compiled: give the .ts file")),
    Format(
        (".xls", ".ods", ".numbers", ".docx", ".pdf", ".zip", ".parquet"),
        _refusal("cannot be read; save it as xlsx, CSV or tab-separated text"),
    ),
)
_TEXT = Format((), tables.read_text)
_BY_ENDING = {ending: each for each in FORMATS for ending in each.endings}


def format_of(path: PathLike) -> Format:
    """The format that a file's name stands for."""
    return _BY_ENDING.get(format_ending(path), _TEXT)


def is_text(path: PathLike) -> bool:
    """Whether a file on its own is read as lines of text."""
    return format_of(path).read is tables.read_text


def holds_lines(path: PathLike) -> bool:
    """Whether it is a text file that does not start as a table of pairs does."""
    if not os.path.isfile(path) or format_of(path) != _TEXT or format_ending(path) in _TABLES:
        return False
    with open_binary(path) as file:
        return b"\t" not in file.read(4096)


def may_be_catalogue(path: Path) -> bool:
    """By its name and, where other files end alike, by how it starts."""
    own = format_of(path)
    if not own.is_catalogue or format_ending(path) == ".pot":
        return False
    if not own.sign or not path.is_file():
        return not own.sign
    try:
        with open_binary(path) as file:
            return bool(re.search(own.sign, file.read(1024).replace(b"\0", b"")))
    except InputError:  # Its reader will say so.
        return True


def original_for(path: PathLike, layout: Layout) -> Original | None:
    """The original of a file that holds one language; None for any other file."""
    return original_of(path, layout) if format_of(path).parse and os.path.isfile(path) else None


def read_file(path: PathLike, original: Original | None, layout: Layout) -> PairFile:
    """The rows of one file, with its original if it has one."""
    own = format_of(path)
    if own.parse and original:
        return messages.read(own.parse, original.path, path, original.locales, layout)
    return own.read(path, layout)
