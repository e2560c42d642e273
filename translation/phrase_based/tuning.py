"""Tuning the feature weights for BLEU with batch MIRA on n-best lists (Cherry and Foster, 2012)."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU

from cnrc_sts.base.progress import track
from cnrc_sts.translation.phrase_based.extraction import DISCONTINUOUS, MONOTONE, SWAP
from cnrc_sts.translation.phrase_based.quantising import STEP
from cnrc_sts.translation.phrase_based.search import LANGUAGE_COST, MERGED_INTO, OPTION, Lattice
from cnrc_sts.translation.phrase_based.surface import Piece, spell_billions, write_out
from cnrc_sts.translation.phrase_based.tables import FEATURES
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator, Problem
from cnrc_sts.translation.sentences import Segment, split_words

_PATHS = 150  # Derivations read from each search; many give the same words.
_EPOCHS = 15
_MAX_STEP = 0.01
_DECAY = 0.999
_SCALE = 0.1  # MIRA's margin is in BLEU points, which suits weights of about this size.

Floats = NDArray[np.float64]


class Candidates:
    """The translations of one sentence that the searches have found so far."""

    def __init__(self, problem: Problem, reference: str) -> None:
        self.problem = problem
        self.features = np.empty((0, len(FEATURES)))
        self.statistics = np.empty((0, 10))  # Matches and totals of 1- to 4-grams, length, reference length.
        self._bleu = BLEU(lowercase=True, force=True, references=[[reference]])
        self._seen: dict[str, list[int]] = {}

    def add(self, translator: PhraseBasedTranslator, lattice: Lattice) -> list[int]:
        """Add the lattice's best derivation of each wording. Returns the statistics of the very best."""
        pieces: dict[int, list[Piece]] = {}
        found: dict[str, tuple[list[int], list[Piece]]] = {}
        for path in islice(best_paths(lattice), _PATHS):
            options = lattice.hypotheses[path[::-1], OPTION].tolist()
            for option in set(options) - set(pieces):
                pieces[option] = translator.pieces(self.problem, option)
            words = [piece for option in options for piece in pieces[option]]
            found.setdefault(" ".join(piece.text for piece in words).lower(), (path, words))
        for key, (_, words) in found.items():
            if key not in self._seen:
                score = self._bleu.corpus_score([write_out(words, self.problem.segment, False)], None)
                self._seen[key] = [*score.counts, *score.totals, score.sys_len, score.ref_len]
        features = np.vstack(
            [self.features, *(path_features(self.problem, lattice, p) for p, _ in found.values())]
        )
        statistics = np.vstack([self.statistics, np.array([self._seen[key] for key in found])])
        distinct = np.unique(features.round(4), axis=0, return_index=True)[1]
        self.features, self.statistics = features[distinct], statistics[distinct]
        return self._seen[next(iter(found))]


def best_paths(lattice: Lattice) -> Iterator[list[int]]:
    """Derivations, best first. Each swaps a hypothesis of an earlier one for one that was merged into it."""
    losers = defaultdict(list)
    for index, winner in enumerate(lattice.hypotheses[:, MERGED_INTO].tolist()):
        if winner != index:
            losers[winner].append(index)
    scores = lattice.scores.tolist()
    queue: list[tuple[float, int, list[int]]] = [(0.0, lattice.best, [])]
    while queue:
        loss, swapped, later = heapq.heappop(queue)
        path = later + lattice.path(swapped)
        yield path
        for position in range(len(later) + (loss > 0 or swapped != lattice.best), len(path)):
            winner, later = path[position], path[:position]
            for loser in losers[winner]:
                heapq.heappush(queue, (loss + scores[winner] - scores[loser] + 1e-12, loser, later))


def path_features(problem: Problem, lattice: Lattice, path: list[int]) -> Floats:
    """The FEATURES of a derivation."""
    options, chosen = problem.options, lattice.hypotheses[path[::-1], OPTION]
    starts, length = options.starts[chosen], len(problem.segment.words)
    spans = [
        (0, 0),
        *zip(starts.tolist(), (starts + options.lengths[chosen]).tolist(), strict=True),
        (length, -1),
    ]
    moves = [
        MONOTONE if new[0] == last[1] else SWAP if new[1] == last[0] else DISCONTINUOUS
        for last, new in pairwise(spans)
    ]
    columns = np.array([moves[:-1], np.add(moves[1:], 3)])
    reordering = np.bincount(columns.ravel(), options.orientations[chosen, columns].ravel(), 6)
    jumps = sum(abs(new[0] - last[1]) for last, new in pairwise(spans[:-1]))
    language = STEP * lattice.hypotheses[path, LANGUAGE_COST].sum()
    return np.concatenate([options.features[chosen].sum(axis=0), reordering, [language, -jumps]])


def bleu(statistics: Floats) -> Floats:
    """BLEU = min(1, exp(1 - reference length / length)) * geometric mean of the four precisions, by row."""
    smoothed = statistics + 1e-9
    brevity = np.minimum(0, 1 - smoothed[..., 9] / smoothed[..., 8])
    scores: Floats = np.exp(brevity + np.log(smoothed[..., :4] / smoothed[..., 4:8]).mean(axis=-1))
    return scores


def mira(lists: Sequence[tuple[Floats, Floats]], weights: Floats) -> Floats:
    """Move the weights toward each list's hope and away from its fear; return the best epoch's average.

    Hope has the highest model score plus gain and fear the highest score minus gain. The gain is BLEU of a
    decaying sum of earlier sentences with this one added, times their reference length.
    """
    generator, background = np.random.default_rng(0), np.ones(10)
    total, averages = np.zeros_like(weights), []
    for epoch in range(1, _EPOCHS + 1):
        for index in generator.permutation(len(lists)):
            features, statistics = lists[index]
            scores = features @ weights
            gains = bleu(background + statistics) * (background[9] + statistics[0, 9])
            hope, fear = np.argmax(scores + gains), np.argmax(scores - gains)
            step = features[hope] - features[fear]
            loss = gains[hope] - gains[fear] - step @ weights
            if loss > 0 and step.any():
                weights = weights + min(_MAX_STEP, loss / (step @ step)) * step
            background = _DECAY * background + statistics[np.argmax(scores)]
            total += weights
        averages.append(total / (epoch * len(lists)))
    return max(
        averages, key=lambda each: float(bleu(np.sum([s[np.argmax(f @ each)] for f, s in lists], axis=0)))
    )


def tune(
    translator: PhraseBasedTranslator, pairs: Sequence[tuple[str, str]], rounds: int
) -> tuple[dict[str, float], list[float]]:
    """The weights that translated `pairs` best in `rounds` searches, and each search's BLEU."""
    candidates = [
        Candidates(translator.prepare(Segment(words, True)), reference)
        for sentence, reference in pairs
        if (words := split_words(spell_billions(sentence)))
    ]
    tried, scores = [np.array([translator.tables.weights[name] for name in FEATURES])], []
    for done in track(range(1, rounds + 1), "tuning", unit="round"):
        with ThreadPoolExecutor(translator.threads) as pool:
            best = list(pool.map(partial(_search_again, translator, tried[-1]), candidates))
        scores.append(100 * float(bleu(np.sum(best, axis=0))))
        if done < rounds:
            weights = mira([(each.features, each.statistics) for each in candidates], tried[-1] * _SCALE)
            tried.append(weights / max(weights[FEATURES.index("language_model")], _SCALE / 10))
    return dict(zip(FEATURES, tried[int(np.argmax(scores))].round(4).tolist(), strict=True)), scores


def _search_again(translator: PhraseBasedTranslator, weights: Floats, candidates: Candidates) -> list[int]:
    return candidates.add(translator, translator.solve(candidates.problem, weights))
