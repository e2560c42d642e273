"""Parallel text, read from files and held as arrays of word numbers."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError, warn, worded
from cnrc_sts.base.progress import track
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import display_name, read_lines
from cnrc_sts.formats.parallel import read_parallel
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.other_languages import other_language
from cnrc_sts.languages.tokens import is_word, tokenize
from cnrc_sts.text.cleaning import clean

# A file of `foreign TAB English` lines, or a foreign and an English file with a sentence a line.
Source = PathLike | tuple[PathLike, PathLike]

MAX_TOKENS = 100  # Aligning costs the square of the length, and longer pairs are mostly misaligned.

DASH, MINUS = "–", "−"
_MINUS = re.compile(r"(?<![^\s(])-(?=\d)")
_DASH = re.compile(r"-{2,}|[—―]|(?<![\w.])-|-(?!\w)")


class Text(NamedTuple):
    """Sentences laid end to end: sentence `i` is `ids[starts[i] : starts[i + 1]]`."""

    words: list[str]
    ids: NDArray[np.int32]
    starts: NDArray[np.int64]

    def lowercased(self) -> "Text":
        words = sorted({word.lower() for word in self.words})
        numbers = {word: number for number, word in enumerate(words)}
        renumbered = np.array([numbers[word.lower()] for word in self.words], np.int32)
        return Text(words, renumbered[self.ids], self.starts)

    def head(self, sentences: int) -> "Text":
        return Text(self.words, self.ids[: self.starts[sentences]], self.starts[: sentences + 1])

    def sentences(self) -> Iterator[list[str]]:
        for start, end in zip(self.starts[:-1].tolist(), self.starts[1:].tolist(), strict=True):
            yield [self.words[number] for number in self.ids[start:end].tolist()]


class ParallelCorpus(NamedTuple):
    """Both sides as written. The first `sentences` pairs are running text, the rest dictionary entries."""

    foreign: Text
    english: Text
    sentences: int


def other_language_of(corpus: ParallelCorpus, expected: Language) -> Language | None:
    """The language of the foreign side, if a sample of it is clearly not in the one expected."""
    sample = corpus.foreign.head(min(corpus.sentences, 50)).sentences()
    words = [word for sentence in sample for word in sentence if is_word(word)]
    return other_language(" ".join(words), [word.lower() for word in words], (), expected, (expected,))


def split_tokens(text: str) -> list[str]:
    """The usual tokens, with hyphens, dashes and minus signs told apart so that they can be put back."""
    text = clean(text)
    if "-" in text or not text.isascii():
        text = _DASH.sub(DASH, _MINUS.sub(MINUS, text))
    return [token.text for token in tokenize(text)]


class _TextBuilder:
    def __init__(self) -> None:
        self._numbers: dict[str, int] = defaultdict(count().__next__)
        self._ids = array("i")
        self._starts = [0]

    def __len__(self) -> int:
        return len(self._starts) - 1

    def add(self, tokens: Iterable[str]) -> None:
        self._ids.extend(map(self._numbers.__getitem__, tokens))
        self._starts.append(len(self._ids))

    def finish(self) -> Text:
        return Text(list(self._numbers), np.array(self._ids, np.int32), np.array(self._starts, np.int64))


def number_text(sentences: Iterable[Sequence[str]]) -> Text:
    builder = _TextBuilder()
    for tokens in sentences:
        builder.add(tokens)
    return builder.finish()


def source_files(sources: Iterable[Source]) -> list[PathLike]:
    return [path for source in sources for path in (source if isinstance(source, tuple) else [source])]


def read_pairs(source: Source, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Each foreign text and its English. Pairs with an empty side, and further columns, are passed over."""
    pairs = read_parallel(*source, encoding) if isinstance(source, tuple) else _one_file(source, encoding)
    return ((foreign, english) for foreign, english in pairs if foreign.strip() and english.strip())


def _one_file(path: PathLike, encoding: str | None) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        foreign, *rest = line.split("\t")
        if len(rest) > 1 and "\r" in rest[0]:
            raise InputError(f"{display_name(path)}, line {number}: rows end in CR alone; save them with LF")
        if rest:
            yield foreign, rest[0]
        elif foreign.strip():
            raise InputError(
                f"{display_name(path)}, line {number}: no tab between the foreign and the English text "
                f"(give two parallel files {worded('as a tuple', 'with --parallel')})"
            )


def read_corpus(
    corpora: Iterable[Source], dictionaries: Iterable[Source] = (), encoding: str | None = None
) -> ParallelCorpus:
    foreign, english = _TextBuilder(), _TextBuilder()

    def add(sources: Iterable[Source]) -> int:
        too_long = 0
        for source in sources:
            for pair in track(read_pairs(source, encoding), "reading", unit="pair"):
                left, right = map(split_tokens, pair)
                if max(len(left), len(right)) > MAX_TOKENS:
                    too_long += 1
                elif left and right:
                    foreign.add(left)
                    english.add(right)
        return too_long

    too_long = add(corpora)
    sentences = len(foreign)
    too_long += add(dictionaries)
    if too_long:
        warn(f"left out {too_long:,} of the pairs for having more than {MAX_TOKENS} tokens on a side")
    if not sentences:
        raise InputError("the corpus holds no sentence pairs: give lines of foreign text, a tab and English")
    return ParallelCorpus(foreign.finish(), english.finish(), sentences)
