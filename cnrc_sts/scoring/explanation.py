"""What lies behind a score, as plain data. Everything with two sides is in the input's order."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import TypedDict

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.english import translations_of
from cnrc_sts.features.analysis.links import with_links, word_similarity
from cnrc_sts.features.analysis.mapping import mapped_similarity
from cnrc_sts.features.analysis.matching import one_to_one
from cnrc_sts.features.analysis.static_matches import static_matches
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.registry import all_features
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.networks.pooling import Floats
from cnrc_sts.scoring.differences import ALIGNED, Difference, differences, undivided
from cnrc_sts.scoring.influences import Influence, influences
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.nonlinear import AnyLayer
from cnrc_sts.scoring.reasons import reasons
from cnrc_sts.scoring.result import Figures, Result
from cnrc_sts.text.message import Severity
from cnrc_sts.text.preparation import Prepared

# The SemEval scale, from 0 up.
RUBRIC = (
    "unrelated: the texts are about different things",
    "same topic, but they say different things",
    "not equivalent, though they have some details in common",
    "roughly equivalent: something important differs or is missing",
    "mostly equivalent: only minor details differ",
    "equivalent: they mean the same",
)
_FLAGGED = "alike in most respects, but something differs"

_ALSO_ALIGNED = 0.8  # The least similarity of a word to a best match that already has a partner.


class Contribution(TypedDict):
    """A feature's value, and the points that it adds to the linear score."""

    name: str
    value: float
    contribution: float
    description: str


class FlaggedWords(TypedDict):
    """A flag's `name`, with the words that it points at and their spans, on each side."""

    name: str
    severity: Severity
    words: list[list[str]]
    spans: list[list[list[int]]]


class Link(TypedDict):
    """Two words that are aligned, or a placeholder or tag and its counterpart."""

    words: list[str]
    spans: list[list[int]]
    similarity: float


class Side(TypedDict):
    """One text, with its English if a translation was used, and the roles of each of its verbs."""

    text: str
    language: str
    translation: str | None
    unaligned: list[str]
    lone_spans: list[list[int]]  # Of the content words that are neither aligned nor flagged.
    mark_spans: list[list[int]]  # Of its placeholders, tags and the like.
    frames: list[dict[str, list[str]]]


class Outline(TypedDict):
    """The part of an explanation that shows the texts and what was found in them."""

    meaning: str
    reasons: list[str]
    flags: list[FlaggedWords]
    differences: list[Difference]
    aligned: list[Link]
    nearest: list[Link]  # Words with no partner that are each other's likest.
    sides: list[Side]


class Explanation(Figures, Outline):
    """What `Model.explain` gives. `baseline` and the features' contributions add up to `linear_score`."""

    baseline: float
    linear_score: float
    features: list[Contribution]
    influences: list[Influence]


def outline(prepared: Sequence[Prepared], result: Result) -> Outline:
    """What a result shows of its two texts by itself, with no network run. No word is aligned."""
    found = [undivided(finding, prepared) for finding in result.findings]
    return {
        "meaning": _meaning(result) if result.has_score else "",
        "reasons": reasons(result, found, ([], [])) if found else [],
        "flags": [_flagged_words(finding, prepared) for finding in result.findings],
        "differences": found,
        "aligned": [],
        "nearest": [],
        "sides": [
            Side(
                text=text.original,
                language=language,
                translation=None,
                unaligned=[],
                lone_spans=[],
                mark_spans=_mark_spans(text),
                frames=[],
            )
            for text, language in zip(prepared, result.languages or ("", ""), strict=True)
        ],
    }


def describe(
    pair: Pair, result: Result, features: Sequence[str], values: Array, layer: AnyLayer, with_frames: bool
) -> Explanation:
    """The explanation of a pair's result, which `layer` made from these `values` of the `features`."""
    prepared = pair.in_input_order(pair.source.prepared, pair.target.prepared)
    if pair.is_empty:
        return {
            **result.figures(),
            **outline(prepared, result),
            "meaning": "a side is empty",
            "baseline": layer.baseline,
            "linear_score": 0.0,
            "features": [],
            "influences": [],
        }
    similarity = _similarity(pair)
    found = differences(pair, result.findings, similarity)
    flagged = _differing_words(pair, found)
    # Opposites are close as vectors, so two words that are flagged are not shown as partners.
    links = [link for link in _links(similarity) if link[0] not in flagged[0] or link[1] not in flagged[1]]
    aligned = {source for source, _, _ in links}, {target for _, target, _ in links}
    lone = _lone(pair.source, aligned[0] | flagged[0]), _lone(pair.target, aligned[1] | flagged[1])
    english = next(iter(translations_of(pair)), None)
    has_frames = with_frames and pair.has("roles")
    sides = (
        _side(pair.source, aligned[0], lone[0], english.source if english else None, has_frames),
        _side(pair.target, aligned[1], lone[1], english.target if english else None, has_frames),
    )
    lone_words = pair.in_input_order(_texts_of(pair.source, lone[0]), _texts_of(pair.target, lone[1]))
    points = layer.contributions(values).tolist()
    return {
        **result.figures(),
        "meaning": _meaning(result),
        "reasons": reasons(result, found, lone_words),
        "baseline": layer.baseline,
        "linear_score": float(layer.linear(values[None])[0]),
        "features": [
            Contribution(
                name=name, value=value, contribution=part, description=all_features()[name].description
            )
            for name, value, part in zip(features, values.tolist(), points, strict=True)
        ],
        "influences": influences(features, points, result.score - float(layer(values[None])[0])),
        "flags": [_flagged_words(finding, prepared) for finding in result.findings],
        "differences": found,
        "aligned": sorted(
            [*(_link(pair, *link) for link in links), *_kept_marks(pair, result)],
            key=lambda link: link["spans"],
        ),
        "nearest": sorted(
            (_link(pair, *link) for link in _nearest(similarity, *lone)), key=lambda link: link["spans"]
        ),
        "sides": list(pair.in_input_order(*sides)),
    }


def _meaning(result: Result) -> str:
    return _FLAGGED if result.findings and result.score >= 2.5 else RUBRIC[int(result.score + 0.5)]


def _differing_words(pair: Pair, found: Sequence[Difference]) -> tuple[set[int], set[int]]:
    """Those of the source, and those of the target."""
    first, second = (
        set(side.words_within((start, end) for each in found for start, end in each["spans"][number]))
        for number, side in enumerate(pair.in_input_order(pair.source, pair.target))
    )
    return pair.in_input_order(first, second)  # Exchanging them twice undoes it.


def _lone(side: Sentence, accounted_for: set[int]) -> list[int]:
    """The other content words, the weightiest first."""
    lone = [word for word in range(len(side.words)) if word not in accounted_for and side.is_content[word]]
    return sorted(lone, key=lambda word: -side.weights[word])


def _texts_of(side: Sentence, words: Sequence[int]) -> list[str]:
    return list(dict.fromkeys(side.tokens[side.words[word]].text for word in words))


def _similarity(pair: Pair) -> Floats:
    """Source words by target words, by the static vectors if the model used those alone."""
    is_static = (
        mapped_similarity in pair.memo or static_matches in pair.memo
    ) and word_similarity not in pair.memo
    return with_links(mapped_similarity(pair), pair) if is_static else word_similarity(pair)


def _links(similarity: Floats) -> list[tuple[int, int, float]]:
    """(source word, target word, similarity) of the words that answer to each other."""
    links = {(row, column) for row, column in one_to_one(similarity) if similarity[row, column] >= ALIGNED}
    rows, columns = {row for row, _ in links}, {column for _, column in links}
    unmatched = [(row, int(np.argmax(similarity[row]))) for row in range(len(similarity)) if row not in rows]
    unmatched += [
        (int(np.argmax(each)), column) for column, each in enumerate(similarity.T) if column not in columns
    ]
    links |= {link for link in unmatched if similarity[link] >= _ALSO_ALIGNED}
    return [(row, column, round(float(similarity[row, column]), 3)) for row, column in links]


def _nearest(similarity: Floats, rows: list[int], columns: list[int]) -> list[tuple[int, int, float]]:
    """Of some source and target words, those that are likest to each other in the whole pair."""
    best = ((row, int(np.argmax(similarity[row]))) for row in rows)
    return [
        (row, column, round(float(similarity[row, column]), 3))
        for row, column in best
        if column in columns and np.argmax(similarity[:, column]) == row
    ]


def _kept_marks(pair: Pair, result: Result) -> Iterator[Link]:
    """The placeholders and tags that both texts have. One that encloses words, or is flagged, is left out."""
    first, second = pair.in_input_order(pair.source, pair.target)
    flagged = [finding for finding in result.findings if finding.flag == "placeholder"]
    waiting: dict[str, deque[list[int]]] = defaultdict(deque)
    for mark in second.prepared.marks:
        span = mark.start, mark.end
        if not second.words_within([span]) and not any(span in finding.second for finding in flagged):
            waiting[mark.key].append(list(span))
    for mark in first.prepared.marks:
        if waiting[mark.key] and not any((mark.start, mark.end) in finding.first for finding in flagged):
            start, end = waiting[mark.key].popleft()
            words = [first.prepared.original[mark.start : mark.end], second.prepared.original[start:end]]
            yield {"words": words, "spans": [[mark.start, mark.end], [start, end]], "similarity": 1.0}


def _link(pair: Pair, source: int, target: int, similarity: float) -> Link:
    sides = pair.in_input_order(
        (pair.source, pair.source.words[source]), (pair.target, pair.target.words[target])
    )
    return {
        "words": [side.tokens[token].text for side, token in sides],
        "spans": [list(side.spans([token])[0]) for side, token in sides],
        "similarity": similarity,
    }


def _flagged_words(finding: Finding, texts: Sequence[Prepared]) -> FlaggedWords:
    return {
        "name": finding.flag,
        "severity": finding.severity,
        "words": finding.words(texts),
        "spans": [list(map(list, spans)) for spans in (finding.first, finding.second)],
    }


def _mark_spans(text: Prepared) -> list[list[int]]:
    return sorted([mark.start, mark.end] for mark in text.marks)


def _side(
    side: Sentence, aligned: set[int], lone: Sequence[int], english: Sentence | None, has_frames: bool
) -> Side:
    frames = []
    for frame in side.frames if has_frames else []:
        roles = {"action": [side.tokens[frame.predicate].text]}
        for role, start, end in frame.fillers:
            roles.setdefault(role, []).append(side.text[side.tokens[start].start : side.tokens[end - 1].end])
        frames.append(roles)
    return {
        "text": side.prepared.original,
        "language": side.language,
        "translation": english.text if english and side.language != ENGLISH else None,
        "unaligned": [
            side.tokens[token].text for word, token in enumerate(side.words) if word not in aligned
        ],
        "lone_spans": [list(side.spans([side.words[word]])[0]) for word in sorted(lone)],
        "mark_spans": _mark_spans(side.prepared),
        "frames": frames,
    }
