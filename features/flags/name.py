"""`name`: each side has a name that the other lacks, and the two stand in the same place."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.exonyms import exonyms
from cnrc_sts.features.flags.flag import Finding
from cnrc_sts.features.flags.links import is_content, stem, translations
from cnrc_sts.features.flags.words import OTHER, name_share
from cnrc_sts.features.number_words import ROMAN, calendar
from cnrc_sts.text import unaccent

_SAME_PLACE = 0.3  # The least cosine, in context, between a name and its replacement.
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
    cosines = pair.contextual_similarity[np.ix_(source, target)]
    rows, columns = np.nonzero(cosines > _SAME_PLACE)
    if not len(rows):
        return None
    return (
        [pair.source.words[source[row]] for row in set(rows.tolist())],
        [pair.target.words[target[column]] for column in set(columns.tolist())],
    )


def _names(pair: Pair, side: Sentence) -> list[_Name]:
    """Runs of capitalised words, and the Spanish words that English capitalises: francés, French."""
    content, runs = is_content(side), list[list[int]]()
    caseless = side.text.isupper() or side.text.islower() or side.text.istitle()
    for index, (token, form) in enumerate(zip(side.words, side.forms, strict=True)):
        text = side.tokens[token].text
        if text.islower() and not caseless and not _is_nationality(pair, side, form):
            continue
        if (
            not (content[index] or (text.isupper() and len(text) > 1 and not caseless))
            or not text[0].isalpha()
        ):
            continue
        if len(form) < 2 or form in _TITLES or form in calendar(side.language) or form in ROMAN:
            continue
        opens = token == 0 or side.tokens[token - 1].text in _OPENERS
        if (caseless or (opens and text.istitle())) and not _is_name_by_nature(side, index, caseless):
            continue
        between = side.tokens[side.words[runs[-1][-1]] + 1 : token] if runs else []
        if runs and len(between) < 3 and all(each.text in _JOINERS for each in between):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [_Name(run, "".join(unaccent(side.forms[index])[0] for index in run)) for run in runs]


def _is_nationality(pair: Pair, side: Sentence, form: str) -> bool:
    if side.language != "es" or len(form) < 4:
        return False
    return _translates_to_a_name(pair.resources.lexicon, form)


@lru_cache(maxsize=100_000)
def _translates_to_a_name(lexicon, form: str) -> bool:
    best = lexicon.to_english(form, 1)
    return (
        bool(best) and best[0][1] > 0.5 and name_share(best[0][0], "en") >= 95 and name_share(form, "es") < 50
    )


def _is_name_by_nature(side: Sentence, index: int, caseless: bool) -> bool:
    """For a word whose capital, or lack of one, says nothing."""
    share = name_share(side.forms[index], side.language)
    return share >= (80 if caseless else 35)


def _unmatched(
    pair: Pair, side: Sentence, names: list[_Name], other: Sentence, others: list[_Name]
) -> list[int]:
    lexicon = pair.resources.lexicon
    plain = {_plain(form) for form in other.forms}
    glued = "".join(map(_plain, other.forms))
    other_stems = {stem(form, other.language) for form in other.forms}
    named = [other.forms[index] for name in others for index in name.words]
    acronyms = {
        "".join(sorted(_plain(other.forms[index])))
        for name in others
        for index in name.words
        if other.tokens[other.words[index]].text.isupper()
    }
    spelled_out = {"".join(sorted(name.initials)) for name in others if len(name.words) > 1}
    back = set[str]()
    if side.language != other.language:
        back = back.union(*(translations(lexicon, form, other.language, 0.05) for form in set(other.forms)))
    sounds = {_sound(form) for form in named}
    missing = []
    for name in names:
        if len(name.words) > 1 and "".join(sorted(name.initials)) in acronyms:
            continue
        for index in name.words:
            form = side.forms[index]
            word = _plain(form)
            if word in plain or (len(word) > 4 and word in glued) or stem(form, side.language) in back:
                continue
            if (
                side.tokens[side.words[index]].text.isupper()
                and "".join(sorted(word)) in acronyms | spelled_out
            ):
                continue
            if side.language != other.language:
                if not translations(lexicon, form, side.language, 0.05).isdisjoint(other_stems):
                    continue
                if any(
                    ((word, each) if side.language == "es" else (each, word)) in exonyms() for each in plain
                ):
                    continue
            if _sound(form) not in sounds:
                missing.append(index)
    return missing


def _plain(form: str) -> str:
    return unaccent(form).replace(".", "")


@lru_cache(maxsize=50_000)
def _sound(form: str) -> str:
    """What two transliterations of a name share: Gadafi and Gaddafi, Jruschov and Khrushchov."""
    word = _plain(form)
    for pattern, sound in _SOUNDS:
        word = re.sub(pattern, sound, word)
    return word
