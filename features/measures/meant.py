"""MEANT and XMEANT, and the 12 features of Lo et al.'s Table 1.

The two are one computation: between English words `mapped_similarity` is the plain cosine.
Precision is over the foreign side, or its translation, and recall over the English side.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from cnrc_sts.features.analysis import Pair, Sentence, once
from cnrc_sts.features.analysis.mapping import likeliest_english, mapped_similarity
from cnrc_sts.features.analysis.matching import harmonic_mean, one_to_one, phrase_similarity
from cnrc_sts.features.registry import Feature, register
from cnrc_sts.features.roles.frames import ROLES, Frame
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.en.grammar import EnglishGrammar
from cnrc_sts.languages.word_weights import over_passages, shipped_word_weights
from cnrc_sts.networks.pooling import Floats


class Parse(NamedTuple):
    """One side, as MEANT sees it."""

    forms: Sequence[str]
    weights: Floats
    frames: Sequence[
        dict[str, list[slice]]
    ]  # The words of each role's fillers; the predicate fills `action`.
    coverage: Sequence[float]  # The share of the tokens that each frame covers.
    omits_subjects: bool


@once
def _english_idf(sentence: Sentence) -> Floats:
    return over_passages(shipped_word_weights(ENGLISH).of(likeliest_english(sentence)))


def parse_of(sentence: Sentence) -> Parse:
    def words(start: int, end: int) -> slice:
        return slice(bisect_left(sentence.words, start), bisect_left(sentence.words, end))

    frames, coverage = [], []
    for frame in sentence.frames:
        fillers = defaultdict(list)
        for role, start, end in _spans(frame):
            if (span := words(start, end)).stop > span.start:
                fillers[role].append(span)
        if "action" in fillers:
            frames.append(dict(fillers))
            covered = {token for _, start, end in _spans(frame) for token in range(start, end)}
            coverage.append(len(covered) / len(sentence.tokens))
    grammar = sentence.original_pack.grammar
    return Parse(
        sentence.forms, _english_idf(sentence), frames, coverage, bool(grammar and grammar.drops_subjects)
    )


def _spans(frame: Frame) -> list[tuple[str, int, int]]:
    return [("action", frame.predicate, frame.predicate + 1), *frame.fillers]


def meant_features(
    similarity: Floats,
    source: Parse,
    target: Parse,
    role_weights: Mapping[str, float],
    whole: float | None = None,
) -> list[float]:
    """Phrase similarity, MEANT, then precision and recall for each of the five roles.

    Frames match one-to-one by predicate, and then fillers by role. With s_ij the summed similarity and
    n_ij the count of role j's fillers in frame i, w_j the role's weight and v_i the frame's coverage:

        q_i = sum_j w_j s_ij / sum_j w_j n_ij
        P = sum_i v_i q_i / sum_i v_i over the source's frames, and R over the target's
        MEANT = 2PR / (P + R)
        precision_j = sum_i s_ij / sum_i n_ij over the source's frames, and recall_j over the target's

    A role that neither side has scores the phrase similarity, as does everything if a side has no frame:
    so two verbless headlines score 1 only when their words agree. A role that only one side has scores 0.
    `whole` is the phrase similarity, if it is known already.
    """
    if whole is None:
        whole = phrase_similarity(similarity, source.weights, target.weights)
    if not source.frames or not target.frames:
        return [whole] * (2 + 2 * len(ROLES))

    def matched_total(rows: list[slice], columns: list[slice]) -> float:
        scores = [
            [phrase_similarity(similarity[r, c], source.weights[r], target.weights[c]) for c in columns]
            for r in rows
        ]
        return sum(scores[r][c] for r, c in one_to_one(np.array(scores)))

    sides = source, target
    counts = [
        [Counter({role: len(spans) for role, spans in frame.items()}) for frame in s.frames] for s in sides
    ]
    sums: list[list[dict[str, float]]] = [[{} for _ in side.frames] for side in sides]
    predicates = [[frame["action"][0].start for frame in side.frames] for side in sides]
    for i, j in one_to_one(similarity[np.ix_(*predicates)] + _nearness(source, target)):
        first, second = source.frames[i], target.frames[j]
        sums[0][i] = sums[1][j] = {
            role: matched_total(first[role], second[role]) for role in first if role in second
        }
        if source.omits_subjects:
            counts[1][j] -= _understood_subjects(second, target, first)
        if target.omits_subjects:
            counts[0][i] -= _understood_subjects(first, source, second)

    def weighted(values: Mapping[str, float]) -> float:
        return sum(role_weights[role] * value for role, value in values.items())

    precision, recall = (
        float(
            np.average(
                [weighted(s) / weighted(n) for s, n in zip(own_sums, own_counts, strict=True)],
                weights=side.coverage,
            )
        )
        for side, own_sums, own_counts in zip(sides, sums, counts, strict=True)
    )
    features = [whole, harmonic_mean(precision, recall)]
    for role in ROLES:
        total = sum(frame.get(role, 0.0) for frame in sums[0])
        fillers = [sum(frame[role] for frame in side) for side in counts]
        features += [total / max(count, 1) if any(fillers) else whole for count in fillers]
    return features


def _nearness(source: Parse, target: Parse) -> Floats:
    """A nudge too small to do more than pair a repeated verb's frames in their order."""
    places = [np.linspace(0, 1, len(side.frames), dtype=np.float32) for side in (source, target)]
    return np.asarray(-1e-4 * np.abs(np.subtract.outer(*places)), np.float32)


def _understood_subjects(
    frame: dict[str, list[slice]], side: Parse, foreign: dict[str, list[slice]]
) -> Counter[str]:
    """The fillers of `frame` that its foreign match may leave unsaid: the agent, or a subject pronoun."""
    return Counter(
        role
        for role, spans in frame.items()
        for span in spans
        if role not in foreign
        and (
            role == "agent"
            or (
                span.stop <= frame["action"][0].start
                and " ".join(side.forms[span]) in EnglishGrammar.subject_pronouns
            )
        )
    )


@once
def _table_1(pair: Pair) -> list[float]:
    parses = parse_of(pair.source), parse_of(pair.target)
    return meant_features(mapped_similarity(pair), *parses, pair.resources.roles.role_weights, _phrase(pair))


@once
def _phrase(pair: Pair) -> float:
    return phrase_similarity(mapped_similarity(pair), _english_idf(pair.source), _english_idf(pair.target))


def register_table_1(
    group: str,
    prefix: str,
    meant: str,
    needs: tuple[str, ...],
    view: Callable[[Sequence[Pair]], Sequence[Pair]],
) -> None:
    """Register the 12 features, in the paper's order, of the pairs as `view` presents them."""

    def column(index: int, pairs: Sequence[Pair]) -> list[float]:
        return [_table_1(pair)[index] if index else _phrase(pair) for pair in view(pairs)]

    rows: list[tuple[str, tuple[str, ...], str]] = [
        ("phrase", (), "Idf-weighted one-to-one matching of the words' static vectors."),
        (meant, (), "How well the semantic frames match."),
    ]
    for role in ROLES:
        groups = f"{prefix}roles", f"{prefix}{role}"
        rows.append((f"{role}_precision", groups, f"How much of the source's {role} is matched."))
        rows.append((f"{role}_recall", groups, f"How much of the target's {role} is matched."))
    for index, (name, own_groups, description) in enumerate(rows):
        kinds = ("word_weights", "vectors", *needs, *(("roles",) if index else ()))
        register(
            Feature(prefix + name, (group, *own_groups), kinds, description, partial(column, index), __name__)
        )


register_table_1("emap", "", "xmeant", ("lexicon",), lambda pairs: pairs)
