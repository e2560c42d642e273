"""The bias toward an English sentence (Lo et al., section 2.2): weights for n-grams that match it."""

from collections import Counter
from collections.abc import Sequence

from cnrc_sts.base.errors import InputError
from cnrc_sts.languages.tokens import lower_tokens

RATIOS = {"mt1": (16, 4, 1), "mt2": (16, 2, 2)}  # Unigram, bigram, trigram.


def match_weights(bias: str, strength: float) -> list[float]:
    """What a matching unigram, bigram and trigram earn; `strength` is the unigram's."""
    if bias not in RATIOS:
        raise InputError(f"bias must be {' or '.join(RATIOS)}, not {bias!r}")
    return [strength * ratio / RATIOS[bias][0] for ratio in RATIOS[bias]]


def count_matches(translation: str, toward: str) -> list[int]:
    """The shared unigrams, bigrams and trigrams, each counted at most as often as `toward` has it."""
    sides = lower_tokens(translation), lower_tokens(toward)
    matches = []
    for n in (1, 2, 3):
        own, other = (Counter(tuple(side[i : i + n]) for i in range(len(side) - n + 1)) for side in sides)
        matches.append((own & other).total())
    return matches


def pair_up(sentences: Sequence[str], toward: Sequence[str] | None) -> list[tuple[str, str]]:
    """Each sentence with the English that it is biased toward, which is empty for no bias."""
    if isinstance(sentences, str) or isinstance(toward, str):
        raise InputError("give a list of sentences, not one string")
    if toward is not None and len(toward) != len(sentences):
        raise InputError(f"there are {len(sentences):,} sentences but {len(toward):,} to bias them toward")
    return list(zip(sentences, [""] * len(sentences) if toward is None else toward, strict=True))
