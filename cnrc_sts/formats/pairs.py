"""Every form of input, opened as one stream of rows."""

import os
from pathlib import Path

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import discovery, messages, tables
from cnrc_sts.formats.catalogues import Locales, check_layout, translated
from cnrc_sts.formats.kinds import format_of, holds_lines, is_text, original_for, read_file
from cnrc_sts.formats.lines import format_ending
from cnrc_sts.formats.locales import language_in
from cnrc_sts.formats.originals import sites_of, tag_in_path
from cnrc_sts.formats.parallel import open_parallel
from cnrc_sts.formats.rows import Layout, PairFile
from cnrc_sts.languages.codes import ENGLISH


def grouped_inputs(paths: list[PathLike], layout: Layout) -> list[list[PathLike]]:
    """Each input is one path, or two that hold a language each. An original stands for its translations."""
    originals = {path: original_for(path, layout) for path in paths if format_of(path).parse}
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


def _translations(path: PathLike, layout: Layout) -> list[PathLike]:
    """The files whose original this is."""
    if not os.path.isfile(path):
        return []
    own = Path(path)
    near = [each.path for site in sites_of(path) for each in site.siblings()]
    near += [*sorted(own.parent.iterdir()), *sorted((own.parent / "..").glob(f"*/{own.name}"))]
    found = {os.path.normpath(each): original_for(each, layout) for each in near if each.suffix == own.suffix}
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
        file = discovery.read(path, layout)
    else:
        file = read_file(path, original_for(path, layout), layout)
    if file.rewrite:
        check_layout(file.name, layout)
        if not layout.with_untranslated:
            file.rows = translated(file, file.rows)
    return file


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
        if format_of(path).read not in (tables.read_text, tables.read_workbook):
            format_of(path).read(path, layout)  # It raises.
    return open_parallel(first, second, layout)
