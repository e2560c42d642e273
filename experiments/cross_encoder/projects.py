"""The interface strings and corrections of real projects, and which projects serve what."""

from collections import defaultdict
from functools import cache
from typing import Literal, NamedTuple

from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.preparation import prepare
from experiments.common import CORPORA, DATA
from experiments.comparer.corpora import kept_on_disk, read_table
from experiments.comparer.held_out import has_no_reported_string, is_unreported

Use = Literal["tuning", "development", "unseen"]

_DEVELOPMENT = (
    *("android-deskclock", "android-messaging", "duckduckgo-ios", "mattermost-mobile", "winget"),
    *("activeadmin", "darkreader", "sourcegit"),
)
_UNSEEN = ("android-email", "overseerr", "zulip-mobile")  # Nothing is chosen on these.
_CORRECTIONS = DATA / "errors" / "corrections"
_LONGEST = 260  # Characters of English.

Translations = dict[str, list[str]]  # By language.


class Message(NamedTuple):
    project: str
    key: str
    english: str
    translations: Translations


class Correction(NamedTuple):
    language: str
    english: str
    before: str
    after: str
    project: str
    kind: str | None  # Of the error of meaning, where a model read the row and found one.


def use_of(project: str) -> Use:
    return "development" if project in _DEVELOPMENT else "unseen" if project in _UNSEEN else "tuning"


@cache
def _prose(text: str) -> str:
    """What the networks see of a text. Empty if that is no prose, or belongs to a report-only set."""
    prepared = prepare(text)
    is_usable = not prepared.is_markup_alone and any(map(str.isalpha, prepared.text))
    is_free = is_unreported(text, prepared.text) and has_no_reported_string(text, prepared.text)
    return prepared.text if is_usable and is_free else ""


@kept_on_disk
def interface_messages() -> list[Message]:
    found: dict[tuple[str, str], Message] = {}
    for path in sorted((CORPORA / "interface").glob("*.tsv.xz")):
        project = path.name.removesuffix(".tsv.xz")
        for language, translation, original, key in (line.split("\t") for line in read_lines(path)):
            english, foreign = _prose(original), _prose(translation)
            if english and foreign and len(english) <= _LONGEST:
                message = found.setdefault(
                    (project, english), Message(project, key, english, defaultdict(list))
                )
                message.translations[language].append(foreign)
    return list(found.values())


def messages(use: Use) -> list[Message]:
    """In the order of their projects and keys."""
    own = [Message(*row) for row in interface_messages() if use_of(row[0]) == use]
    return sorted(own, key=lambda message: message[:3])


def corrections(use: Use) -> list[Correction]:
    """Those whose prose changed."""
    kinds = {(row["english"], row["before"]): row["kind"] for row in read_table(_CORRECTIONS / "meaning.tsv")}
    found = []
    for path in sorted(_CORRECTIONS.glob("*.tsv.xz")):
        project = path.name.removesuffix(".tsv.xz")
        for row in read_table(path) if use_of(project) == use else ():
            english, before, after = (_prose(row[name]) for name in ("english", "before", "after"))
            if english and before and after and before != after and len(english) <= _LONGEST:
                kind = kinds.get((row["english"], row["before"]))
                found.append(Correction(row["lang"], english, before, after, project, kind))
    return found
