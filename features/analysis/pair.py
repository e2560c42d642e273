"""Two sentences in a fixed order, and what is worked out for them together."""

from collections.abc import Callable, Iterable
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from cnrc_sts.features.analysis.sentence import Sentence
from cnrc_sts.formats.rows import WithCells
from cnrc_sts.languages.expectation import USUAL, LanguagePair
from cnrc_sts.networks.pooling import Floats

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

T = TypeVar("T")

# The tokens concerned on the source and target sides, or None where a check finds nothing wrong.
Concerned = tuple[Iterable[int], Iterable[int]] | None


class Pair:
    """Two sides in a fixed order, whatever order they came in: English is the target.

    Two other languages go by their codes, and two texts of one language by length. `swapped` says that the
    source came second.
    """

    def __init__(
        self, source: Sentence, target: Sentence, swapped: bool = False, expected: LanguagePair = USUAL
    ) -> None:
        self.source = source
        self.target = target
        self.swapped = swapped
        self.expected = expected
        self.languages = source.language, target.language
        self.resources = source.resources
        self.given_translations: tuple[str, str] | None = None  # The user's English for source and target.
        self.cells: WithCells | None = None  # The rest of its row, if it came from a table.
        self.scripts: tuple[tuple[str, str], ...] = ()  # The script that was stated for a language.
        self.memo: dict[object, Any] = {}

    def in_input_order(self, of_source: T, of_target: T) -> tuple[T, T]:
        return (of_target, of_source) if self.swapped else (of_source, of_target)

    @property
    def sides(self) -> tuple[tuple[int, Sentence], tuple[int, Sentence]]:
        """Each side, with the axis along which a source-by-target matrix is reduced to that side's words."""
        return (1, self.source), (0, self.target)

    @property
    def detected_languages(self) -> LanguagePair | None:
        """The languages that the sides seem to be in, if either was not expected."""
        if not (self.source.seems_to_be or self.target.seems_to_be):
            return None
        return (
            self.source.seems_to_be or self.source.language,
            self.target.seems_to_be or self.target.language,
        )

    def has(self, kind: str) -> bool:
        """Whether the resource of this kind serves both sides."""
        return self.resources.serves(kind, self.languages, self.expected)

    @cached_property
    def lexicon(self) -> "Lexicon | None":
        return self.resources.lexicon_of(self.source.language) if self.has("lexicon") else None

    @property
    def is_empty(self) -> bool:
        return not (self.source.text and self.target.text)

    @property
    def is_copy(self) -> bool:
        return self.source.text == self.target.text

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
