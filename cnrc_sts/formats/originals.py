"""Where each platform keeps a language's messages, and so which file is a translation's original."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.catalogues import Locales
from cnrc_sts.formats.locales import is_known, language_in, tag_of
from cnrc_sts.formats.rows import Layout
from cnrc_sts.languages.codes import ENGLISH, language_named

_REST = r"(?:[-_](?:[A-Z][a-z]{3}|han[st]|latn|cyrl))?(?:[-_](?:[A-Za-z]{2}|\d{3}))?(?:@[a-z]+)?"
_TAG = re.compile(rf"[a-z]{{2,3}}{_REST}")
_ANDROID = re.compile(r"values(?:-m[cn]c\d+)*-(?P<tag>b\+[\w+]+|[a-z]{2,3}(?:-r[A-Z]{2})?)(?:-.+)?")
_HOMES = re.compile(r"_?(?:locales?|i18n|l10n|langs?|languages|translations?|messages|strings|po)", re.I)
_ALSO_WORDS = {"am", "an", "as", "be", "id", "in", "io", "is", "it", "my", "no", "or", "os", "so", "to", "ts"}
_FOLDERS_UP = 4  # From a file to its language's folder, as in locales/en/views/settings/users.json.


class Site(NamedTuple):
    """A path, cut around the part of it that names a language."""

    before: str
    spelling: str
    after: str
    tag: str

    def siblings(self) -> Iterator["Site"]:
        """The files whose paths differ from this one in their language alone, itself included."""
        folder, start = os.path.split(self.before)
        end = self.after.split(os.sep)[0]
        for name in sorted(os.listdir(folder or ".")):
            spelling = name[len(start) : len(name) - len(end)]
            if name.startswith(start) and name.endswith(end) and (tag := _tag_in(spelling, self)):
                sibling = self._replace(spelling=spelling, tag=tag)
                if sibling.path.is_file():
                    yield sibling

    def has_odd_sibling(self, path: PathLike) -> bool:
        """Whether a path differs from this one only where the language is, and has no language there."""
        own = str(path)
        middle = own[len(self.before) : len(own) - len(self.after)]
        return own == self.before + middle + self.after and os.sep not in middle and not _tag_in(middle, self)

    @property
    def path(self) -> Path:
        """The whole path."""
        return Path(self.before + self.spelling + self.after)

    @property
    def default(self) -> Path | None:
        """The file that has no language in its path, where the platform falls back on one."""
        folder, start = os.path.split(self.before)
        if start.startswith("values-"):
            return Path(folder, "values", self.path.name)
        if self.after.startswith(".lproj"):
            return Path(f"{self.before}Base{self.after}")
        if os.sep not in self.after and start.endswith("_" if ".properties" in self.after else ("_", ".")):
            return Path(self.before[:-1] + self.after)
        return None


class Original(NamedTuple):
    """The file that a translation was made from, and the languages of both."""

    path: Path
    locales: Locales
    site: Site  # The translation's.


def sites_of(path: PathLike) -> Iterator[Site]:
    """Each part of a path that may name its language, the likeliest first."""
    own = Path(path)
    if not any(True for _ in _sites(own)):
        own = Path(os.path.abspath(path))  # The working folder may be the language's.
    return _sites(own)


def _sites(path: Path) -> Iterator[Site]:
    whole, name = str(path), re.sub(r"(?i)\.[^.]+(?:\.(?:gz|xz|bz2))?$", "", path.name, count=1)

    def site(start: int, end: int) -> Iterator[Site]:
        found = Site(whole[:start], whole[start:end], whole[end:], "")
        if tag := _tag_in(found.spelling, found):
            yield found._replace(tag=tag)

    at, folder = len(whole) - len(path.name), path.parent.name
    if folder.endswith(".lproj"):
        yield from site(at - 1 - len(folder), at - 1 - len(".lproj"))
    elif ".xml" in path.suffixes:
        if android := _ANDROID.fullmatch(folder):
            yield from site(*(at - 1 - len(folder) + edge for edge in android.span("tag")))
    else:
        starts = [0, *(match.end() for match in re.finditer("[._-]", name))]
        ends = [len(name), *(match.start() for match in re.finditer(r"\.", name))]  # As in de.default.json.
        yield from (
            each for end in ends for start in starts if start < end for each in site(at + start, at + end)
        )
        for parent in path.parents[:_FOLDERS_UP]:
            end = len(str(parent))
            yield from site(end - len(parent.name), end)


def _tag_in(spelling: str, site: Site) -> str:
    if site.after.startswith(".lproj"):  # Old projects have English.lproj.
        return tag_of(spelling) or tag_of(language_named(spelling) or "")
    is_tag = _TAG.fullmatch(spelling) or re.fullmatch(r"b\+[\w+]+|[a-z]{2,3}-r[A-Z]{2}", spelling)
    is_qualifier = site.before.endswith("values-") and spelling != "car"  # Android has no other of its shape.
    return tag_of(spelling) if is_tag and (is_qualifier or is_known(spelling)) else ""


def original_of(path: PathLike, layout: Layout) -> Original | None:
    """The original of a translation; None if there is none, or if the file is the original itself.

    It is the English or the default file. Where two other languages are asked for, it is in the first.
    """
    for site in sites_of(path):
        siblings = list(site.siblings())
        wanted = layout.languages[0] if layout.languages and ENGLISH not in layout.languages else ENGLISH
        alike = [each for each in siblings if language_in(each.tag) == wanted]
        best = min(alike, key=lambda each: ("-" in each.tag, each.tag != "en-US"), default=None)
        default = site.default
        if default and _holds_originals(default) and not (best and _outranks_default(best, wanted)):
            return Original(default, Locales(_default_language(siblings, layout), site.tag), site)
        if best and len(siblings) > 1:
            return None if best == site else Original(best.path, Locales(best.tag, site.tag), site)
    return None


def _holds_originals(default: Path) -> bool:
    """Android gathers the strings of all the files in a folder, whatever their names."""
    if default.parent.name == "values" and ".xml" in default.suffixes:
        return default.parent.is_dir()
    return default.is_file() and default.stat().st_size > 0


def _outranks_default(site: Site, wanted: str) -> bool:
    """Android's and Java's default files hold every text, and one for English only what differs."""
    return wanted != ENGLISH or not {".xml", ".properties", ".resx"}.intersection(site.path.suffixes)


def _default_language(siblings: list[Site], layout: Layout) -> str:
    """English, unless a language is asked for that has no file of its own while English has."""
    taken = {language_in(each.tag) for each in siblings}
    free = [each for each in layout.languages or () if each not in taken]
    return free[0] if free and (ENGLISH in taken or ENGLISH not in (layout.languages or ())) else ENGLISH


def tag_in_path(path: PathLike) -> str:
    """The language that a path names; empty if it names none."""
    return next((site.tag for site in sites_of(path)), "")


def is_among_translations(path: PathLike) -> bool:
    """Whether a file lies where translations do: beside another language's, or in a folder for them."""
    return any(
        site.before.endswith("values-")
        or site.after.startswith(".lproj")
        or _HOMES.fullmatch(os.path.basename(os.path.dirname(site.before)))
        or (len(tags := {each.tag for each in site.siblings()}) > 1 and not tags <= _ALSO_WORDS)
        for site in sites_of(path)
    )
