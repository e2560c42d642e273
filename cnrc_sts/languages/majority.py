"""The two languages of most pairs of a file."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.languages.codes import COMMON, ENGLISH, Language, language_of
from cnrc_sts.languages.expectation import LanguagePair, english_last
from cnrc_sts.languages.identification import identifier
from cnrc_sts.languages.tokens import CODE
from cnrc_sts.text.preparation import prepare

_READ = 200  # Characters of a text.
_CANDIDATES = 6
# In log odds: the most that one pair can count against two languages, so that a long one is only one vote;
_FULL_VOTE = 30.0
# and what a language that is not a usual one must lead by, since a word or two could be of many.
_UNUSUAL = 10.0
_WITHOUT_ENGLISH = 5.0  # Likewise for two languages of which neither is English.
_UNCOMMON = 8.0  # And for a language that few corpora are in.
_CLEAR_SHARE, _REAL_SHARE = 0.5, 0.1


def languages_of_most(pairs: Sequence[tuple[str, str]], usual: LanguagePair) -> LanguagePair | None:
    """With English last. Copies and pairs without letters have no say, and None means that no pair had."""
    prose = ([_prose(text) for text in pair] for pair in dict.fromkeys(pairs))
    voters = [pair for pair in prose if all(pair) and pair[0].lower() != pair[1].lower()]
    if not voters:
        return None
    known = sorted({*usual, *(name for name in identifier().nb_classes if language_of(name) == name)})
    fits = np.array([[_fits(text, known) for text in pair] for pair in voters])  # By pair, side and language.
    likeliest = np.argsort(-np.exp(fits).sum(axis=(0, 1)), kind="stable")[:_CANDIDATES]
    candidates = list(dict.fromkeys([*map(known.index, usual), *likeliest.tolist()]))

    def votes(one: int, other: int) -> NDArray[np.float64]:
        either = np.maximum(fits[:, 0, one] + fits[:, 1, other], fits[:, 0, other] + fits[:, 1, one])
        return np.asarray(np.maximum(either, -_FULL_VOTE))

    def support(languages: tuple[int, int]) -> float:
        names = {known[at] for at in languages}
        doubt = _UNUSUAL * len(names - {*usual}) + _WITHOUT_ENGLISH * (ENGLISH not in names)
        doubt += _UNCOMMON * len(names - {*usual, *COMMON})
        return float(votes(*languages).sum()) - doubt

    two = max(((one, other) for one in candidates for other in candidates if one < other), key=support)
    alone = max(((one, one) for one in candidates), key=support)
    # Pairs in one language are the commonest noise. They decide only where next to no pair is a translation.
    lead = votes(*alone) - votes(*two)
    is_alone = np.mean(lead > _UNUSUAL) > _CLEAR_SHARE and np.mean(lead < -_UNUSUAL) < _REAL_SHARE
    first, second = alone if is_alone else two
    return english_last((known[first], known[second]))


def _prose(text: str) -> str:
    """Its words, without markup, codes and addresses."""
    prepared = prepare(text[: 5 * _READ])
    words = [] if prepared.is_markup_alone else CODE.sub("", prepared.text).split()
    prose = " ".join(word for word in words if any(map(str.isalpha, word)))[:_READ]
    return prose.lower() if prose.isupper() else prose


def _fits(text: str, languages: Sequence[Language]) -> NDArray[np.float64]:
    """The log odds of each language against the likeliest."""
    scores = dict(reversed(identifier().rank(f" {text} ")))  # A language with two scripts is ranked twice.
    fits = np.array([scores.get(language, -np.inf) for language in languages], float)
    return np.asarray(fits - fits.max())
