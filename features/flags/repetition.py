"""`repetition`: one side loops, and the other does not."""

from bisect import bisect_left
from collections import Counter
from itertools import groupby, pairwise

import numpy as np

from cnrc_sts.features.analysis import Concerned, Pair, Sentence, once

_LONGEST_LOOP = 60  # Words.
_NEEDED = 2  # Repeated words, beyond those of the other side. One doubled word is often right: "had had".
_PHRASE = 3  # Words. A loop that changes a little each time shows by its repeated phrases.
_LOOPING_SHARE = 0.3  # Of a side's words, in a phrase that recurs with others between.
_DOUBLED_CHARACTERS = 3  # In a script with no spaces, so many may be one word: 一个一个.


def check(pair: Pair) -> Concerned:
    """A loop. Many languages double a word, and a long text may well repeat a term."""
    if not (tokens := suspect(pair)):
        return None
    side, own = (pair.source, tokens[0]) if tokens[0] else (pair.target, tokens[1])
    words = {bisect_left(side.words, token) for token in own}
    if not words <= _echoes(side.forms):
        return tokens if len(words) >= _LOOPING_SHARE * len(side.words) else None
    stretches = (
        [side.forms[word] for _, word in run]
        for _, run in groupby(enumerate(sorted(words)), lambda each: each[1] - each[0])
    )
    return None if all(map(_is_reduplication, stretches)) else tokens


def _is_reduplication(echo: list[str]) -> bool:
    joined = "".join(echo)
    is_unspaced = joined > "\u0e00" and len(joined) <= _DOUBLED_CHARACTERS and len(set(echo)) == len(echo)
    return len(echo) == 1 or is_unspaced


@once
def suspect(pair: Pair) -> Concerned:
    sides = pair.source, pair.target
    for own, other in (sides, sides[::-1]):
        if len(own.forms) - len(set(own.forms)) >= _NEEDED and (words := _surplus(own, other)):
            tokens = [own.words[word] for word in words]
            return (tokens, ()) if own is pair.source else ((), tokens)
    return None


def _surplus(own: Sentence, other: Sentence) -> set[int]:
    echoes = _echoes(own.forms)
    echoes -= _taken_up(own, echoes)
    # Languages say one thing in more words or fewer, so a loop must far outdo any on the other side.
    if len(echoes) >= _NEEDED + 2 * len(_echoes(other.forms)) and not _repeats_as_often(other, own, echoes):
        return echoes
    count, phrase = _commonest_phrase(own.forms)
    if count > 3 and count >= _commonest_phrase(other.forms, 2)[0] + 2 and phrase[0][0].isalpha():
        starts = [at for at in range(len(own.forms)) if tuple(own.forms[at : at + _PHRASE]) == phrase]
        return {word for start in starts[1:] for word in range(start, start + _PHRASE)}
    return set()


def _taken_up(side: Sentence, echoes: set[int]) -> set[int]:
    """Two words that end a clause may begin the next: "... the error. The error is ..."."""

    def follows_a_mark(word: int) -> bool:
        return word == len(side.words) or side.words[word] > side.words[word - 1] + 1

    starts = [word for word in echoes if echoes.isdisjoint([word - 1, word + 2]) and word + 1 in echoes]
    return {at + n for at in starts if follows_a_mark(at) and not follows_a_mark(at + 2) for n in (0, 1)}


def _repeats_as_often(other: Sentence, own: Sentence, echoes: set[int]) -> bool:
    """The other side may say the same thing again in a slightly different order or wording."""
    times = min(own.forms.count(own.forms[word]) for word in echoes)
    counts = Counter(
        form for form, is_content in zip(other.forms, other.is_content, strict=True) if is_content
    )
    return max(counts.values(), default=0) >= times


def _echoes(forms: list[str]) -> set[int]:
    """The words of every stretch that repeats the stretch just before it."""
    pairs = Counter(pairwise(forms))
    if not any(count > 1 or first == second for (first, second), count in pairs.items()):
        return set()
    numbers = np.unique(forms, return_inverse=True)[1]
    echoes: set[int] = set()
    for length in range(1, min(len(forms) // 2, _LONGEST_LOOP) + 1):
        same = np.concatenate([[False], numbers[length:] == numbers[:-length], [False]])
        starts, ends = np.flatnonzero(np.diff(same)).reshape(-1, 2).T
        for start, end in zip(starts[ends - starts >= length], ends[ends - starts >= length], strict=True):
            echoes.update(range(start + length, end + length))
    return {word for word in echoes if forms[word][0].isalpha()}


def _commonest_phrase(forms: list[str], length: int = _PHRASE) -> tuple[int, tuple[str, ...]]:
    phrases = Counter(tuple(forms[at : at + length]) for at in range(len(forms) - length + 1))
    return max(((count, phrase) for phrase, count in phrases.items()), default=(0, ()))
