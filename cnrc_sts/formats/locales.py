"""Language tags as platforms spell them: pt_BR, sr@latin, values-pt-rBR, b+sr+Latn."""

import re
from functools import lru_cache

from cnrc_sts.languages.codes import Language, language_of
from cnrc_sts.languages.expectation import LanguagePair

_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-r?(?P<region>[a-z]{2}|\d{3}))?(?:-[a-z\d]{1,8})*"
)
_SCRIPTS = {"latin": "Latn", "ijekavianlatin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}


@lru_cache(maxsize=1000)
def tag_of(spelling: str) -> str:
    """The language, script and region as BCP 47 has them. Empty if it is no language's tag."""
    name, _, modifier = spelling.strip().lower().removeprefix("b+").partition("@")
    match = _TAG.fullmatch(re.sub("[_+]", "-", re.sub(r"\.(utf|iso).*", "", name)))
    if not match or match["language"] in ("und", "mul", "zxx"):
        return ""
    if len(match["language"]) == 2 and not language_of(match["language"]):
        return ""
    script = (match["script"] or "").title() or _SCRIPTS.get(modifier)
    return "-".join(filter(None, (match["language"], script, (match["region"] or "").upper())))


def language_in(spelling: str) -> Language | None:
    """The language of a tag. Unlike `language_of`, it takes three-letter codes such as fil."""
    code = tag_of(spelling).partition("-")[0]
    return language_of(code) or code or None


def declared(source: str | None, target: str | None) -> LanguagePair | None:
    """The languages of two tags, if both are tags."""
    first, second = language_in(source or ""), language_in(target or "")
    return (first, second) if first and second else None


@lru_cache(maxsize=1000)
def is_known(spelling: str) -> bool:
    """Whether a part of a path names a language. Most words of three letters, such as app, do not."""
    from babel import localedata

    language = language_in(spelling)
    return language is not None and (len(language) == 2 or localedata.exists(language))
