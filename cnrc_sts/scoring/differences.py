"""A finding as the separate differences that it holds: which words stand against which."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.comparison import wrong_words
from cnrc_sts.features.analysis.matching import one_to_one
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.text.message import Severity
from cnrc_sts.text.preparation import Prepared, Span

ALIGNED = 0.55  # The least similarity of two words that are shown as aligned.

_MOST_PHRASES = 4  # On a side. A finding with more is about the text as a whole.
_DIVISIBLE = ("meaning", "number", "name")

Phrase = list[int]  # Words of one side.


class Difference(TypedDict):
    """One thing that a finding points at: its `words` and their `spans` on each side, and any `note`.

    One that is about the texts as a whole has no words.
    """

    flag: str
    severity: Severity
    note: str
    words: list[list[str]]
    spans: list[list[list[int]]]


def undivided(finding: Finding, texts: Sequence[Prepared]) -> Difference:
    """A finding as one difference between the two texts."""
    if _is_about_the_whole(finding, texts):
        finding = finding._replace(first=(), second=())
    return _difference(finding, texts)


def differences(pair: Pair, findings: Sequence[Finding], similarity: Floats) -> list[Difference]:
    """The findings, divided where several words are replaced. `similarity` has a row for a source word."""
    return [each for finding in findings for each in _divided(pair, finding, findings, similarity)]


def _divided(
    pair: Pair, finding: Finding, findings: Sequence[Finding], similarity: Floats
) -> list[Difference]:
    texts = pair.in_input_order(pair.source.prepared, pair.target.prepared)
    if finding.flag not in _DIVISIBLE:
        return [undivided(finding, texts)]
    sides = pair.source, pair.target
    if is_narrowed := _is_about_the_whole(finding, texts):
        source, target = _phrases_to_blame(pair, [each for each in findings if each != finding], similarity)
    else:
        spans = _spans_of(pair, finding)
        source, target = (_phrases(side, own, finding.flag) for side, own in zip(sides, spans, strict=True))
    fewest = 1 if is_narrowed else 2
    if min(len(source), len(target)) < fewest or max(len(source), len(target)) > _MOST_PHRASES:
        return [undivided(finding, texts)]
    found = []
    for phrases in _matched(source, target, similarity):
        first, second = pair.in_input_order(*map(_spans, sides, phrases))
        found.append(_difference(finding._replace(first=first, second=second), texts))
    return sorted(found, key=lambda each: (not each["spans"][0], each["spans"]))


def _difference(finding: Finding, texts: Sequence[Prepared]) -> Difference:
    return {
        "flag": finding.flag,
        "severity": finding.severity,
        "note": finding.note,
        "words": finding.words(texts),
        "spans": [list(map(list, spans)) for spans in (finding.first, finding.second)],
    }


def _is_about_the_whole(finding: Finding, texts: Sequence[Prepared]) -> bool:
    """Whether `meaning` points at all the prose of two texts, one of which has more than two words."""

    def is_whole(text: Prepared, spans: Sequence[Span]) -> bool:
        start, end = text.origin(0, len(text.text))
        return len(spans) == 1 and spans[0][0] <= start and end <= spans[0][1]

    if finding.flag != "meaning" or max(text.text.count(" ") for text in texts) < 2:
        return False
    return all(map(is_whole, texts, (finding.first, finding.second)))


def _phrases(side: Sentence, spans: Sequence[Span], flag: str) -> list[Phrase]:
    """The words of each span. Those of `meaning` are also cut before every content word but the first."""
    phrases = []
    for span in spans:
        phrase: Phrase = []
        for word in side.words_within([span]):
            if flag == "meaning" and side.is_content[word] and side.is_content[phrase].any():
                phrases.append(phrase)
                phrase = []
            phrase.append(word)
        if phrase:
            phrases.append(phrase)
    return phrases


def _spans_of(pair: Pair, finding: Finding) -> tuple[Sequence[Span], Sequence[Span]]:
    return pair.in_input_order(finding.first, finding.second)  # Exchanging them twice undoes it.


def _phrases_to_blame(
    pair: Pair, explained: Sequence[Finding], similarity: Floats
) -> tuple[list[Phrase], list[Phrase]]:
    """Each side's content words that the other does not say, if the texts share some content."""
    doubts = wrong_words(pair) if "comparer" in pair.resources.recorded else None
    sides = []
    for number, (axis, side) in enumerate(pair.sides):
        is_wrong = similarity.max(axis=axis) < ALIGNED
        if doubts is not None:
            is_wrong |= doubts[number] >= 0
        if not (side.is_content & ~is_wrong).any():
            return [], []
        is_wrong[side.words_within(span for each in explained for span in _spans_of(pair, each)[number])] = (
            False
        )
        sides.append([[word] for word in np.flatnonzero(side.is_content & is_wrong).tolist()])
    return sides[0], sides[1]


def _matched(source: list[Phrase], target: list[Phrase], similarity: Floats) -> list[tuple[Phrase, Phrase]]:
    """Each phrase with the likest of the other side. One that has none joins a neighbour, or the rest."""
    likeness = np.array([[similarity[np.ix_(one, other)].max() for other in target] for one in source])
    pairs = [(list(source[i]), list(target[j])) for i, j in one_to_one(likeness)]
    rest: tuple[Phrase, Phrase] = ([], [])
    for number, phrases in enumerate((source, target)):
        matched = [each[number] for each in pairs]
        for phrase in [phrase for phrase in phrases if phrase not in matched]:
            neighbours = (each for each in matched if phrase[0] - 1 in each or phrase[-1] + 1 in each)
            next(neighbours, rest[number]).extend(phrase)
    return [*pairs, rest] if any(rest) else pairs


def _spans(side: Sentence, phrase: Phrase) -> list[Span]:
    """A run of words is one span, with the signs that stand between them."""
    tokens = {side.words[word] for word in phrase}
    for word in phrase:
        if word + 1 in phrase:
            tokens.update(range(side.words[word], side.words[word + 1]))
    return side.spans(tokens)
