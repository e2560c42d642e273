"""One text, analysed on demand and apart from any pair."""

import struct
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.features.resources import Resources
from cnrc_sts.features.roles.frames import Frame
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.numbers.number import Number
from cnrc_sts.languages.pack import LanguagePack, pack_of
from cnrc_sts.languages.tokens import Token, is_word, tokenize
from cnrc_sts.networks.encoder import Encoder, Encoding
from cnrc_sts.networks.pooling import Floats, unit
from cnrc_sts.text.preparation import Prepared


class SentenceBatch:
    """Sentences that go through an encoder together, when the first of them needs it."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._tokens: dict[str, list[Token]] = {}
        self._encodings: dict[str, Callable[[], dict[str, Encoding]]] = {}

    def add(self, prepared: Prepared, language: Language) -> "Sentence":
        if prepared.text not in self._tokens:
            self._tokens[prepared.text] = tokenize(prepared.text)
        return Sentence(prepared, language, self._tokens[prepared.text], self)

    def start_encoding(self, executor: Executor) -> None:
        name = self.resources.name("encoder")
        self._encodings[name] = executor.submit(
            _encode, self.resources.encoder_named(name), self._tokens
        ).result

    @property
    def has_encoded(self) -> bool:
        """Whether any encoder has been asked for these sentences."""
        return bool(self._encodings)

    def encoding(self, text: str, encoder: str) -> Encoding:
        if encoder not in self._encodings:
            self._encodings[encoder] = cache(
                partial(_encode, self.resources.encoder_named(encoder), self._tokens)
            )
        return self._encodings[encoder]()[text]


def _encode(encoder: Encoder, tokens: dict[str, list[Token]]) -> dict[str, Encoding]:
    return dict(zip(tokens, encoder.encode(list(tokens), list(tokens.values())), strict=True))


@for_each_word
def _weight_and_kind(pack: LanguagePack, word: str) -> bytes:
    return struct.pack("2f", pack.weights(word), pack.is_content_word(word))


class Sentence:
    """One side of a pair, which may hold several sentences."""

    def __init__(
        self, prepared: Prepared, language: Language, tokens: list[Token], batch: SentenceBatch
    ) -> None:
        self.prepared = prepared
        self.text = prepared.text  # Its prose, which the tokens point into.
        self.language = language
        self.pack = pack_of(language)
        self.original_pack = self.pack  # For a translation, that of the text that it was made from.
        self.seems_to_be: Language | None = None  # Set where it is clearly in no language that was expected.
        self.tokens = tokens
        texts = [token[0].lower() for token in tokens]
        # Token indices. In a text of symbols alone, the symbols are the words.
        self.words = [i for i, text in enumerate(texts) if text.isalnum() or is_word(text)] or list(
            range(len(texts))
        )
        self.forms = [texts[i] for i in self.words]
        self.memo: dict[object, Any] = {}
        self.resources = batch.resources
        self.batch = batch

    def spans(self, indices: Iterable[int]) -> list[tuple[int, int]]:
        """Where some tokens start and end in the user's text, neighbours joined."""
        spans: list[tuple[int, int]] = []
        chosen = set(indices)
        for index in sorted(chosen):
            start = spans.pop()[0] if index - 1 in chosen else self.tokens[index].start
            spans.append((start, self.tokens[index].end))
        return [self.prepared.origin(*span) for span in spans]

    def words_within(self, spans: Iterable[tuple[int, int]]) -> list[int]:
        """The words that overlap any of these spans of the user's text."""
        starts, ends = np.array(list(spans)).reshape(-1, 2).T
        places = (self.spans([token])[0] for token in (self.words if len(starts) else ()))
        return [word for word, (start, end) in enumerate(places) if ((starts < end) & (start < ends)).any()]

    @cached_property
    def _word_facts(self) -> NDArray[np.float32]:
        return np.frombuffer(b"".join(map(_weight_and_kind(self.pack), self.forms)), np.float32)

    @cached_property
    def weights(self) -> Floats:
        """The idf of each word."""
        return self._word_facts[::2].copy()

    @cached_property
    def is_content(self) -> NDArray[np.bool_]:
        """False for each function word."""
        return self._word_facts[1::2].astype(bool)

    @cached_property
    def numbers(self) -> list[Number]:
        return self.pack.find_numbers(self.text, self.tokens)

    @property
    def encoding(self) -> Encoding:
        return self.batch.encoding(self.text, self.resources.name("encoder"))

    @cached_property
    def vectors(self) -> Floats:
        """The unit vector of each word in its context."""
        return unit(self.encoding.states[self.words])

    @cached_property
    def frames(self) -> list[Frame]:
        labeller = self.resources.roles
        return labeller.label(self.tokens, self.states_of(labeller.encoder_name), self.language)

    def states_of(self, encoder: str) -> Floats:
        """A row for each token, as the named encoder gives them."""
        if encoder == self.resources.restorable:
            return self.resources.comparer.restored(self.encoding.states)
        return self.batch.encoding(self.text, encoder).states
