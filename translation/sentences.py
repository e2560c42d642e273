"""A line as the translators read it: sentences of tokens, cut short enough to search."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import Token
from cnrc_sts.text.cleaning import clean
from cnrc_sts.translation.corpus import DASH, MINUS, split_tokens

MAX_SEGMENT = 60  # Tokens.

_ADDRESS = re.compile(
    r"((?:\bhttps?://|\bwww\.|\b[\w.+-]{1,64}@\w|(?<!\w)[@#](?=\w))[^\s\"<>()]*[\w/]"
    r"|\b[\w-]{1,64}\.(?:com|org|net|edu|gov)\b)"
)


class SpacedToken(NamedTuple):
    text: str
    attached: bool  # No space comes before it.


class Segment(NamedTuple):
    words: list[SpacedToken]
    opens_sentence: bool

    @property
    def text(self) -> str:
        text = "".join(word.text if word.attached else f" {word.text}" for word in self.words)
        return text.strip().replace(DASH, "-").replace(MINUS, "-")


def split_words(text: str) -> list[SpacedToken]:
    """Tokens, with each web or mail address kept whole."""
    words = []
    for chunk in clean(text).split():
        if chunk.isalpha():
            tokens = [chunk]
        else:
            parts = enumerate(_ADDRESS.split(chunk))
            tokens = [token for odd, part in parts for token in ([part] if odd % 2 else split_tokens(part))]
        words += [SpacedToken(token, position > 0) for position, token in enumerate(tokens)]
    return words


def split_segments(text: str) -> Iterator[Segment]:
    words, start = split_words(text), 0
    ends = accumulate(len(word.text) + (not word.attached) for word in words)
    tokens = [Token(word.text, end - len(word.text), end) for word, end in zip(words, ends, strict=True)]
    for end in range(1, len(words) + 1):
        if end == len(words) or (starts_sentence(tokens, end) and _looks_like_an_opening(words[end].text)):
            opens = True
            while end - start > MAX_SEGMENT:
                cuts = range(start + MAX_SEGMENT, start + MAX_SEGMENT // 3, -1)
                cut = max(
                    cuts, key=lambda cut: (not words[cut].attached, words[cut - 1].text in f",;:.{DASH}")
                )
                yield Segment(words[start:cut], opens)
                start, opens = cut, False
            yield Segment(words[start:end], opens)
            start = end


def _looks_like_an_opening(word: str) -> bool:
    """The translation of a sentence gets a capital, which must not appear where the original has none."""
    return (word[0].isalpha() and not word[0].islower()) or word in '¿¡"'
