"""From the chosen tokens back to written English: capitals, number formats and spacing."""

import re
from typing import NamedTuple

from cnrc_sts.languages.tokens import is_word
from cnrc_sts.translation.corpus import DASH, MINUS
from cnrc_sts.translation.sentences import Segment

_GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_THOUSANDS_OF_MILLIONS = re.compile(r"(?<![\d.,])([1-9]\d{0,2})\.(\d\d0)\s+(?=millones\b)", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"\d+,(\d{1,2}|\d{4,})|0,\d+")
_NO_SPACE_BEFORE = frozenset([*".,;:?!%)]}/-…°", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"])
_NO_SPACE_AFTER = frozenset([*"([{$£/-", MINUS])
_SMALL_WORDS = frozenset(["a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to"])


class Piece(NamedTuple):
    text: str
    source: int | None = None  # The position of the token that it copies.


def english_number(token: str) -> str:
    """`1.250,5` becomes `1,250.5`. What may be English already, like `3.89` or `25,000`, stays."""
    if _GROUPED_BY_POINTS.fullmatch(token) or _DECIMAL_COMMA.fullmatch(token):
        return token.translate(str.maketrans(".,", ",."))
    return token


def spell_billions(line: str) -> str:
    """`1.500 millones` as `1,5 mil millones`, which is how English counts."""
    return _THOUSANDS_OF_MILLIONS.sub(
        lambda found: f"{found[1]},{found[2]}".rstrip("0").rstrip(",") + " mil ", line
    )


def capitalise(word: str) -> str:
    return word[0].upper() + word[1:] if word.islower() and "." not in word and "@" not in word else word


def title(piece: Piece) -> Piece:
    return (
        piece
        if piece.text in _SMALL_WORDS or "'" in piece.text
        else piece._replace(text=capitalise(piece.text))
    )


def write_out(pieces: list[Piece], segment: Segment, capital: bool) -> str:
    """Join the pieces. Copies of neighbouring tokens stay joined if they were (`O'Neill`, `B-52`)."""
    text, glued, last = "", True, Piece("")
    quoting = {'"': False, "'": False}
    for piece in pieces:
        word, opens, closes = piece.text, piece.text in _NO_SPACE_AFTER, piece.text in _NO_SPACE_BEFORE
        if word == "'" and not quoting[word] and last.text.endswith("s") and piece.source is None:
            closes = True
        elif word in quoting:
            closes = quoting[word] if piece.source is None else _closes(segment, piece.source, quoting[word])
            opens = quoting[word] = not closes
        if piece.source is not None and last.source == piece.source - 1 and DASH not in (word, last.text):
            glued |= segment.words[piece.source].attached
        space = not (glued or closes)
        if capital and is_word(word):
            word, capital = capitalise(word) if word[0].isalpha() else word, False
        text += " " * space + ("-" if word in (DASH, MINUS) else word)
        glued, last = opens, piece
    return text


def _closes(segment: Segment, position: int, quoting: bool) -> bool:
    """A quotation mark closes if it leans on what comes before it, and opens if on what comes after."""
    words = segment.words
    before = words[position].attached and words[position - 1].text not in "([¿¡"
    after = (
        position + 1 < len(words)
        and words[position + 1].attached
        and words[position + 1].text not in ".,;:?!)"
    )
    return quoting if before == after else before
