"""Every form of input behind one table, read as one stream of rows."""

import importlib
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.base.wording import first_few
from cnrc_sts.formats import folders, messages, tables
from cnrc_sts.formats.catalogues import check_layout, translated
from cnrc_sts.formats.lines import display_name, format_ending, open_binary
from cnrc_sts.formats.parallel import open_parallel
from cnrc_sts.formats.rows import Layout, PairFile

Reader = Callable[[PathLike, Layout], PairFile]

SUBTITLES = (".srt", ".vtt")
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", *messages.ENDINGS)


class Format(NamedTuple):
    endings: tuple[str, ...]
    read: Reader
    is_catalogue: bool = False  # Of units with keys, as opposed to a table.


def _module(name: str) -> Reader:
    """Its library is imported only for such a file."""
    return lambda path, layout: importlib.import_module(f"{__package__}.{name}").read(path, layout)


def _refusal(advice: str) -> Reader:
    def refuse(path: PathLike, layout: Layout) -> PairFile:
        raise InputError(f"{display_name(path)}: {format_ending(path)} files {advice}")

    return refuse


FORMATS = (
    Format((".po", ".pot"), _module("gettext"), is_catalogue=True),
    Format((".xlf", ".xliff", ".sdlxliff", ".mqxliff"), _module("xliff"), is_catalogue=True),
    Format((".tmx",), _module("tmx"), is_catalogue=True),
    Format((".xlsx", ".xlsm"), tables.read_workbook),
    Format(SUBTITLES, _refusal("hold one language each: pair their sentences with `cnrc-sts align`")),
    Format((".mo",), _refusal("are compiled: give the .po file")),
    Format(
        (".xls", ".ods", ".numbers", ".docx", ".pdf", ".zip", ".parquet"),
        _refusal("cannot be read; save it as xlsx, CSV or tab-separated text"),
    ),
)
_TEXT = Format((), tables.read_text)


def format_of(path: PathLike) -> Format:
    return next((each for each in FORMATS if format_ending(path) in each.endings), _TEXT)


def are_message_files(*paths: PathLike) -> bool:
    return all(format_ending(path) in messages.ENDINGS for path in paths)


def is_text(path: PathLike) -> bool:
    return format_of(path) == _TEXT


def holds_lines(path: PathLike) -> bool:
    """Whether it is a text file that does not start as a table of pairs does."""
    if not os.path.isfile(path) or not is_text(path) or format_ending(path) in _TABLES:
        return False
    with open_binary(path) as file:
        return b"\t" not in file.read(4096)


def grouped_inputs(paths: list[PathLike], layout: Layout) -> list[list[PathLike]]:
    """Each input is one path, or two that hold a language each."""
    of_messages = [path for path in paths if are_message_files(path) and os.path.isfile(path)]
    originals = {path: messages.original_of(path, layout) for path in of_messages}
    is_a_twosome = len(paths) == 2 and (
        all(map(holds_lines, paths)) or (len(of_messages) == 2 and not any(originals.values()))
    )
    if is_a_twosome:
        return [paths]
    # An original is read with each of its translations, and a template has nothing to check.
    used = {os.path.realpath(original) for original in originals.values() if original}
    own = [path for path in paths if os.path.realpath(path) not in used and format_ending(path) != ".pot"]
    return [[path] for path in dict.fromkeys(own or paths)]


def open_pairs(path: PathLike, second: PathLike | None = None, layout: Layout | None = None) -> PairFile:
    """One file or folder, two parallel files, or two message files."""
    layout = layout or Layout()
    if second is not None:
        file = _two_files(path, second, layout)
    elif os.path.isdir(path):
        file = _folder(path, layout)
    else:
        file = (_catalogue(Path(path), layout) or partial(format_of(path).read, path, layout))()
    if file.rewrite:
        check_layout(file.name, layout)
        if not layout.with_untranslated:
            file.rows = translated(file.name, file.rows)
    return file


def _two_files(first: PathLike, second: PathLike, layout: Layout) -> PairFile:
    if are_message_files(first, second):
        return messages.read(first, second, layout)
    for path in (first, second):
        if format_of(path).is_catalogue or os.path.isdir(path):
            raise InputError(
                f"{path} holds both languages: give it alone, and name the output with {argument('output')}"
            )
        if format_of(path).read not in (tables.read_text, tables.read_workbook):
            format_of(path).read(path, layout)  # It raises.
    return open_parallel(first, second, layout)


def _catalogue(path: Path, layout: Layout) -> Callable[[], PairFile] | None:
    """What opens a translation file; None for any other."""
    if format_of(path).is_catalogue:
        return partial(format_of(path).read, path, layout)
    original = are_message_files(path) and messages.original_of(path, layout)
    return partial(messages.read, original, path, layout) if original else None


def _folder(folder: PathLike, layout: Layout) -> PairFile:
    paths = [path for path in folders.files_under(folder) if format_ending(path) != ".pot"]
    members = {path: opener for path in paths if (opener := _catalogue(path, layout))}
    if not members:
        raise InputError(
            f"{folder} holds no PO, XLIFF or TMX file, and no JSON messages such as en.json beside es.json"
        )
    _warn_of_unpaired(paths, list(members), layout)
    return folders.read(folder, members, layout)


def _warn_of_unpaired(paths: list[Path], members: list[Path], layout: Layout) -> None:
    """Of JSON files that lie among translations, and are neither one nor an original."""
    read = [path for path in members if are_message_files(path)]
    used = {*read, *(messages.original_of(path, layout) for path in read)}
    homes = {path.parent for path in read}
    left = [path for path in paths if path.parent in homes and are_message_files(path) and path not in used]
    if left and not layout.languages:
        names = first_few(left)
        warn(f"no original or language was found for {names}: give each after its original")
