"""Salient Semantic Analysis: a word means the linked concepts that it is found near."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from cnrc_sts.relatedness.concepts import Concepts, Mentions
from cnrc_sts.relatedness.index import Batch, Index
from cnrc_sts.relatedness.profiles import MatrixOnDisk, Profile, Profiles, save_profiles

WINDOW = 5  # Terms on each side of a mention.
PROFILE_SIZE = 1000
FEWEST_MENTIONS = 0.01  # For each word of the corpus. With fewer, terms stand in for concepts.

# Chosen by experiments/relatedness/tuning.py.
GAMMA = 1.0
LAMBDA = 0.2


def needs_stand_ins(index: Index, concepts: Concepts) -> bool:
    """True of a corpus whose links and titles are too few to describe its words."""
    wanted = FEWEST_MENTIONS * index.batches.bounds[-1]
    for batch in index.batches:
        wanted -= len(concepts.mentions(batch.words, batch.articles, batch.offset).starts)
        if wanted <= 0:
            return False
    return True


def build_ssa(index: Index, concepts: Concepts | None, folder: Path, scratch: Path) -> None:
    """Save each term's profile. With no `concepts`, every content term is one."""
    rows = index.rows
    shape = (len(index.terms), concepts.count if concepts else len(index.terms))
    matrix = MatrixOnDisk(scratch / "ssa", index.frequencies, shape[1])
    totals = np.zeros(shape[1])
    for batch in index.batches:
        terms = rows[batch.words]
        if concepts:
            mentions = concepts.mentions(batch.words, batch.articles, batch.offset)
        else:
            starts = np.flatnonzero((terms >= 0) & ~index.is_stop[batch.words])
            mentions = Mentions(starts, starts + 1, terms[starts].astype(np.int64))
        counts = count_neighbours(batch, terms, mentions, shape)
        matrix.add(counts)
        totals += counts.sum(axis=0)
    save_profiles(folder, "ssa", pmi(matrix.drain(), totals), lambda _: PROFILE_SIZE)


def count_neighbours(
    batch: Batch, terms: NDArray[np.int32], mentions: Mentions, shape: tuple[int, int]
) -> sparse.csr_array:
    """How often each term is in a mention of each concept, or within the window of one in its article."""
    places = np.flatnonzero(terms >= 0)
    articles, owners = batch.articles[places], batch.articles[mentions.starts]
    firsts = np.maximum(np.searchsorted(places, mentions.starts) - WINDOW, np.searchsorted(articles, owners))
    ends = np.minimum(np.searchsorted(places, mentions.ends) + WINDOW, np.searchsorted(articles, owners + 1))
    sizes = ends - firsts
    near = np.arange(sizes.sum()) + np.repeat(ends - np.cumsum(sizes), sizes)
    cells = (terms[places][near], np.repeat(mentions.concepts.astype(np.int32), sizes))
    return sparse.csr_array((np.ones(len(near), np.float32), cells), shape)


def pmi(rows: Iterator[Profile], totals: NDArray[np.float64]) -> Iterator[Profile]:
    """weight(w, c) = log2(p(c | w) / p(c)) * ln(1 + count(w, c)), with p(c) in proportion to total(c)^0.75.

    The power and the count keep a chance meeting with a rare concept from heading the profile.
    """
    shares = totals**0.75 / max((totals**0.75).sum(), 1)
    for concepts, counts in rows:
        weights = np.log2(counts / counts.sum() / shares[concepts]) * np.log1p(counts)
        yield concepts, weights.astype(np.float32)


class Ssa:
    def __init__(self, folder: Path, terms: int) -> None:
        self._profiles = Profiles(folder, "ssa", terms)
        self.gamma, self.scale = GAMMA, LAMBDA

    def knows(self, row: int) -> bool:
        return self._profiles.knows(row)

    def compare(self, shared: int, a: int, b: int, first: Sequence[int], second: Sequence[int]) -> float:
        """Of texts of `a` and `b` terms, given how many they share and the rows of the rest."""
        return text_relatedness(shared, self.cosines(first, second), a, b, self.scale)

    def cosines(self, first: Sequence[int], second: Sequence[int]) -> NDArray[np.float64]:
        """cosine(A^gamma, B^gamma) for the profile A of each first term and B of each second one."""
        if not first or not second:
            return np.zeros((len(first), len(second)))
        vectors = self._profiles.select([*first, *second])
        vectors.data **= self.gamma
        lengths = np.sqrt(np.add.reduceat(vectors.data**2, vectors.indptr[:-1]))
        vectors.data /= np.repeat(lengths, np.diff(vectors.indptr))
        cosines: NDArray[np.float64] = (vectors[: len(first)] @ vectors[len(first) :].T).toarray()
        return cosines


def text_relatedness(shared: int, cosines: NDArray[np.float64], a: int, b: int, scale: float) -> float:
    """(shared + sum of mutual-best similarities among the rest) * (a + b) / (2ab)

    `a` and `b` count each side's terms, and a similarity is min(1, cosine / lambda).
    """
    total = float(shared)
    if cosines.size:
        best = cosines.argmax(axis=1)
        is_mutual = cosines.argmax(axis=0)[best] == np.arange(len(best))
        total += float(np.minimum(1, cosines.max(axis=1)[is_mutual] / scale).sum())
    return total * (a + b) / (2 * a * b)
