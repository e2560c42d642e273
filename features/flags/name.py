"""`name`: each side has a name that the other lacks, and the two stand in the same place."""

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once
from cnrc_sts.features.analysis.affinity import View, anchors, rule_cosines, views
from cnrc_sts.features.analysis.links import look_up, opposite_language
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.dates import dates_called
from cnrc_sts.languages.dictionaries import is_in_dictionary
from cnrc_sts.languages.keyboard import key_named
from cnrc_sts.languages.names import JOINERS, TITLES, exonyms, name_share
from cnrc_sts.languages.numbers.words import ROMAN
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.word_weights import rarity
from cnrc_sts.text.cleaning import unaccent

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

_NEAR = 3  # Words between a name's replacement and where the name was expected.
# Cosines in context.
_ALIKE, _SAME_WORD, _SAME_NAME = 0.4, 0.7, 0.85
# How often in 100 a word is capitalised inside a sentence.
_OFTEN, _ALWAYS = 35, 80
_SHORTEST_NAME = 4  # Letters. A shorter word may be an abbreviation: Max, Min.

_OPENERS = frozenset(".?!:¿¡\"(-—–'")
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


def check(pair: Pair) -> Concerned:
    """Labels capitalise any word, so the suspects must be names by nature: one surely, or both likely."""
    if not (tokens := suspect(pair)):
        return None
    sides = [
        [(side.tokens[token].text, _share_by_nature(side, bisect_left(side.words, token))) for token in own]
        for side, own in zip((pair.source, pair.target), tokens, strict=True)
    ]
    is_sure = any(
        share >= _ALWAYS and len(text) >= _SHORTEST_NAME and text.istitle()
        for words in sides
        for text, share in words
    )
    return tokens if is_sure or all(max(share for _, share in words) >= _OFTEN for words in sides) else None


def _share_by_nature(side: Sentence, index: int) -> int:
    """Nothing for a date, a key, an identifier, an unknown acronym, or an ordinary word that is only rare."""
    text, form = _text(side, index), side.forms[index]
    is_identifier = not (text.isupper() or text[1:].islower() or re.match("Ma?c[A-Z]", text))
    if is_identifier or dates_called(form, side.language) or key_named(form):
        return 0
    share = name_share(form, side.language)
    is_guessed = share < _ALWAYS and rarity(form, side.language) == 0
    return 0 if is_guessed and (text.isupper() or is_in_dictionary(form, side.language)) else share


@once
def suspect(pair: Pair) -> Concerned:
    if not (pair.source.pack.names and pair.target.pack.names and pair.lexicon):
        return None
    names = _names(pair.source), _names(pair.target)
    if not all(names):
        return None
    from_source, from_target = views(pair)
    source = _unmatched(from_source, names[0], names[1])
    target = _unmatched(from_target, names[1], names[0]) if source else []
    if not target:
        return None
    replaced = np.nonzero(_in_the_same_place(pair, source, target))
    rows, columns = (set(indices.tolist()) for indices in replaced)
    if not rows:
        return None
    return [pair.source.words[source[i]] for i in rows], [pair.target.words[target[j]] for j in columns]


def _in_the_same_place(pair: Pair, source: list[int], target: list[int]) -> NDArray[np.bool_]:
    """Going by the nearest translated words around each name, or by what the encoder sees in them."""
    known = {-1: -1, **anchors(pair), len(pair.source.words): len(pair.target.words)}
    starts, ends = np.array(list(known)), np.array(list(known.values()))
    after = np.searchsorted(starts, source)
    cosines = rule_cosines(pair)[np.ix_(source, target)]
    near: NDArray[np.bool_] = cosines > _ALIKE
    for anchor in (after - 1, after):
        expected = ends[anchor] + (source - starts[anchor])
        near |= np.abs(expected[:, None] - target) <= _NEAR
    # An ordinary word that opens a side is a name only where a name opens the other: Visa, Mastercard.
    opens = np.equal(source, 0)[:, None], np.equal(target, 0)[None]
    doubtful = opens[0] & _opens_plainly(pair.source), opens[1] & _opens_plainly(pair.target)
    near &= ~(doubtful[0] | doubtful[1]) | (opens[0] & opens[1] & (doubtful[0] ^ doubtful[1]))
    return near


def _names(side: Sentence) -> list[_Name]:
    """Runs of capitalised words, and the foreign words that English capitalises: francés, French."""
    runs: list[list[int]] = []
    caseless = side.text.isupper() or side.text.islower() or side.text.istitle()
    for index, token in enumerate(side.words):
        if not _may_be_name(side, index, caseless):
            continue
        between = side.tokens[side.words[runs[-1][-1]] + 1 : token] if runs else []
        joined = len(between) < 3 and all(each.text in JOINERS for each in between)
        if runs and joined and not (runs[-1] == [0] and _opens_plainly(side)):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [_Name(run, "".join(unaccent(side.forms[index])[0] for index in run)) for run in runs]


def _may_be_name(side: Sentence, index: int, caseless: bool) -> bool:
    text, form = _text(side, index), side.forms[index]
    if text.islower() and not caseless:
        may_be_a_people = len(form) >= 4 and side.pack.names and not side.pack.names.capitalises_peoples
        lexicon = side.resources.lexicon_of(side.language)
        if not (may_be_a_people and _translates_to_a_name(lexicon, form, side.language)):
            return False
    elif len(form) < 2 or not form[0].isalpha() or form in TITLES or form in ROMAN:
        return False
    if form in side.pack.number_vocabulary.calendar:
        return False
    if caseless:
        return bool(side.is_content[index]) and name_share(form, side.language) >= _ALWAYS
    if not side.is_content[index] and not (text.isupper() or (index > 0 and len(text) > 3)):  # US, La Haya.
        return False
    opens = index > 0 and side.tokens[side.words[index] - 1].text in _OPENERS
    return not (opens and text.istitle()) or name_share(form, side.language) >= _OFTEN


def _opens_plainly(side: Sentence) -> bool:
    """The first word is an ordinary one with the capital that any first word has."""
    form, share = side.forms[0], name_share(side.forms[0], side.language)
    if _OFTEN <= share < _ALWAYS and side.language != ENGLISH:  # News has few imperatives: Adjunte, Teclee.
        likeliest = [word for word, _ in side.resources.lexicon_of(side.language).to_english(form, 1)]
        share = min([share, *(name_share(word, ENGLISH) for word in likeliest)])
    return _text(side, 0).istitle() and share < _OFTEN


@lru_cache(maxsize=100_000)
def _translates_to_a_name(lexicon: "Lexicon", form: str, language: Language) -> bool:
    best = lexicon.to_english(form, 1)
    return (
        bool(best)
        and best[0][1] > 0.5
        and name_share(best[0][0], ENGLISH) >= 95
        and name_share(form, language) < 50
    )


def _unmatched(view: View, names: list[_Name], others: list[_Name]) -> list[int]:
    """The words of this side's names that the other side has in no form."""
    side, other = view.side, view.other
    lexicon, translated = (
        side.resources.lexicon_of(view.pair.source.language),
        side.language != other.language,
    )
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
                or _is_reworded(view, index)
            ):
                missing.append(index)
    return missing


def _is_reworded(view: View, index: int) -> bool:
    """The encoder knows variants that no list has. It also confuses like names, so those must be closer."""
    if name_share(view.side.forms[index], view.side.language) >= _ALWAYS:
        return bool(view.cosines[index].max() > _SAME_NAME)
    return bool(view.cosines[index].max() > _SAME_WORD or (view.linked[index] & view.other.is_content).any())


@lru_cache(maxsize=100_000)
def _renderings(lexicon: "Lexicon", form: str, language: Language) -> frozenset[str]:
    """A word's translations. They are not stemmed, or Mario would be María."""
    found = frozenset(_plain(word) for word, chance in look_up(lexicon, form, language, 5) if chance >= 0.05)
    foreign = pack_of(opposite_language(lexicon, language) if language == ENGLISH else language)
    known = exonyms(foreign.code, foreign.names, into_english=language != ENGLISH) if foreign.names else {}
    return found | known.get(_plain(form), set())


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
