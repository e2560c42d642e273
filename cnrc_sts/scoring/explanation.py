"""What lies behind a score, as plain data. Everything with two sides is in the input's order."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.analysis.english import translations_of
from cnrc_sts.features.analysis.links import with_links, word_similarity
from cnrc_sts.features.analysis.mapping import mapped_similarity
from cnrc_sts.features.analysis.matching import one_to_one
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.registry import all_features
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.scoring.layer import Array
from cnrc_sts.scoring.nonlinear import AnyLayer
from cnrc_sts.scoring.reasons import reasons
from cnrc_sts.scoring.result import Figures, Result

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

_ALIGNED = 0.55  # The least similarity of two words that are shown as aligned.
_ALSO_ALIGNED = 0.8  # And of a word whose best match already has a partner.


class Contribution(TypedDict):
    """A feature's value, and the points that it adds to the linear score."""

    name: str
    value: float
    contribution: float
    description: str


class FlaggedWords(TypedDict):
    """A flag's `name`, with the words that it points at and their spans, on each side."""

    name: str
    words: list[list[str]]
    spans: list[list[list[int]]]


class Link(TypedDict):
    """Two words that are aligned."""

    words: list[str]
    spans: list[list[int]]
    similarity: float


class Side(TypedDict):
    """One text, with its English if a translation was used, and the roles of each of its verbs."""

    text: str
    language: str
    translation: str | None
    unaligned: list[str]
    frames: list[dict[str, list[str]]]


class Explanation(Figures):
    """What `Model.explain` gives. `baseline` and the features' contributions add up to `linear_score`."""

    meaning: str
    reasons: list[str]
    baseline: float
    linear_score: float
    features: list[Contribution]
    flags: list[FlaggedWords]
    aligned: list[Link]
    sides: list[Side]


def describe(
    pair: Pair, result: Result, features: Sequence[str], values: Array, layer: AnyLayer, with_frames: bool
) -> Explanation:
    """The explanation of a pair's result, which `layer` made from these `values` of the `features`."""
    spans = [pair.in_input_order(finding.first, finding.second) for finding in result.findings]
    flagged = [
        set(side.words_within(span for each in spans for span in each[number]))
        for number, side in enumerate((pair.source, pair.target))
    ]
    # Opposites are close as vectors, so two words that are flagged are not shown as partners.
    links = [] if pair.is_empty else _links(pair)
    links = [link for link in links if link[0] not in flagged[0] or link[1] not in flagged[1]]
    aligned = {source for source, _, _ in links}, {target for _, target, _ in links}
    english = next(iter(translations_of(pair)), None)
    has_frames = with_frames and not pair.is_empty and pair.has("roles")
    sides = (
        _side(pair.source, aligned[0], english.source if english else None, has_frames),
        _side(pair.target, aligned[1], english.target if english else None, has_frames),
    )
    contributions = zip(features, values.tolist(), layer.contributions(values).tolist(), strict=True)
    flags = [_flagged_words(pair, finding) for finding in result.findings]
    lone = (
        _lone_words(pair.source, aligned[0] | flagged[0]),
        _lone_words(pair.target, aligned[1] | flagged[1]),
    )
    return {
        **result.figures(),
        "meaning": "a side is empty" if pair.is_empty else _meaning(result),
        "reasons": reasons(
            result.score,
            {flag["name"]: flag["words"] for flag in flags},
            ([], []) if pair.is_empty else pair.in_input_order(*lone),
        ),
        "baseline": layer.baseline,
        "linear_score": 0.0 if pair.is_empty else float(layer.linear(values[None])[0]),
        "features": [
            {
                "name": name,
                "value": value,
                "contribution": part,
                "description": all_features()[name].description,
            }
            for name, value, part in contributions
            if not pair.is_empty
        ],
        "flags": flags,
        "aligned": [
            _link(pair, *link) for link in sorted(links, key=lambda link: pair.in_input_order(*link[:2]))
        ],
        "sides": list(pair.in_input_order(*sides)),
    }


def _meaning(result: Result) -> str:
    return _FLAGGED if result.findings and result.score >= 2.5 else RUBRIC[int(result.score + 0.5)]


def _lone_words(side: Sentence, accounted_for: set[int]) -> list[str]:
    lone = [word for word in range(len(side.words)) if word not in accounted_for and side.is_content[word]]
    lone.sort(key=lambda word: -side.weights[word])
    return list(dict.fromkeys(side.tokens[side.words[word]].text for word in lone))


def _links(pair: Pair) -> list[tuple[int, int, float]]:
    """(source word, target word, similarity), by the static vectors if the model used those alone."""
    is_static = mapped_similarity in pair.memo and word_similarity not in pair.memo
    similarity = with_links(mapped_similarity(pair), pair) if is_static else word_similarity(pair)
    links = {(row, column) for row, column in one_to_one(similarity) if similarity[row, column] >= _ALIGNED}
    rows, columns = {row for row, _ in links}, {column for _, column in links}
    unmatched = [(row, int(np.argmax(similarity[row]))) for row in range(len(similarity)) if row not in rows]
    unmatched += [
        (int(np.argmax(each)), column) for column, each in enumerate(similarity.T) if column not in columns
    ]
    links |= {link for link in unmatched if similarity[link] >= _ALSO_ALIGNED}
    return [(row, column, round(float(similarity[row, column]), 3)) for row, column in links]


def _link(pair: Pair, source: int, target: int, similarity: float) -> Link:
    sides = pair.in_input_order(
        (pair.source, pair.source.words[source]), (pair.target, pair.target.words[target])
    )
    return {
        "words": [side.tokens[token].text for side, token in sides],
        "spans": [list(side.spans([token])[0]) for side, token in sides],
        "similarity": similarity,
    }


def _flagged_words(pair: Pair, finding: Finding) -> FlaggedWords:
    return {
        "name": finding.flag,
        "words": finding.words(pair.in_input_order(pair.source.prepared, pair.target.prepared)),
        "spans": [list(map(list, spans)) for spans in (finding.first, finding.second)],
    }


def _side(side: Sentence, aligned: set[int], english: Sentence | None, has_frames: bool) -> Side:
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
        "frames": frames,
    }
