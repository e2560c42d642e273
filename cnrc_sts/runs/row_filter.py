"""Why `filter` rejects a row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.features.flags.rules import flag_names
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.preparation import prepare

REJECTED_UNLESS_KEPT = ("untranslated", "language", "empty")


@dataclass(frozen=True)
class RowFilter:
    """The lowest score, the flags and the fewest words by which rows are rejected."""

    min_score: float
    flags: tuple[str, ...]
    min_words: int = 0

    @classmethod
    def of(cls, min_score: float, reject: Collection[str], keep: Collection[str], min_words: int) -> Self:
        """From the arguments of `filter_file`, which it checks."""
        if not 0 <= min_score <= 5:
            raise InputError(f"{argument('min_score')} must be from 0 to 5, not {min_score:g}")
        if min_words < 0:
            raise InputError(f"{argument('min_words')} must be 0 or more")
        rejected, kept = set(flag_names(reject)), set(flag_names(keep))
        if (both := rejected & kept) and rejected != set(flag_names("all")):
            raise InputError(f"{min(both)} is given to both {argument('reject')} and {argument('keep')}")
        return cls(min_score, flag_names({*REJECTED_UNLESS_KEPT, *rejected} - kept), min_words)

    def causes(self, texts: Sequence[str], result: Result | None) -> list[str]:
        """Why the row is rejected; empty if it passes. The first is the one that it is counted under."""
        if result is None:
            return ["skipped"]
        causes = [flag for flag in result.flags if flag in REJECTED_UNLESS_KEPT]
        if self.min_words and min(map(_word_count, texts)) < self.min_words:
            causes.append("short")
        if result.figures()["score"] < self.min_score:  # Rounded, to agree with what `predict` prints.
            causes.append("score")
        # These come last, since two unrelated texts raise many flags that are then beside the point.
        return causes + [flag for flag in result.flags if flag not in REJECTED_UNLESS_KEPT]


def _word_count(text: str) -> int:
    """The number of words, not counting numbers, addresses and markup."""
    prepared = prepare(text)
    return (
        0 if prepared.is_markup_alone else sum(token.text[0].isalpha() for token in tokenize(prepared.text))
    )
