"""Translations whose English has a word replaced by its mirror image: left by right, or row by column.

Such words stand in the same contexts, so the entailment network hardly tells them apart, even in English.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

from cnrc_sts.features.comparer.examples import Example, sound
from experiments.comparer.corpora import Translation
from experiments.comparer.near_misses import Source

# Model-written.
_MIRRORS = """left/right up/down above/below top/bottom north/south east/west northern/southern
eastern/western row/column rows/columns horizontal/vertical horizontally/vertically width/height undo/redo
mute/unmute pin/unpin push/pull download/upload import/export incoming/outgoing online/offline
ascending/descending next/previous copy/paste/cut monday/tuesday/wednesday/thursday/friday/saturday/sunday
red/green/blue/yellow"""
# These have other senses too, whose replacement is plain nonsense and so teaches nothing.
_SIDE = (
    r"\b(?:(?:turn|align|move|swipe|scroll|shift|rotate|top|bottom|upper|lower|far|to|from)[ -]"
    r"|(?:to|on|from|at) (?:the|your|my) ){0}\b(?! (?:to|of way|now|away|time|place|thing))"
    r"|\b{0}[ -](?:hand|side|arm|leg|eye|ear|foot|knee|shoulder|arrow|click|margin|edge|mouse|panel|lane)"
)
_WAY = r"\b(?:move|scroll|swipe|page|go|went|going|look|arrow|round|shift)\w* (?:\w+ )?{0}\b"
_FRAMES = {"left": _SIDE, "right": _SIDE, "up": _WAY, "down": _WAY}
_SHARE_OF_SIDES = 0.3  # Left and right are the hardest, and they matter in every kind of text.
_LONGEST = 90  # Characters of English.


def mirror_words(translations: Iterable[Translation]) -> Source:
    groups = [entry.split("/") for entry in _MIRRORS.split()]
    any_word = re.compile(rf"(?i)\b(?:{'|'.join(word for group in groups for word in group)})\b")
    holders: dict[str, list[tuple[str, str, int, int]]] = defaultdict(list)
    for foreign, english in translations:
        found = list(any_word.finditer(english)) if len(english) <= _LONGEST else []
        for match in found:
            word = match[0].lower()
            is_meant = word not in _FRAMES or re.search(_FRAMES[word].format(word), english.lower())
            if is_meant and sum(each[0].lower() == word for each in found) == 1:
                holders[word].append((foreign, english, *match.span()))

    def draw(chance: random.Random) -> list[Example]:
        word, new = chance.sample(
            groups[0] if chance.random() < _SHARE_OF_SIDES else chance.choice(groups), 2
        )
        foreign, english, start, end = chance.choice(holders[word])
        changed = english[:start] + (new.title() if english[start].isupper() else new) + english[end:]
        highest = min(2.2 + 0.2 * english.count(" "), 3.5)
        wrong = Example(foreign, changed, (highest - 1, highest), 1.0, None, [(start, start + len(new))])
        return [sound(foreign, english), wrong]

    return draw
