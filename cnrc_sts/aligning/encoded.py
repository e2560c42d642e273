"""A document whose sentences have each been encoded once. The vectors wait on disk, so memory stays level."""

import tempfile
import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.batching import batches
from cnrc_sts.base.progress import track
from cnrc_sts.languages.tokens import is_word, tokenize
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.pooling import Floats, unit
from cnrc_sts.text.preparation import prepare

_MOST_WORDS = 200  # Of a sentence: its first and its last, which show where a link begins and ends.
_SHRINKAGE = 10  # Sentences. The mean of a shorter document is mostly its content, and must not be removed.
_ENDINGS = ("?", "!", ":", ";,、")


class Passage(NamedTuple):
    """Some consecutive sentences."""

    vectors: Floats
    words: Floats  # Unit vectors, less what all the document's words share.
    spellings: NDArray[np.uint32]  # A hash of each word.
    rarity: Floats  # Of each word: its idf.
    weights: Floats  # Of the words. They add up to 1 in each sentence.
    starts: NDArray[np.intp]  # Each sentence's first word.
    sizes: Floats  # In words.
    lengths: Floats  # In characters.
    endings: NDArray[np.intp]  # The kind of each sentence's last mark: see `_ending`.


class Encoded:
    def __init__(self, sentences: Sequence[str], encoder: Encoder, title: str = "Encoding") -> None:
        self.sentences = sentences
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._sum_of_words = self._sum_of_vectors = np.zeros(1)
        sizes, lengths, endings, self._in_sentences = [], [], [], Counter[int]()
        for batch in track(list(batches(sentences, lambda text: [text], 256)), title, unit="batch"):
            texts = [prepare(text).text for text in batch]
            tokens = [
                [token for token in tokenize(text) if is_word(token.text)] or tokenize(text) for text in texts
            ]
            tokens = [
                own[: _MOST_WORDS // 2] + own[_MOST_WORDS // 2 :][-_MOST_WORDS // 2 :] for own in tokens
            ]
            for text, own, (vector, states, *_) in zip(
                texts, tokens, encoder.encode(texts, tokens), strict=True
            ):
                spellings = [zlib.crc32(token.text.casefold().encode()) for token in own]
                self._store(vector, unit(states), spellings)
                self._in_sentences.update(set(spellings))
                sizes.append(len(own))
                lengths.append(len(text) - text.count(" "))
                endings.append(_ending(text))
        self.lengths, self._endings = np.array(lengths, np.float32), np.array(endings)
        self._sizes, self._first_words = np.array(sizes), np.cumsum([0, *sizes])
        self.mean = (self._sum_of_vectors / (len(self) + _SHRINKAGE)).astype(np.float32)
        self._mean_word = (self._sum_of_words / (len(self) + _SHRINKAGE)).astype(np.float32)

    def __len__(self) -> int:
        return len(self.lengths)

    def close(self) -> None:
        self._file.close()

    def _store(self, vector: Floats, words: Floats, spellings: list[int]) -> None:
        self._sum_of_vectors = self._sum_of_vectors + vector
        self._sum_of_words = self._sum_of_words + words.mean(axis=0)
        self._word = np.dtype([("spelling", np.uint32), ("vector", np.int8, words.shape[1])])
        rows = np.empty(len(words), self._word)
        scales = 127 / np.maximum(np.abs(words).max(axis=1, keepdims=True), 1e-9)
        rows["spelling"], rows["vector"] = spellings, (words * scales).round()
        self._file.write(vector.tobytes() + rows.tobytes())

    def _seek(self, sentence: int) -> None:
        self._file.seek(sentence * self.mean.nbytes + int(self._first_words[sentence]) * self._word.itemsize)

    def vectors(self, sentences: Sequence[int]) -> Floats:
        rows = []
        for sentence in sentences:
            self._seek(sentence)
            rows.append(np.frombuffer(self._file.read(self.mean.nbytes), np.float32))
        return np.array(rows)

    def passage(self, start: int, end: int) -> Passage:
        vectors, parts, sizes = [], [], self._sizes[start:end]
        self._seek(start)
        for size in sizes:
            vectors.append(np.frombuffer(self._file.read(self.mean.nbytes), np.float32))
            parts.append(np.frombuffer(self._file.read(size * self._word.itemsize), self._word))
        rows, starts = np.concatenate(parts), self._first_words[start:end] - self._first_words[start]
        counts = np.array([self._in_sentences[each] for each in rows["spelling"].tolist()], np.float32)
        # An idf that stops rising at 1 sentence in 100, so that it means the same in any long document.
        rarity = -np.log(np.maximum(counts / (len(self) + _SHRINKAGE), 0.01))
        return Passage(
            np.array(vectors) - self.mean,
            unit(unit(rows["vector"].astype(np.float32)) - self._mean_word),
            rows["spelling"],
            rarity,
            rarity / np.repeat(np.add.reduceat(rarity, starts), sizes),
            starts,
            sizes.astype(np.float32),
            self.lengths[start:end],
            self._endings[start:end],
        )


def _ending(text: str) -> int:
    """A place in _ENDINGS; past those, 4 for a full stop and 5 for no mark."""
    last = unicodedata.normalize("NFKC", text.rstrip(" \"')」』）")[-1:] or " ")[-1]
    return next((kind for kind, marks in enumerate(_ENDINGS) if last in marks), 4 + last.isalnum())
