"""The English words that translators do not leave as they are: folder, but not cookie."""

import json
from functools import cache

from cnrc_sts.base.storage import SHIPPED, reading
from cnrc_sts.languages.codes import Language

SHIPPED_TRANSLATED_WORDS = SHIPPED / "translated-words.json"
EVERY_LANGUAGE = "*"


@cache
def translated_words(language: Language) -> frozenset[str]:
    """Those that a language was often seen to translate. For EVERY_LANGUAGE, those that none keeps."""
    return frozenset(_lists().get(language, "").split())


@cache
def _lists() -> dict[str, str]:
    with reading(SHIPPED, "list of translated words"):
        lists: dict[str, str] = json.loads(SHIPPED_TRANSLATED_WORDS.read_bytes())
    return lists
