"""Every form of input behind one table, read as one stream of rows."""

import importlib
import os
import re
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import folders, messages, tables, workbooks
from cnrc_sts.formats.catalogues import Locales, OtherLanguagesError, check_layout, translated
from cnrc_sts.formats.ignored import files_under
from cnrc_sts.formats.lines import display_name, format_ending, open_binary
from cnrc_sts.formats.locales import language_in
from cnrc_sts.formats.originals import (
    Original,
    Site,
    is_among_translations,
    original_of,
    sites_of,
    tag_in_path,
)
from cnrc_sts.formats.parallel import open_parallel
from cnrc_sts.formats.rows import Layout, PairFile
from cnrc_sts.languages.codes import ENGLISH

Reader = Callable[[PathLike, Layout], PairFile]

SUBTITLES = (".srt", ".vtt")
_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")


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


def _unpaired(path: PathLike, layout: Layout) -> PairFile:
    with open_binary(path):  # A missing file has an error of its own.
        raise InputError(
            f"{path} holds one language, and no original was found for it: give the original and then this "
            f"file, or name the original's language first in {argument('languages')}"
        )


def _bilingual(module: str, *endings: str, sign: bytes = b"") -> Format:
    return Format(endings, _function(module, "read"), True, sign=sign)


def _monolingual(module: str, *endings: str, alone: Reader = _unpaired, sign: bytes = b"") -> Format:
    return Format(endings, alone, True, _function(module, "parse"), sign)


FORMATS = (
    _bilingual("gettext", ".po", ".pot"),
    _bilingual("xliff", ".xlf", ".xliff", ".sdlxliff", ".mqxliff"),
    _bilingual("tmx", ".tmx", sign=rb"(?s)\A(?!.*<map\b)"),  # Tiled saves its maps as .tmx.
    _bilingual("qt", ".ts", sign=rb"<!DOCTYPE TS|\A\W*(?:<\?xml[^>]*>\s*)?<TS\b"),
    _bilingual("xcstrings", ".xcstrings"),
    _monolingual("json_messages", ".json", ".arb", alone=tables.read_text),  # It may be JSON Lines.
    _monolingual("yaml_messages", ".yml", ".yaml"),
    _monolingual("android", ".xml"),
    _monolingual("apple_strings", ".strings", alone=_function("apple_strings", "read")),
    _monolingual("stringsdict", ".stringsdict"),
    _monolingual("properties", ".properties"),
    _monolingual("resx", ".resx", ".resw"),
    _monolingual("fluent", ".ftl", sign=rb"(?s)\A(?!.*(?:<[#@]|<html|\$\{[A-Za-z]))"),  # Not FreeMarker's.
    Format((".xlsx", ".xlsm"), workbooks.read),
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


def grouped_inputs(paths: list[PathLike], layout: Layout) -> list[list[PathLike]]:
    """Each input is one path, or two that hold a language each. An original stands for its translations."""
    originals = {path: _original(path, layout) for path in paths if format_of(path).parse}
    if len(paths) == 2 and all(map(holds_lines, paths)):
        return [paths]
    used = {os.path.realpath(original.path) for original in originals.values() if original}
    alone = {path: _translations(path, layout) for path, original in originals.items() if not original}
    if len(paths) == len(alone) == 2 and not all(alone.values()) and len(set(map(format_of, paths))) == 1:
        return [paths]
    # A template has nothing to check.
    own = [path for path in paths if os.path.realpath(path) not in used and format_ending(path) != ".pot"]
    return [
        [each] for each in dict.fromkeys(each for path in own or paths for each in alone.get(path) or [path])
    ]


def _original(path: PathLike, layout: Layout) -> Original | None:
    return original_of(path, layout) if format_of(path).parse and os.path.isfile(path) else None


def _translations(path: PathLike, layout: Layout) -> list[PathLike]:
    """The files whose original this is."""
    if not os.path.isfile(path):
        return []
    own = Path(path)
    near = [each.path for site in sites_of(path) for each in site.siblings()]
    near += [*sorted(own.parent.iterdir()), *sorted((own.parent / "..").glob(f"*/{own.name}"))]
    found = {os.path.normpath(each): _original(each, layout) for each in near if each.suffix == own.suffix}
    return [
        each
        for each, original in found.items()
        if original and os.path.realpath(original.path) == os.path.realpath(path)
        if original.locales.are_wanted(layout)
    ]


def open_pairs(path: PathLike, second: PathLike | None = None, layout: Layout | None = None) -> PairFile:
    """One file or folder, two parallel files, or a message file and its translation."""
    layout = layout or Layout()
    if second is not None:
        file = _two_files(path, second, layout)
    elif os.path.isdir(path):
        file = _folder(path, layout)
    else:
        file = _one_file(path, _original(path, layout), layout)
    if file.rewrite:
        check_layout(file.name, layout)
        if not layout.with_untranslated:
            file.rows = translated(file, file.rows)
    return file


def _one_file(path: PathLike, original: Original | None, layout: Layout) -> PairFile:
    own = format_of(path)
    if own.parse and original:
        return messages.read(own.parse, original.path, path, original.locales, layout)
    return own.read(path, layout)


def _two_files(first: PathLike, second: PathLike, layout: Layout) -> PairFile:
    if (parse := format_of(first).parse) and format_of(first) == format_of(second):
        stated = layout.tags or (ENGLISH, "")
        tags = [tag_in_path(path) for path in (first, second)]
        free = [tag for tag in stated if language_in(tag) not in map(language_in, filter(None, tags))]
        locales = Locales(*(tag or (free.pop(0) if free and any(tags) else "") for tag in tags))
        return messages.read(parse, first, second, locales, layout)
    for path in (first, second):
        if format_of(path).parse and not is_text(path):
            raise InputError(f"{first} and {second} are not of one format")
        if (format_of(path).is_catalogue and not is_text(path)) or os.path.isdir(path):
            raise InputError(
                f"{path} holds both languages: give it alone, and name the output with {argument('output')}"
            )
        if format_of(path).read not in (tables.read_text, workbooks.read):
            format_of(path).read(path, layout)  # It raises.
    return open_parallel(first, second, layout)


def _folder(folder: PathLike, layout: Layout) -> PairFile:
    paths = [path for path in files_under(folder) if _may_be_catalogue(path)]
    originals = {path: _original(path, layout) for path in paths}
    used = {os.path.realpath(each.path) for each in originals.values() if each}
    members: dict[Path, folders.Opener] = {}
    for path, original in originals.items():
        if original and not original.locales.are_wanted(layout):
            members[path] = partial(_pass_over, path)
        elif original or not format_of(path).parse:
            members[path] = partial(_one_file, path, original, layout)
        elif os.path.realpath(path) not in used and _lacks_original(path, layout):
            members[path] = partial(_unpaired if is_text(path) else format_of(path).read, path, layout)
    if not members:
        raise InputError(
            f"{folder} holds no catalogue of translations, such as es.po, or es.json beside en.json"
        )
    # Android's folders are for screens and versions too, and its files may have any names.
    sites = [each.site for each in originals.values() if each and not each.site.before.endswith("values-")]
    if layout.with_untranslated:
        members |= _absent([path for path in paths if path not in members], sites, layout)
    sites = list({site._replace(spelling="", tag="") for site in sites})
    left = (path for path in paths if path not in members and os.path.realpath(path) not in used)
    unnamed = [path for path in left if any(site.has_odd_sibling(path) for site in sites)]
    if names := ", ".join(map(str, unnamed)):
        warn(f"no original or language was found for {names}: give each after its original")
    return folders.read(folder, members, layout)


def _absent(originals: list[Path], sites: list[Site], layout: Layout) -> dict[Path, folders.Opener]:
    """The files that a language's folder lacks and the English one has. All their units await translation."""
    languages = {site._replace(after=""): None for site in sites if os.sep in site.after}
    absent: dict[Path, folders.Opener] = {}
    for path in originals:
        own = (site for site in sites_of(path) if os.sep in site.after and site.tag in (ENGLISH, "en-US"))
        for site, language in product(own, languages):
            wanted, locales = language._replace(after=site.after).path, Locales(site.tag, language.tag)
            is_absent = language.before == site.before and not wanted.exists()
            if is_absent and locales.are_wanted(layout) and (parse := format_of(path).parse):
                absent[wanted] = partial(messages.read_absent, parse, path, wanted, locales, layout)
    return absent


def _may_be_catalogue(path: Path) -> bool:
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


def _lacks_original(path: Path, layout: Layout) -> bool:
    """Whether a file for which none was found is a translation, in a language that is asked for."""
    language = language_in(tag_in_path(path))
    if language in (None, ENGLISH) or (layout.languages and language != layout.languages[1]):
        return False
    return is_among_translations(path)


def _pass_over(path: Path) -> PairFile:
    raise OtherLanguagesError(f"{path} is in another language")
