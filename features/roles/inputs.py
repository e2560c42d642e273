"""What the network sees beside the encoder's states. Training and labelling share these definitions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import Token

Indices = NDArray[np.int64]

LONGEST_SENTENCE = 150  # Tokens. Work grows with predicates times tokens, so longer sentences are cut.

_FARTHEST, _MOST_BETWEEN = 20, 3
DISTANCES, CROSSINGS = 2 * _FARTHEST + 1, 2 * _MOST_BETWEEN + 3


@lru_cache(maxsize=50_000)
def word_cues(word: str, language: Language) -> tuple[str, ...]:
    """A word's form, its three endings and its shape: the syntax that a paraphrase encoder loses."""
    lower = word.lower()
    shape = "".join("A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else "." for c in word)
    shape = re.sub(r"(.)\1+", r"\1", shape)[:3]
    endings = (f"{language}{size} {lower[-size:]}" for size in (2, 3, 4))
    return f"{language} {lower}", *endings, f"{language}^ {shape}"


def cue_indices(words: Sequence[str], language: Language, vocabulary: Mapping[str, int]) -> Indices:
    """A row of cues for each word, with 0 for a cue that training did not see."""
    return np.array([[vocabulary.get(cue, 0) for cue in word_cues(word, language)] for word in words])


def positions(predicates: Indices, length: int) -> tuple[Indices, Indices]:
    """For each predicate and token, the signed distance in tokens and in predicates, counted from 0."""
    distance = np.arange(length) - predicates[:, None]
    own = np.arange(len(predicates))[:, None]
    after = np.searchsorted(predicates, np.arange(length), side="right") - own
    before = np.searchsorted(predicates, np.arange(length), side="left") - own - 1
    crossings = np.where(distance > 0, after, np.where(distance < 0, before, 0))
    return (
        np.clip(distance, -_FARTHEST, _FARTHEST) + _FARTHEST,
        np.clip(crossings, -_MOST_BETWEEN - 1, _MOST_BETWEEN + 1) + _MOST_BETWEEN + 1,
    )


def sentence_spans(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Token ranges that cover the text: its sentences, with any very long one cut at a pause."""
    start = 0
    for index in range(1, len(tokens)):
        if starts_sentence(tokens, index):
            yield start, index
            start = index
        elif index - start == LONGEST_SENTENCE:
            cuts = range(index, index - LONGEST_SENTENCE // 2, -1)
            cut = next((cut for cut in cuts if tokens[cut - 1].text in ",;:"), index)
            yield start, cut
            start = cut
    if tokens:
        yield start, len(tokens)
