"""`untranslated`: one side is a copy of the other, though it has words that a translation would change."""

from itertools import pairwise

from cnrc_sts.base.text import unaccent
from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.names import IN_NAMES, name_share
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import CODE, lower_tokens
from cnrc_sts.languages.word_weights import counted_languages, rarity

_MOSTLY = 0.6  # Of a side's ordinary words, in a copy that was translated in part.
_NEARLY_ALL = 0.85  # Of the pairs of neighbouring words, in a copy that was touched up.
_BITS = 4  # A word belongs to a language if it is 2 ** 4 times commoner there than in the other.


def check(pair: Pair) -> Concerned:
    sides = pair.source, pair.target
    plain = [[unaccent(form) for form in side.forms] for side in sides]
    shared = set(plain[0]) & set(plain[1])
    copied = [[index for index, word in enumerate(words) if word in shared] for words in plain]
    if any(len(some) < _MOSTLY * len(words) for some, words in zip(copied, plain, strict=True)):
        return None
    # Without counts of both languages' words, one word alone may be the same in both.
    is_counted = {*pair.languages, *pair.expected} <= {*counted_languages()}
    ordinary = [_ordinary_words(side, is_counted) for side in sides]
    kept = [[i for i in some if words[i] in shared] for some, words in zip(ordinary, plain, strict=True)]
    if max(map(len, kept)) < (1 if is_counted else 2):
        return None
    if plain[0] != plain[1]:
        share = min(len(some) / max(len(every), 1) for some, every in zip(kept, ordinary, strict=True))
        if share < _MOSTLY or min(map(len, kept)) < 2:
            return None
        if not _nearly_equal(*plain) and not (is_counted and _partly_translated(pair, shared)):
            return None  # Two like sentences of one language.
    source, target = ([side.words[i] for i in some] for side, some in zip(sides, copied, strict=True))
    return source, target


def _nearly_equal(first: list[str], second: list[str]) -> bool:
    neighbours = set(pairwise(first)), set(pairwise(second))
    return len(neighbours[0] & neighbours[1]) >= _NEARLY_ALL * max(map(len, neighbours))


def _owner(word: str) -> Language | None:
    """The counted language that a word belongs to, if only one."""
    (here, language), (there, _), *_ = sorted((rarity(word, each), each) for each in counted_languages())
    return language if here < there - _BITS or (here < 0 and there == 0) else None


def _partly_translated(pair: Pair, shared: set[str]) -> bool:
    return pair.source.language != pair.target.language or any(
        unaccent(form) not in shared and _owner(form) not in (None, side.language)
        for side in (pair.source, pair.target)
        for form in side.forms
    )


def _ordinary_words(side: Sentence, is_counted: bool) -> list[int]:
    """The words that are neither names nor codes nor the same in both languages."""
    codes = set(lower_tokens(" ".join(CODE.findall(side.text))))
    texts = [side.tokens[token].text for token in side.words]
    capitalised = [text != text.lower() or not text[0].isalpha() for text in texts]
    names = [
        capital and name_share(form, side.language) >= 50
        for capital, form in zip(capitalised, side.forms, strict=True)
    ]
    packs = [side.pack, *map(pack_of, counted_languages())]
    only_a_name = all(
        capital or form in IN_NAMES for capital, form in zip(capitalised, side.forms, strict=True)
    )
    shouted = side.text.isupper() and any(
        pack.is_function_word(form) for pack in packs for form in side.forms
    )
    if only_a_name and any(names) and not shouted:
        return []  # Banco de España, The New York Times.
    return [
        index
        for index, form in enumerate(side.forms)
        if not names[index]
        and (index == 0 or only_a_name or not capitalised[index])
        and (len(form) > 1 or form > "\u2e7f")
        and form not in codes
        and (_owner(form) if is_counted else form[0].isalpha())
    ]
