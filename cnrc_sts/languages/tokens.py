"""Tokens of any language. The script decides how a text is cut, so a wrongly named language does no harm.

The tokeniser is one pattern because it sits on the hot path of models that must not import spaCy.
Learned resources are keyed by its tokens: changing it means rebuilding them.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from cnrc_sts.text.cleaning import clean

# Addresses, file names and codes, which no translation changes. Where there are no spaces, a chunk is prose.
CODE = re.compile(r"(?<!\S)(?!\S*[\u0e00-\u0eff\u3040-\u9fff])(?=\S*(?:[\d_@=\\{<%$#]|\w[./(]\w|://))\S+")

# Past Latin, Greek and Cyrillic, punctuation and symbols aside. Such scripts need `_in_any_script`.
_OTHER_SCRIPT = re.compile("[\u0530-\u1dff\u2d00-\ufdff\ufe70-\uffef\U00020000-\U0003ffff]")
_TOKEN = re.compile(
    r"""
      [^\W\d_]++(?=[ ,])                    # A plain word, first only because it is the commonest.
    | \d+(?:[.,:]\d+)+                      # 1.250,5 and 10:30
    | (?:[^\W\d_]\.){2,}                    # U.S.
    | \w+?(?=n't\b) | n't\b                 # did n't
    | (?<=\w)'(?:s|re|ve|ll|d|m)\b          # she 's
    | \w+
    | \S
    """,
    re.VERBOSE | re.IGNORECASE,
)
_TOKEN_OR_RUN = re.compile(rf"\x00+ | {_TOKEN.pattern}", _TOKEN.flags)
UNSPACED_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")


class Token(NamedTuple):
    text: str
    start: int
    end: int


def tokenize(text: str) -> list[Token]:
    """Words, numbers and punctuation marks of a cleaned text, with their offsets."""
    if not text.isascii() and _OTHER_SCRIPT.search(text):
        return list(_in_any_script(text))
    make = tuple.__new__  # Twice as fast as calling Token.
    return [make(Token, (match[0], match.start(), match.end())) for match in _TOKEN.finditer(text)]


def _in_any_script(text: str) -> Iterator[Token]:
    """Vowel signs stay in their words, and ICU's dictionaries cut the scripts that have no spaces."""
    from icu4py.breakers import WordBreaker

    # Each character is masked by one that the pattern treats as wanted, so that the offsets hold.
    unspaced, marks, separators = _classes()
    masked = separators.sub(".", marks.sub("a", unspaced.sub(lambda run: "\0" * len(run[0]), text)))
    for match in _TOKEN_OR_RUN.finditer(masked):
        start, found = match.start(), text[match.start() : match.end()]
        for word in WordBreaker(found, "und") if match[0][0] == "\0" else [found]:
            yield Token(word, start, start + len(word))
            start += len(word)


@cache
def _classes() -> tuple[Any, Any, Any]:
    import regex

    scripts = "".join(rf"\p{{scx={name}}}" for name in UNSPACED_SCRIPTS)
    return (
        regex.compile(rf"[[{scripts}]&&[\p{{L}}\p{{M}}\p{{Nl}}]]+", regex.V1),
        regex.compile(r"(?<=\p{L}\p{M}{0,4})\p{M}"),
        regex.compile(r"(?<=\d)[٫٬．](?=\d)"),
    )


def lower_tokens(text: str) -> list[str]:
    """The lowercased tokens of a raw text."""
    return [token[0].lower() for token in tokenize(clean(text))]


def is_word(token: str) -> bool:
    """True for words and numbers, false for punctuation."""
    return token[0].isalnum() or token[-1].isalnum()


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
