"""A line as the translators read it: sentences of tokens, cut short enough to search."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cnrc_sts.base.text import clean
from cnrc_sts.translation.corpus import DASH, MINUS, split_tokens

MAX_SEGMENT = 60  # Tokens.

_ADDRESS = re.compile(
    r"((?:\bhttps?://|\bwww\.|\b[\w.+-]{1,64}@\w|(?<!\w)[@#](?=\w))[^\s\"<>()]*[\w/]"
    r"|\b[\w-]{1,64}\.(?:com|org|net|edu|gov)\b)"
)


class Word(NamedTuple):
    text: str
    attached: bool  # No space comes before it.


class Segment(NamedTuple):
    words: list[Word]
    opens_sentence: bool

    @property
    def text(self) -> str:
        text = "".join(word.text if word.attached else f" {word.text}" for word in self.words)
        return text.strip().replace(DASH, "-").replace(MINUS, "-")


def split_words(text: str) -> list[Word]:
    """Tokens, with each web or mail address kept whole."""
    words = []
    for chunk in clean(text).split():
        if chunk.isalpha():
            tokens = [chunk]
        else:
            parts = enumerate(_ADDRESS.split(chunk))
            tokens = [token for odd, part in parts for token in ([part] if odd % 2 else split_tokens(part))]
        words += [Word(token, position > 0) for position, token in enumerate(tokens)]
    return words


def split_segments(text: str) -> Iterator[Segment]:
    words, start = split_words(text), 0
    for end in range(1, len(words) + 1):
        if end == len(words) or _opens_sentence(words, end):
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


def _opens_sentence(words: list[Word], position: int) -> bool:
    word = words[position]
    if word.attached or not (word.text[0].isupper() or word.text in '¿¡"'):
        return False
    mark = position - 1 - (words[position - 1].text in '")')
    if mark < 1 or words[mark].text not in ".?!":
        return False
    before = words[mark - 1].text
    abbreviation = words[mark].text == "." and len(before) <= 4 and before[0].isupper()  # Sr., EE. UU.
    return not abbreviation or _is_plain_name(before)


def _is_plain_name(word: str) -> bool:
    """`Ana` and `Perú`, as opposed to `Sra` and `Dr`, whose first vowel comes late or never."""
    return len(word) > 2 and any(letter in "aeiouáéíóú" for letter in word[:2].lower())
