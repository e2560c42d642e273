"""The one pass over a corpus. It leaves the words on disk as numbers, for the three methods to count."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from cnrc_sts.relatedness.article import Article
from cnrc_sts.relatedness.concepts import Concepts
from cnrc_sts.relatedness.terms import STOP_MARK, Analyser, ContentWord

BATCH_WORDS = 1_000_000
FEWEST_ARTICLES = 3  # That a term must occur in...
SMALL_CORPUS = 100  # ...unless there are fewer articles than this.
MOST_TERMS = 300_000
# Stop words rarer than this ("move", "día") get a meaning too, for texts that hold nothing else.
RARE_STOP_WORD = 0.001

_QUALIFIER = re.compile(r"\s\(.*\)$")  # Mercury (planet)


class Batch(NamedTuple):
    """Some whole articles."""

    offset: int  # Of the first word in the corpus.
    words: NDArray[np.int32]
    articles: NDArray[np.int64]  # Of each word, counted from the batch's first article.

    def counts(self, width: int) -> sparse.csr_array:
        """How often each article (row) has each word (column)."""
        ones = np.ones(len(self.words), np.float32)
        return sparse.csr_array((ones, (self.articles, self.words)), shape=(self.articles[-1] + 1, width))


@dataclass
class WordFile:
    """The corpus as one run of word numbers."""

    path: Path
    bounds: NDArray[np.int64]  # Article i is words bounds[i] to bounds[i + 1].

    def __iter__(self) -> Iterator[Batch]:
        cuts = np.searchsorted(self.bounds, np.arange(0, self.bounds[-1], BATCH_WORDS))
        for first, last in pairwise(np.unique([*cuts, len(self.bounds) - 1])):
            start, end = int(self.bounds[first]), int(self.bounds[last])
            words = np.fromfile(self.path, np.int32, end - start, offset=4 * start)
            lengths = np.diff(self.bounds[first : last + 1])
            yield Batch(start, words, np.repeat(np.arange(last - first), lengths))


@dataclass
class Index:
    """A corpus and its vocabulary. A word number stands for any term seen; a row, for a term that is kept."""

    batches: WordFile
    terms: list[str]  # By row, the most widespread first.
    word_numbers: NDArray[np.int64]  # By row.
    frequencies: NDArray[np.int64]  # By row.
    is_stop: NDArray[np.bool_]  # By word number.

    @property
    def rows(self) -> NDArray[np.int32]:
        """The row of each word number, or -1."""
        rows = np.full(len(self.is_stop), -1, np.int32)
        rows[self.word_numbers] = np.arange(len(self.terms))
        return rows


def index_corpus(articles: Iterable[Article], analyser: Analyser, concepts: Concepts, path: Path) -> Index:
    """Write the articles' words to `path` and hand their titles, redirects and links to `concepts`."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    bounds = array("q", [0])

    def add_name(words: list[ContentWord], target: str, start: int | None = None) -> None:
        if not all(word.is_stop for word in words):
            concepts.add_name([numbers[word.term] for word in words], target, start)

    with path.open("wb") as file:
        for article in articles:
            add_name(analyser.words(_QUALIFIER.sub("", article.title.replace("_", " "))), article.title)
            if article.redirect is not None:
                concepts.add_redirect(article.title, article.redirect)
            text = array("i")
            for piece, target in _pieces(article):
                words = analyser.words(piece)
                if target:
                    add_name(words, target, bounds[-1] + len(text))
                text.extend([numbers[word.term] for word in words])
            if text:
                file.write(text)
                bounds.append(bounds[-1] + len(text))
    return _choose_terms(WordFile(path, np.array(bounds)), list(numbers))


def _pieces(article: Article) -> Iterator[tuple[str, str | None]]:
    """The text cut at its links, each with its target. An anchor takes in the whole word: [[cat]]s."""
    text, done = article.text, 0
    for start, end, target in article.links:
        if start >= done:
            while start > done and text[start - 1].isalpha():
                start -= 1
            while end < len(text) and text[end].isalpha():
                end += 1
            yield text[done:start], None
            yield text[start:end], target
            done = end
    yield text[done:], None


def _choose_terms(batches: WordFile, seen: list[str]) -> Index:
    frequencies, spread = np.zeros((2, len(seen)), np.int64)
    for batch in batches:
        frequencies += np.bincount(batch.words, minlength=len(seen))
        spread += np.bincount(batch.counts(len(seen)).indices, minlength=len(seen))
    is_stop = np.array([term.startswith(STOP_MARK) for term in seen], bool)
    is_kept = spread >= (FEWEST_ARTICLES if len(batches.bounds) > SMALL_CORPUS else 1)
    is_kept &= ~is_stop | (frequencies < RARE_STOP_WORD * frequencies.sum())
    order = np.argsort(-spread, kind="stable")
    kept = order[is_kept[order]][:MOST_TERMS]
    return Index(batches, [seen[number] for number in kept], kept, frequencies[kept], is_stop)
