"""Quantities in digits or words, with their scales and fractions."""

import re

from cnrc_sts.languages.numbers.number import Certainty, Number, Passage, number
from cnrc_sts.languages.numbers.words import DIGITS, spelled, written

_MOST_SPELLED_WORDS = 6
_MOST_SCALES = 12


def read_plain(passage: Passage, start: int) -> Number | None:
    """A number up to its first scale word."""
    return (_in_digits if DIGITS.match(passage.words[start]) else _in_words)(passage, start)


def _in_digits(passage: Passage, start: int) -> Number | None:
    words, end = passage.words, start + 1
    digits, *more = DIGITS.findall(words[start])
    if ":" in digits or more:
        return None
    is_open = re.fullmatch(r"\d{1,3}", digits)
    while is_open and re.match(r"\d{3}(\D|$)", words[end]):  # 10 000
        digits, end, is_open = f"{digits} {words[end]}", end + 1, re.fullmatch(r"\d{3}", words[end])
    while _follows_apostrophe(passage, end):  # 3'50 has decimals, and 1'500,000 has millions.
        group = DIGITS.findall(words[end + 1])[0]
        mark = "." if len(group) < 3 else group[3:4] if len(group) > 6 else ""
        digits, end = digits + mark + group, end + 2
    digits = DIGITS.findall(digits.replace(" ", ""))[0]
    values = set(written(passage.vocabulary, digits))
    if end > start + 1 and "000" not in digits and words[start + 1] != "'":  # Perhaps a telephone number.
        values |= {float(part) for part in words[start:end] if part.isdecimal()}
    return number(start, end, values) if values else None


def _follows_apostrophe(passage: Passage, at: int) -> bool:
    """In English that is feet and inches."""
    if passage.words[at] != "'" or passage.vocabulary.to_metric or not DIGITS.match(passage.words[at + 1]):
        return False
    return passage.tokens[at - 1].end + 1 == passage.tokens[at + 1].start


def _in_words(passage: Passage, start: int) -> Number | None:
    end = start
    while end < start + _MOST_SPELLED_WORDS and passage.words[end] and not passage.is_scale(end):
        end += 1
    found = spelled(passage.vocabulary, tuple(passage.words[start:end])) if end > start else None
    if not found:
        return None
    length, value, is_ordinal = found
    if length == 1 and passage.words[start] in passage.vocabulary.articles:
        return number(start, start + 1, [value], Certainty.HINT)
    return number(start, start + length, [value], Certainty.LIKELY if is_ordinal else Certainty.SURE)


def read_amount(passage: Passage, start: int) -> Number | None:
    """Plain numbers and scale words: 2,5 mil millones, two hundred and five thousand, millón y medio."""
    count = read_plain(passage, start) or _half_of_scale(passage, start) or _lone_scale(passage, start)
    if not count:
        return None
    readings = [_scaled(passage, value, count.end) for value in sorted(count.values)]
    end = readings[0][1]
    certainty = Certainty.SURE if end > count.end > start else count.certainty
    return number(start, end, (value for value, _ in readings), certainty)


def _half_of_scale(passage: Passage, start: int) -> Number | None:
    """Half a million."""
    end = start + 1 + (passage.words[start + 1] == "a")
    is_half = passage.words[start] in passage.vocabulary.half and passage.is_scale(end)
    return number(start, end, [0.5]) if is_half else None


def _lone_scale(passage: Passage, start: int) -> Number | None:
    """The unsaid 1 before "mil"."""
    if not passage.is_scale(start):
        return None
    is_vague = passage.words[start] in passage.vocabulary.vague_scales
    return number(start, start, [1.0], Certainty.LIKELY if is_vague else Certainty.SURE)


def _scaled(passage: Passage, value: float, end: int) -> tuple[float, int]:
    """The value with the scales and further terms that follow it, and where they end."""
    words, vocabulary = passage.words, passage.vocabulary
    terms, scale = [value], 1.0
    for _ in range(_MOST_SCALES):
        if half := passage.phrase_at(end, vocabulary.and_a_half):
            terms[-1] += scale / 2
            end += len(half.split())
        elif passage.is_scale(at := passage.past_hyphen(end)):
            scale, group = vocabulary.scales[words[at]], terms.pop()
            while terms and terms[-1] < scale:
                group += terms.pop()
            terms.append(group * scale)
            end = at + 1
            end += words[end] in vocabulary.of and words[end + 1] in vocabulary.vague_scales
        elif scale > 1 and (rest := _remainder(passage, end, scale)):
            terms.append(rest.least)
            end, scale = rest.end, 1.0
        else:
            break
    return sum(terms), end


def _remainder(passage: Passage, start: int, scale: float) -> Number | None:
    """The "and five" of "a hundred and five", but not the "and two" of "one hundred and two hundred"."""
    words, vocabulary = passage.words, passage.vocabulary
    rest = read_plain(passage, start + (words[start] in vocabulary.joiner))
    if not rest or max(rest.values) >= scale or vocabulary.scales.get(words[rest.end]) == scale:
        return None
    if not words[rest.start][0].isdigit():
        return rest if rest.certainty or words[rest.start] == vocabulary.one else None
    if passage.is_scale(rest.end):  # 2 millones 300 mil
        return rest if rest.start == start or scale == 1000 else None
    return rest if vocabulary.mixes_digits and scale in (1e3, 1e4) else None


def read_fraction(passage: Passage, start: int) -> Number | None:
    """Two thirds, tres cuartas partes: also the percentage, and minutes if it is part of an hour."""
    above = read_plain(passage, start)
    if above and above.certainty == Certainty.LIKELY:  # The second quarter.
        return None
    at = passage.past_hyphen(above.end) if above else start
    count, below = above.least if above else 1.0, passage.vocabulary.denominators.get(passage.words[at])
    if not below or count >= below or passage.is_scale(at + 1) or passage.is_scale(at + 2):
        return None
    share = count / below
    values = {share, float(round(share * 100))}
    if below in (2, 4):
        values.add(share * 60)
    if count > 1:
        return number(start, at + 1, values)
    if count == 1 and below > 2:  # "A third" is an ordinal too.
        values.add(below)
    is_vague = passage.words[at] in passage.vocabulary.vague_parts
    return number(start, at + 1, values, Certainty.HINT if is_vague else Certainty.LIKELY)
