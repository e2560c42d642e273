"""From a text to the terms that a space is keyed by. Changing this means rebuilding the spaces."""

import unicodedata
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.languages.tokens import is_word
from cnrc_sts.text.cleaning import clean, unaccent

LANGUAGES = ("ar", "en", "es", "ro")

# Starts the term of a stop word, to keep it apart from a stem with the same letters.
STOP_MARK = "*"

_LONGEST_CHUNK = 100  # Characters between two spaces. spaCy takes quadratic time on longer ones.
_MOST_LEXEMES = 200_000
_LETTERS = str.maketrans({"ـ": None, "ٱ": "ا", "ى": "ي"} | dict(zip("٠١٢٣٤٥٦٧٨٩", "0123456789", strict=True)))


class ContentWord(NamedTuple):
    text: str
    term: str

    @property
    def is_stop(self) -> bool:
        return self.term.startswith(STOP_MARK)


def fold(word: str) -> str:
    """Lower case without accents, so also one spelling of Romanian ș and ț and of Arabic alef."""
    return unaccent(unicodedata.normalize("NFKC", word).lower()).translate(_LETTERS)


def check_language(language: str) -> None:
    if language not in LANGUAGES:
        raise InputError(f"relatedness has no language {language!r}: choose from {', '.join(LANGUAGES)}")


class Analyser:
    """spaCy's tokens and stop words, folded, then stemmed by Snowball."""

    def __init__(self, language: str) -> None:
        import spacy
        import Stemmer

        check_language(language)
        self.language = language
        self._pipeline: Any = spacy.blank(language)
        self._stop_words = {fold(clean(word)) for word in self._pipeline.Defaults.stop_words}
        self._stem = Stemmer.Stemmer(language, 0).stemWord
        # spaCy never looks past a space, so what lies between two need only be analysed once.
        self._chunk_words = lru_cache(maxsize=400_000)(self._split)
        self._word = lru_cache(maxsize=400_000)(self._normalise)

    def words(self, text: str) -> list[ContentWord]:
        """Every word and number, stop words included."""
        return list(chain.from_iterable(map(self._chunk_words, text.split())))

    def content_words(self, text: str) -> list[ContentWord]:
        """The words that are not stop words, or all of them if there is nothing else."""
        words = self.words(text)
        return [word for word in words if not word.is_stop] or words

    def _split(self, chunk: str) -> tuple[ContentWord, ...]:
        chunk = clean(chunk)
        bare = chunk.strip('.,;:()"')
        if bare.isalpha() and bare not in self._pipeline.tokenizer.rules:  # Most chunks: nothing to split.
            return (self._word(bare),)
        if len(self._pipeline.vocab) > _MOST_LEXEMES:  # spaCy remembers every string that it has seen.
            import spacy

            self._pipeline = spacy.blank(self.language)
        pieces = (chunk[start : start + _LONGEST_CHUNK] for start in range(0, len(chunk), _LONGEST_CHUNK))
        tokens = (token.text for piece in pieces for token in self._pipeline.tokenizer(piece))
        return tuple(self._word(token) for token in tokens if is_word(token))

    def _normalise(self, token: str) -> ContentWord:
        folded = fold(token)
        if not folded or folded in self._stop_words:
            return ContentWord(token, STOP_MARK + folded)
        if self.language == "ar":  # Snowball alone leaves broken plurals and stacked prefixes as they are.
            from simplemma import lemmatize

            folded = fold(lemmatize(folded, lang="ar"))
        return ContentWord(token, self._stem(folded) or folded)
