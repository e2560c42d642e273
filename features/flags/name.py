"""`name`: each side has a name that the other lacks, and the two stand in the same place."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.exonyms import exonyms
from cnrc_sts.features.flags.flag import Finding
from cnrc_sts.features.flags.links import anchors, is_content, lexical_links
from cnrc_sts.features.flags.words import name_share
from cnrc_sts.features.number_words import ROMAN, calendar
from cnrc_sts.text import Language, unaccent

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

_NEAR = 3  # Words between a name's replacement and where the name was expected.
# Cosines in context.
_ALIKE, _SAME_WORD, _SAME_NAME = 0.4, 0.7, 0.85

_JOINERS = frozenset(["de", "del", "la", "las", "los", "of", "the", "for", "para", "-", ".", "&"])
_OPENERS = frozenset(".?!:¿¡\"(-—–'")
_TITLES = frozenset("mr mrs ms miss dr sr sra srta dra don doña sir st san santa prof".split())
_SOUNDS = [
    (r"^e(?=s[^aeiou])", ""),
    (r"ph", "f"),
    (r"t?sch|tch|sh|ch|zh|sz|cz", "x"),
    (r"kh|dj|[jg]", "j"),
    (r"[ckq]|z|ts", "s"),
    (r"[wb]", "v"),
    (r"h", ""),
    (r"y|ee", "i"),
    (r"ou|oo", "u"),
    (r"(.)\1", r"\1"),
]


class _Name(NamedTuple):
    words: list[int]
    initials: str


def check(pair: Pair) -> Finding:
    sides = pair.source, pair.target
    names = [_names(pair, side) for side in sides]
    if not all(names):
        return None
    source = _unmatched(pair, pair.source, names[0], pair.target, names[1])
    target = _unmatched(pair, pair.target, names[1], pair.source, names[0]) if source else []
    if not target:
        return None
    replaced = np.nonzero(_in_the_same_place(pair, source, target))
    rows, columns = (set(indices.tolist()) for indices in replaced)
    if not rows:
        return None
    return [pair.source.words[source[i]] for i in rows], [pair.target.words[target[j]] for j in columns]


def _in_the_same_place(pair: Pair, source: list[int], target: list[int]) -> NDArray[np.bool_]:
    """Going by the nearest translated words before and after each name, or by what the encoder sees in them."""
    known = {-1: -1, **anchors(pair), len(pair.source.words): len(pair.target.words)}
    starts, ends = np.array(list(known)), np.array(list(known.values()))
    after = np.searchsorted(starts, source)
    cosines = pair.contextual_similarity[np.ix_(source, target)]
    near: NDArray[np.bool_] = cosines > _ALIKE
    for anchor in (after - 1, after):
        expected = ends[anchor] + (source - starts[anchor])
        near |= np.abs(expected[:, None] - target) <= _NEAR
    if not any(_is_name_by_nature(side, 0, False) for side in (pair.source, pair.target)):
        near[np.ix_(np.equal(source, 0), np.equal(target, 0))] = False
    # An ordinary word that opens a side is a name only if one opens the other side: Visa, Mastercard.
    if source[0] == 0 and not _is_name_by_nature(pair.source, 0, False):
        near[0] &= np.equal(target, 0)
    if target[0] == 0 and not _is_name_by_nature(pair.target, 0, False):
        near[:, 0] &= np.equal(source, 0)
    return near


def _names(pair: Pair, side: Sentence) -> list[_Name]:
    """Runs of capitalised words, and the Spanish words that English capitalises: francés, French."""
    content, runs = is_content(side), list[list[int]]()
    caseless = side.text.isupper() or side.text.islower() or side.text.istitle()
    for index, (token, form) in enumerate(zip(side.words, side.forms, strict=True)):
        text = side.tokens[token].text
        if text.islower() and not caseless and not _is_nationality(pair, side, form):
            continue
        marked = not caseless and (text.isupper() or len(text) > 3)  # US, La Haya.
        if not (content[index] or (marked and (index > 0 or text.isupper()))) or not text[0].isalpha():
            continue
        if len(form) < 2 or form in _TITLES or form in calendar(side.language) or form in ROMAN:
            continue
        opens = index > 0 and side.tokens[token - 1].text in _OPENERS
        if (caseless or (opens and text.istitle())) and not _is_name_by_nature(side, index, caseless):
            continue
        between = side.tokens[side.words[runs[-1][-1]] + 1 : token] if runs else []
        if (
            runs
            and _joins(side, runs[-1])
            and len(between) < 3
            and all(each.text in _JOINERS for each in between)
        ):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [_Name(run, "".join(unaccent(side.forms[index])[0] for index in run)) for run in runs]


def _joins(side: Sentence, run: list[int]) -> bool:
    return run != [0] or _is_name_by_nature(side, 0, False)


def _is_nationality(pair: Pair, side: Sentence, form: str) -> bool:
    if side.language != "es" or len(form) < 4:
        return False
    return _translates_to_a_name(pair.resources.lexicon, form)


@lru_cache(maxsize=100_000)
def _translates_to_a_name(lexicon: "Lexicon", form: str) -> bool:
    best = lexicon.to_english(form, 1)
    return (
        bool(best) and best[0][1] > 0.5 and name_share(best[0][0], "en") >= 95 and name_share(form, "es") < 50
    )


def _is_name_by_nature(side: Sentence, index: int, caseless: bool) -> bool:
    """For a word whose capital, or lack of one, says nothing."""
    share = name_share(side.forms[index], side.language)
    return share >= (80 if caseless else 35) or (not caseless and not _text(side, index).istitle())


def _unmatched(
    pair: Pair, side: Sentence, names: list[_Name], other: Sentence, others: list[_Name]
) -> list[int]:
    """The words of this side's names that the other side has in no form."""
    lexicon, translated = pair.resources.lexicon, side.language != other.language
    plain = {_plain(form) for form in other.forms}
    plain |= {_plain(first + second) for first, second in pairwise(other.forms)}  # Al Qaeda, Alqaeda.
    named = [index for name in others for index in name.words]
    sounds = {_sound(other.forms[index]) for index in named}
    # Letters are compared in any order: OTAN is NATO.
    acronyms = {_letters(other.forms[index]) for index in named if _text(other, index).isupper()}
    initials = {_letters(name.initials) for name in others if len(name.words) > 1}
    if translated:
        plain.update(*(_renderings(lexicon, form, other.language) for form in set(other.forms)))
    theirs = set(map(_plain, other.forms))
    missing = []
    for name in names:
        if len(name.words) > 1 and _letters(name.initials) in acronyms:
            continue
        for index in name.words:
            form, text = side.forms[index], _text(side, index)
            word = _plain(form)
            if not (
                word in plain
                or any(_plain("".join(side.forms[at : at + 2])) in theirs for at in (index - 1, index))
                or (text.isupper() and _letters(word) in acronyms | initials)
                or (translated and not _renderings(lexicon, form, side.language).isdisjoint(theirs))
                or _sound(form) in sounds
                or _is_reworded(pair, side, index)
            ):
                missing.append(index)
    return missing


def _is_reworded(pair: Pair, side: Sentence, index: int) -> bool:
    """The encoder knows variants that no list has. It also confuses like names, so those must be closer."""
    cosines, linked = pair.contextual_similarity, lexical_links(pair)
    cosines, linked = (
        (cosines[index], linked[index]) if side is pair.source else (cosines[:, index], linked[:, index])
    )
    if name_share(side.forms[index], side.language) >= 80:
        return bool(cosines.max() > _SAME_NAME)
    other = pair.target if side is pair.source else pair.source
    return bool(cosines.max() > _SAME_WORD or (linked & is_content(other)).any())


@lru_cache(maxsize=100_000)
def _renderings(lexicon: "Lexicon", form: str, language: Language) -> frozenset[str]:
    """A word's translations. They are not stemmed, or Mario would be María."""
    found = (lexicon.to_english if language == "es" else lexicon.from_english)(form, 5)
    return frozenset(_plain(word) for word, p in found if p >= 0.05) | exonyms(language).get(
        _plain(form), set()
    )


def _text(side: Sentence, index: int) -> str:
    return side.tokens[side.words[index]].text


def _letters(word: str) -> str:
    return "".join(sorted(_plain(word)))


def _plain(form: str) -> str:
    return unaccent(form).replace(".", "")


@lru_cache(maxsize=50_000)
def _sound(form: str) -> str:
    """What two transliterations of a name share: Gadafi and Gaddafi, Jruschov and Khrushchov."""
    word = _plain(form)
    for pattern, sound in _SOUNDS:
        word = re.sub(pattern, sound, word)
    return word
