"""Which files under a folder are catalogues, and what each is read with."""

import os
import re
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path

from cnrc_sts.base.errors import InputError, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import folders, messages
from cnrc_sts.formats.catalogues import Locales, OtherLanguagesError
from cnrc_sts.formats.contents import NoCatalogueError
from cnrc_sts.formats.ignored import files_under
from cnrc_sts.formats.kinds import format_of, is_text, may_be_catalogue, original_for, read_file, unpaired
from cnrc_sts.formats.locales import language_in
from cnrc_sts.formats.originals import (
    Original,
    Site,
    is_among_translations,
    is_in_home,
    tag_in_path,
)
from cnrc_sts.formats.rows import Layout, PairFile
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.text.choices import texts_in

_ALSO_FOR_SETTINGS = (".json", ".yml", ".yaml", ".properties")
# What settings seldom have: two words in a row, a word with a capital, or a letter from outside ASCII.
_WORDING = re.compile(r"[^\W\d_]{2} [^\W\d_]{2}|^[A-Z][a-z]++(?![\w/-])|[^\W\x00-\x7f]")
_LEAST_WORDED = 1 / 3  # Of the texts of a catalogue.


def read(folder: PathLike, layout: Layout) -> PairFile:
    """All the catalogues under a folder. One that cannot be paired fails, or is named in a warning."""
    paths = [path for path in files_under(folder, layout.excluded) if may_be_catalogue(path)]
    originals = {path: original_for(path, layout) for path in paths}
    used = {os.path.realpath(each.path) for each in originals.values() if each}
    members: dict[Path, folders.Opener] = {}
    for path, original in originals.items():
        if original and not original.locales.are_wanted(layout):
            members[path] = partial(_pass_over, path)
        elif original and _may_be_settings(path, original):
            members[path] = partial(_read_if_worded, path, original, layout)
        elif original or not format_of(path).parse:
            members[path] = partial(read_file, path, original, layout)
        elif os.path.realpath(path) not in used and _lacks_original(path, layout):
            members[path] = partial(unpaired if is_text(path) else format_of(path).read, path, layout)
    sites = [each.site for each in originals.values() if each]
    if layout.with_untranslated:
        members |= _absent([path for path in paths if path not in members], sites, layout)
    _warn_of_unpaired(
        [path for path in paths if path not in members and os.path.realpath(path) not in used], sites
    )
    if not members:
        raise InputError(
            f"{folder} holds no catalogue of translations, such as es.po, or es.json beside en.json"
        )
    return folders.read(folder, members, layout)


def _may_be_settings(path: Path, original: Original) -> bool:
    """Whether it is named as values.uk.yaml is beside values.yaml, in no folder for translations."""
    return (
        path.suffix in _ALSO_FOR_SETTINGS and original.path == original.site.default and not is_in_home(path)
    )


def _read_if_worded(path: Path, original: Original, layout: Layout) -> PairFile:
    parse = format_of(path).parse
    assert parse
    try:
        entries = parse(original.path, original.locales.source, layout, None).entries
    except InputError as error:
        if path.suffix == ".properties":
            raise
        raise NoCatalogueError(str(error)) from error  # Settings may have comments and templates.
    parse(path, original.locales.target, layout, None)  # Whatever it holds, it must not be malformed.
    texts = [text for entry in entries.values() for text in texts_in(entry.pattern) if text.strip()]
    if sum(bool(_WORDING.search(text)) for text in texts) < max(_LEAST_WORDED * len(texts), 1):
        raise NoCatalogueError(f"{path} holds settings")
    return read_file(path, original, layout)


def _lacks_original(path: Path, layout: Layout) -> bool:
    """Whether a file for which none was found is a translation, in a language that is asked for."""
    language = language_in(tag_in_path(path))
    if language in (None, ENGLISH) or (layout.languages and language != layout.languages[1]):
        return False
    # Xcode keeps this one's originals in the app's settings.
    return is_among_translations(path) and path.name != "InfoPlist.strings"


def _pass_over(path: Path) -> PairFile:
    raise OtherLanguagesError(f"{path} is in another language")


def _warn_of_unpaired(paths: Sequence[Path], sites: Sequence[Site]) -> None:
    """Name those of the unread files that may be translations, by their names or their places."""
    # Android's folders are for screens and versions too, and its files may have any names.
    patterns = {site._replace(spelling="", tag="") for site in sites if not site.is_android}

    def may_be_translation(path: Path) -> bool:
        language = language_in(tag_in_path(path))
        if language != ENGLISH and any(site.has_odd_sibling(path) for site in patterns):
            return True
        if not language:
            return is_in_home(path, folders_up=1) and path.suffix in _ALSO_FOR_SETTINGS
        return language != ENGLISH and path.name == "InfoPlist.strings"

    if names := ", ".join(str(path) for path in paths if may_be_translation(path)):
        warn(f"no original or language was found for {names}: give each after its original")


def _absent(originals: list[Path], sites: list[Site], layout: Layout) -> dict[Path, folders.Opener]:
    """The files that a language's folder lacks and the original's has. All their units await translation."""
    languages = {site._replace(after=""): site for site in sites if os.sep in site.after}
    absent: dict[Path, folders.Opener] = {}
    for path, site in product(originals, languages.values()):
        wanted, locales = site.counterpart_of(path), Locales(ENGLISH, site.tag)
        if wanted and not wanted.exists() and locales.are_wanted(layout) and (parse := format_of(path).parse):
            beside = site.path if site.is_android else None
            absent[wanted] = partial(messages.read_absent, parse, path, wanted, beside, locales, layout)
    return absent
