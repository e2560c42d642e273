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
_VARIANT = r"(?<=[-_][A-Z]{2})[-_][A-Za-z]{2,8}|-valencia"
_TAG = re.compile(rf"[a-z]{{2,3}}{_REST}(?:{_VARIANT})?")
_ANDROID = re.compile(r"values(?:-m[cn]c\d+)*-(?P<tag>b\+[\w+]+|[a-z]{2,3}(?:-r[A-Z]{2})?)(?:-.+)?")
_HOMES = re.compile(r"_?(?:locales?|i18n|l10n|langs?|languages|translations?|messages|strings|po)", re.I)
_ALSO_WORDS = {"am", "an", "as", "be", "id", "in", "io", "is", "it", "my", "no", "or", "os", "so", "to", "ts"}
_MOKO_FILES = (f"{os.sep}strings.xml", f"{os.sep}plurals.xml")  # Kotlin's MR/de/, beside MR/base/.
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
                both = (
                    Site(self.before, spelling, after, tag) for after in (self.after, self._after(spelling))
                )
                if sibling := next((each for each in both if each.path.is_file()), None):
                    yield sibling

    def _after(self, spelling: str) -> str:
        """The rest of a path that names its language twice, as de/app.de.json does, in another language."""
        return re.sub(rf"(?<![^\W_]){re.escape(self.spelling)}(?=\.)", lambda _: spelling, self.after)

    def counterpart_of(self, original: Path) -> Path | None:
        """Where this language's folder would keep the translation of a file of the originals' folder."""
        if self.is_android:
            is_original = original.parent == self.path.parent.with_name("values")
            return (
                self.path.with_name(original.name)
                if is_original and "donottranslate" not in original.name
                else None
            )
        for site in sites_of(original):
            if site.before == self.before and os.sep in site.after and site.tag in (ENGLISH, "en-US"):
                return Path(self.before + self.spelling + site._after(self.spelling))
        return None

    @property
    def is_android(self) -> bool:
        """Whether the language is in the name of a folder such as values-de."""
        return os.path.basename(self.before).startswith("values-") and ".xml" in self.after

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
        if self.is_android:
            own = Path(folder, "values", self.path.name)
            main = main_values(own) / own.name
            return main if main.parent.is_dir() and not own.parent.is_dir() else own
        if self.after in _MOKO_FILES:
            return Path(f"{self.before}base{self.after}")
        if self.after.startswith(".lproj"):
            return Path(f"{self.before}Base{self.after}")
        if os.sep not in self.after and start.endswith(
            "_" if ".properties" in self.after else ("_", ".", "-")
        ):
            return Path(self.before[:-1] + self.after)
        return None


class Original(NamedTuple):
    """The file that a translation was made from, and the languages of both."""

    path: Path
    locales: Locales
    site: Site  # The translation's.


def main_values(path: Path) -> Path:
    """For a file of an Android flavour, such as src/free/res/values/a.xml, the `values` that all share."""
    return Path(os.path.normpath(path.parent / "../../../main/res/values"))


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
        elif os.sep + path.name in _MOKO_FILES:
            yield from site(at - 1 - len(folder), at - 1)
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
    folder, start = os.path.split(site.before)
    if not start and _HOMES.fullmatch(os.path.basename(folder)):  # There, DE and german can be nothing else.
        spelling = spelling.lower() if spelling.isupper() else language_named(spelling) or spelling
    is_tag = _TAG.fullmatch(spelling) or re.fullmatch(r"b\+[\w+]+|[a-z]{2,3}-r[A-Z]{2}", spelling)
    is_qualifier = site.is_android and spelling != "car"  # Android has no other of its shape.
    return tag_of(spelling) if is_tag and (is_qualifier or is_known(spelling)) else ""


def original_of(path: PathLike, layout: Layout) -> Original | None:
    """The original of a translation; None if there is none, or if the file is the original itself.

    It is the English or the default file. Where two other languages are asked for, it is in the first.
    """
    for site in sites_of(path):
        siblings = list(site.siblings())
        wanted = layout.languages[0] if layout.languages and ENGLISH not in layout.languages else ENGLISH
        alike = [each for each in siblings if language_in(each.tag) == wanted]
        best = min(alike, key=_preference, default=None)
        default = site.default
        if default and _holds_originals(default) and not (best and _outranks_default(best, wanted)):
            return Original(default, Locales(_default_language(siblings, layout), site.tag), site)
        if best and len(siblings) > 1:
            return None if best == site else Original(best.path, Locales(best.tag, site.tag), site)
    return None


def _preference(site: Site) -> tuple[bool, bool, int]:
    """Orders the files of one language. A region's may hold only what differs, so the larger comes first."""
    return "-" in site.tag, site.tag != "en-US", -site.path.stat().st_size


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


def is_in_home(path: PathLike, folders_up: int = 2) -> bool:
    """Whether a file lies in a folder whose name says that it is for translations, or just under one."""
    return any(_HOMES.fullmatch(each.name) for each in Path(path).absolute().parents[:folders_up])


def is_among_translations(path: PathLike) -> bool:
    """Whether a file lies where translations do: beside another language's, or in a folder for them."""

    def has_other_languages(site: Site) -> bool:
        tags = {each.tag for each in site.siblings()}
        return len(tags) > 1 and not tags <= _ALSO_WORDS

    return any(
        site.is_android
        or site.after.startswith(".lproj")
        or site.after in (".resx", ".resw")
        or _HOMES.fullmatch(os.path.basename(os.path.dirname(site.before)))
        or has_other_languages(site)
        for site in sites_of(path)
    )
