"""`placeholder`, where two have changed places: from {old} to {new}, de {new} à {old}."""

import re
from itertools import pairwise

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.tokens import word_set
from cnrc_sts.text.marks import Mark

# Languages whose prepositions come in the English order. Others move their placeholders freely.
_PREPOSITIONAL = word_set(
    "af ar be bg bs ca cs da de el es fr gl he hr id is it mk ms nl nn no pl pt ro ru sk sl sq sr sv uk vi"
)
_ENGLISH_LINK = re.compile(r"(?:\w{1,30} ){0,3}(?:to|into|of)")
_LINK = re.compile(r"(?:\w{1,30} ){0,3}\w{1,4}")  # It ends with a preposition.
_SHORT_LAST_WORD = re.compile(r"(?<!\w)\w{1,3}$")
_AROUND = " \xa0\"'«»“”„‘’"
_MOST, _FURTHEST = 20, 50  # Placeholders, and characters between two.


def locate(pair: Pair) -> Finding | None:
    """Both sides join the same two by a preposition, but the other way round."""
    foreign, english = pair.source, pair.target
    if (
        english.language != ENGLISH
        or foreign.language not in _PREPOSITIONAL
        or not english.prepared.marks[1:]
    ):
        return None
    ours = {(first.key, second.key): (first, second) for first, second in _joined(foreign, _LINK)}
    for first, second in _joined(english, _ENGLISH_LINK):
        if not (marks := ours.get((second.key, first.key))):
            continue
        # "To {b} from {a}" is sound, so a preposition may open the pair only where "from" does.
        is_from = _text_before(first, english).lower().endswith("from")
        if is_from or not _SHORT_LAST_WORD.search(_text_before(marks[0], foreign)):
            spans = ([(mark.start, mark.end) for mark in each] for each in (marks, (first, second)))
            return Finding(
                "placeholder", *pair.in_input_order(*spans), note="they seem to have changed places"
            )
    return None


def _joined(side: Sentence, link: re.Pattern[str]) -> list[tuple[Mark, Mark]]:
    marks = sorted(
        (each for each in side.prepared.marks if each.kind == "placeholder"), key=lambda mark: mark.start
    )
    keys = [mark.key for mark in marks]
    return [
        (first, second)
        for first, second in pairwise(marks[:_MOST])
        if second.start - first.end < _FURTHEST
        and link.fullmatch(side.prepared.original[first.end : second.start].strip(_AROUND))
        and keys.count(first.key) == keys.count(second.key) == 1
    ]


def _text_before(mark: Mark, side: Sentence) -> str:
    return side.prepared.original[max(mark.start - _FURTHEST, 0) : mark.start].rstrip(_AROUND)
