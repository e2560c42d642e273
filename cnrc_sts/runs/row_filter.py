"""Why `filter` rejects a row."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.features.flags.rules import flag_names
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.runs.noise import differ_in_length, has_escaped_letters, has_lost_letters, is_no_text
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.preparation import Prepared, prepare

_NOISE_FLAGS = ("empty", "untranslated", "encoding", "language", "repetition")
_OWN_CAUSES = ("no-text", "length")
REJECTED_UNLESS_KEPT = (*_NOISE_FLAGS, *_OWN_CAUSES)
_SUREST_FIRST = ("empty", "no-text", "untranslated", "encoding", "language", "repetition")


@dataclass(frozen=True)
class RowFilter:
    """The lowest score, the causes and the fewest words by which rows are rejected."""

    min_score: float
    rejected: frozenset[str]
    min_words: int = 0

    @classmethod
    def of(cls, min_score: float, reject: Collection[str], keep: Collection[str], min_words: int) -> Self:
        """From the arguments of `filter_file`, which it checks."""
        if not 0 <= min_score <= 5:
            raise InputError(f"{argument('min_score')} must be from 0 to 5, not {min_score:g}")
        if min_words < 0:
            raise InputError(f"{argument('min_words')} must be 0 or more")
        rejected, kept = _cause_names(reject), _cause_names(keep)
        if (both := rejected & kept) and rejected != _cause_names("all"):
            raise InputError(f"{min(both)} is given to both {argument('reject')} and {argument('keep')}")
        return cls(min_score, frozenset({*REJECTED_UNLESS_KEPT, *rejected} - kept), min_words)

    @property
    def flags(self) -> tuple[str, ...]:
        """Those that the model must look for."""
        return flag_names(self.rejected.difference(_OWN_CAUSES))

    def causes(self, texts: Sequence[str], result: Result | None) -> list[str]:
        """Why the row is rejected; empty if it passes. The first is the one that it is counted under."""
        if result is None:
            return ["skipped"]
        sides = prepare(texts[0]), prepare(texts[1])
        found = self.rejected.intersection([*result.flags, *_signs_of_noise(texts, sides, result)])
        causes = [cause for cause in _SUREST_FIRST if cause in found]
        if self.min_words and min(map(_word_count, sides)) < self.min_words:
            causes.append("short")
        if result.figures()["score"] < self.min_score:  # Rounded, to agree with what `predict` prints.
            causes.append("score")
        # These come last, since two unrelated texts raise many that are then beside the point.
        return causes + [cause for cause in (*result.flags, "length") if cause in found - {*causes}]


def _cause_names(given: Collection[str]) -> set[str]:
    listed = [given] if isinstance(given, str) else given
    names = {name.strip().lower() for each in listed for name in each.split(",")}
    own = {cause for cause in _OWN_CAUSES if cause in names or "all" in names}
    try:
        return own.union(flag_names(names - own))
    except InputError as error:
        raise InputError(f"{error.both_wordings}, {', '.join(_OWN_CAUSES)}") from None


def _signs_of_noise(raw: Sequence[str], sides: tuple[Prepared, Prepared], result: Result) -> Iterator[str]:
    texts = sides[0].text, sides[1].text
    if any(map(is_no_text, sides)):
        yield "no-text"
    elif all(texts) and result.languages and differ_in_length(texts, result.languages, result.score):
        yield "length"
    if any(map(has_lost_letters, sides)) or has_escaped_letters(raw):
        yield "encoding"


def _word_count(side: Prepared) -> int:
    """The number of words, not counting numbers, addresses and markup."""
    return 0 if side.is_markup_alone else sum(token.text[0].isalpha() for token in tokenize(side.text))
