"""How the tables number their words."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.translation.corpus import Text

RESERVED = ["<none>", "<unknown>", "<s>", "</s>"]
UNKNOWN, BEGIN, END = 1, 2, 3
SHORT_IDS = 2**16  # The language model knows this many words, and takes the rarer ones for UNKNOWN.


def is_number(token: str) -> bool:
    return token[0].isdecimal() and (token.isdecimal() or not any(map(str.isalpha, token)))


def table_form(token: str) -> str:
    """Lower case. Numbers stand for their kind, so that `el 3 de mayo` teaches `el 21 de mayo`."""
    if not is_number(token):
        return token.lower()
    if token == "1":
        return token
    if token.isdecimal() and len(token) == 4:
        return "2000"
    return "10" if token.isdecimal() and len(token) <= 2 else "100"


def make_vocabulary(text: Text, more: Sequence[Text] = ()) -> list[str]:
    """The reserved words, then the table forms of `text`, commonest first in `text` and `more` together."""
    counts = dict.fromkeys(map(table_form, text.words), 0)
    for each in (text, *more):
        occurrences = np.bincount(each.ids, minlength=len(each.words)).tolist()
        for form, count in zip(map(table_form, each.words), occurrences, strict=True):
            if form in counts:
                counts[form] += count
    return [*RESERVED, *sorted(counts, key=lambda form: (-counts[form], form))]


def renumber(text: Text, vocabulary: list[str]) -> Text:
    numbers = {word: number for number, word in enumerate(vocabulary)}
    ids = np.array([numbers.get(table_form(word), UNKNOWN) for word in text.words], np.int32)
    return Text(vocabulary, ids[text.ids], text.starts)


def shorten(ids: NDArray[np.integer]) -> NDArray[np.uint16]:
    return np.where(ids < SHORT_IDS, ids, UNKNOWN).astype(np.uint16)


def find_capitals(written: Text, numbered: Text, sentences: int) -> tuple[list[str], NDArray[np.bool_]]:
    """Each word's usual spelling with capitals (`US`, `iPhone`), and which tokens have any.

    A sentence's first word says nothing about that, so it is taken to follow the word's habit elsewhere.
    """
    ids, size = numbered.ids, len(numbered.words)
    capital = np.array([word != word.lower() for word in written.words])[written.ids]
    opening = np.zeros(len(ids), np.bool_)
    opening[1:] = np.array([word in '.?!:"' for word in written.words])[written.ids[:-1]]
    opening[written.starts[:-1]] = False
    opening[written.starts[:sentences]] = True
    opening &= capital
    votes = np.where(opening, 0.001, 1.0)
    habit = np.bincount(ids, np.where(capital, votes, -votes), size) > 0
    spelling_votes = np.bincount(written.ids, votes * capital)
    numbers = np.zeros(len(written.words), np.int64)
    numbers[written.ids] = ids
    spellings = list(numbered.words)
    for spelling in np.argsort(spelling_votes, kind="stable")[np.count_nonzero(spelling_votes == 0) :]:
        spellings[numbers[spelling]] = written.words[spelling]
    return spellings, np.where(opening, habit[ids], capital)
