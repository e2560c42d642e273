"""Sentences and pairs as the features see them. Each analysis is made on first use, and once."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import cache, cached_property, partial, wraps
from typing import Any, TypeVar

from cnrc_sts.base.text import Language, Token, clean, is_word, tokenize
from cnrc_sts.features.resources import Resources
from cnrc_sts.features.roles.frames import Frame
from cnrc_sts.languages.identification import identify_pair
from cnrc_sts.languages.word_weights import shipped_word_weights
from cnrc_sts.networks.encoder import Encoder, Encoding, Floats, unit

T = TypeVar("T")

# The tokens concerned on the source and target sides, or None where a check finds nothing wrong.
Concerned = tuple[Iterable[int], Iterable[int]] | None


class SentenceBatch:
    """Sentences that go through an encoder together, when the first of them needs it."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._tokens: dict[str, list[Token]] = {}
        self._encodings: dict[str, Callable[[], dict[str, Encoding]]] = {}

    def add(self, text: str, language: Language) -> "Sentence":
        if text not in self._tokens:
            self._tokens[text] = tokenize(text)
        return Sentence(text, language, self._tokens[text], self)

    def start_encoding(self, executor: Executor) -> None:
        name = self.resources.name("encoder")
        self._encodings[name] = executor.submit(
            _encode, self.resources.encoder_named(name), self._tokens
        ).result

    def encoding(self, text: str, encoder: str) -> Encoding:
        if encoder not in self._encodings:
            self._encodings[encoder] = cache(
                partial(_encode, self.resources.encoder_named(encoder), self._tokens)
            )
        return self._encodings[encoder]()[text]


def _encode(encoder: Encoder, tokens: dict[str, list[Token]]) -> dict[str, Encoding]:
    return dict(zip(tokens, encoder.encode(list(tokens), list(tokens.values())), strict=True))


class Sentence:
    """One side of a pair, which may hold several sentences."""

    def __init__(self, text: str, language: Language, tokens: list[Token], batch: SentenceBatch) -> None:
        self.text = text
        self.language = language
        self.was_spanish = language == "es"  # True of translations too.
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
        """Where some tokens start and end in the text, neighbours joined."""
        spans: list[tuple[int, int]] = []
        chosen = set(indices)
        for index in sorted(chosen):
            start = spans.pop()[0] if index - 1 in chosen else self.tokens[index].start
            spans.append((start, self.tokens[index].end))
        return spans

    @cached_property
    def weights(self) -> Floats:
        """The idf of each word."""
        return shipped_word_weights(self.language).of(self.forms)

    @property
    def encoding(self) -> Encoding:
        return self.batch.encoding(self.text, self.resources.name("encoder"))

    @cached_property
    def vectors(self) -> Floats:
        """The unit vector of each word in its context."""
        return unit(self.encoding.states[self.words])

    @cached_property
    def frames(self) -> list[Frame]:
        labeller = self.resources.labeller
        states = self.batch.encoding(self.text, labeller.encoder_name).states
        return labeller.label(self.tokens, states, self.language)


class Pair:
    """Two sides in a fixed order, whatever order they came in: `source` is the Spanish one.

    Where both have one language the shorter is the source. `swapped` says that it came second.
    """

    def __init__(self, source: Sentence, target: Sentence, swapped: bool = False) -> None:
        self.source = source
        self.target = target
        self.swapped = swapped
        self.resources = source.resources
        self.given_translations: tuple[str, str] | None = None  # The user's English for source and target.
        self.memo: dict[object, Any] = {}

    def in_input_order(self, of_source: T, of_target: T) -> tuple[T, T]:
        return (of_target, of_source) if self.swapped else (of_source, of_target)

    @property
    def is_empty(self) -> bool:
        return not (self.source.text and self.target.text)

    @cached_property
    def contextual_similarity(self) -> Floats:
        """Cosines between words in context: a row for each source word, a column for each target word."""
        return self.source.vectors @ self.target.vectors.T


def once(analysis: Callable[[Any], T]) -> Callable[[Any], T]:
    """Remember a function's result on the pair or sentence that it is given, for other features to share."""

    @wraps(analysis)
    def remembered(subject: Pair | Sentence) -> T:
        if remembered not in subject.memo:
            subject.memo[remembered] = analysis(subject)
        result: T = subject.memo[remembered]
        return result

    return remembered


def analyse(pairs: Iterable[Sequence[str]], resources: Resources, languages: str = "auto") -> list[Pair]:
    """Clean and orient pairs of raw texts."""
    batch, analysed = SentenceBatch(resources), []
    for raw_first, raw_second in pairs:
        texts = clean(raw_first), clean(raw_second)
        first, second = map(batch.add, texts, identify_pair(*texts, languages))
        swapped = _order(second) < _order(first)
        analysed.append(Pair(second, first, swapped) if swapped else Pair(first, second))
    return analysed


def _order(sentence: Sentence) -> tuple[bool, int, str]:
    return sentence.language != "es", len(sentence.text), sentence.text
