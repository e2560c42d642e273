"""Why `filter` rejects a row."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.features.flags import flag_names
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.preparation import prepare

REJECTED_UNLESS_KEPT = ("untranslated", "language", "empty")


@dataclass(frozen=True)
class RowFilter:
    min_score: float
    flags: tuple[str, ...]
    min_words: int = 0

    @classmethod
    def of(cls, min_score: float, reject: Collection[str], keep: Collection[str], min_words: int) -> Self:
        if not 0 <= min_score <= 5:
            raise InputError(f"{argument('min_score')} must be from 0 to 5, not {min_score:g}")
        if min_words < 0:
            raise InputError(f"{argument('min_words')} must be 0 or more")
        rejected, kept = set(flag_names(reject)), set(flag_names(keep))
        if (both := rejected & kept) and rejected != set(flag_names("all")):
            raise InputError(f"{min(both)} is given to both {argument('reject')} and {argument('keep')}")
        return cls(min_score, flag_names({*REJECTED_UNLESS_KEPT, *rejected} - kept), min_words)

    def causes(self, texts: Sequence[str], score: float | None, flags: Sequence[str]) -> list[str]:
        """None for a row that passes. The first is the one that it is counted under."""
        if score is None:
            return ["skipped"]
        is_short = self.min_words and min(map(_word_count, texts)) < self.min_words
        # Rounded, so that the cut agrees with the scores that `predict` prints.
        is_low = round(score, 4) < self.min_score
        # Two unrelated texts raise many flags, which are then beside the point.
        return [
            *(name for name in flags if name in REJECTED_UNLESS_KEPT),
            *["short"] * bool(is_short),
            *["score"] * is_low,
            *(name for name in flags if name not in REJECTED_UNLESS_KEPT),
        ]


def _word_count(text: str) -> int:
    """Numbers, addresses and markup are no words."""
    prepared = prepare(text)
    return (
        0 if prepared.is_markup_alone else sum(token.text[0].isalpha() for token in tokenize(prepared.text))
    )
