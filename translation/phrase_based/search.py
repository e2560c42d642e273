"""The compiled beam search: cube pruning over stacks of hypotheses that cover equally many tokens.

A hypothesis's coverage is its first untranslated token (`gap`) and a bit for each token from there on.
The language model's state is two integers: up to four words of history, 16 bits each and latest lowest, and
the quantised backoff of each length of history, 8 bits each.
"""

import heapq
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.translation.phrase_based.compiled import compiled
from cnrc_sts.translation.phrase_based.extraction import DISCONTINUOUS, MAX_PHRASE, MONOTONE, SWAP
from cnrc_sts.translation.phrase_based.language_model import ORDER, LanguageModel
from cnrc_sts.translation.phrase_based.quantising import STEP
from cnrc_sts.translation.phrase_based.vocabulary import BEGIN, END

DISTORTION_LIMIT = 7
BEAM = 60  # Hypotheses of a stack that are extended,
POPS = 300  # out of this many that are scored.

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# The columns of a hypothesis.
PREVIOUS, OPTION, MERGED_INTO, LANGUAGE_COST, _KEY, _GAP, _COVERED, _START, _END = range(9)
_HISTORY, _BACKOFFS, _USED, _UNIGRAMS, _BIGRAMS = range(9, 14)
_COLUMNS = 14


class Trie(NamedTuple):
    """A language model, ready to be queried."""

    words: NDArray[np.uint16]
    probabilities: NDArray[np.uint8]
    backoffs: NDArray[np.uint8]
    first_child: NDArray[np.int32]

    @classmethod
    def of(cls, model: LanguageModel) -> "Trie":
        offsets = np.append(0, np.cumsum(model.children, dtype=np.int32)).astype(np.int32)
        arrays = model.words.view(), model.probabilities.view(), model.backoffs.view()
        for array in arrays:
            array.flags.writeable = False  # As when memory-mapped, so that one compilation serves both.
        return cls(*arrays, offsets + (len(model.words) - int(offsets[-1])))


class Choices(NamedTuple):
    """The translations on offer for the spans of a sentence."""

    spans: Integers  # start * MAX_PHRASE + length - 1
    scores: Floats  # The weighted features that depend on nothing else.
    reordering: Floats  # Weighted: three orientations before, three after.
    phrases: Integers  # Where each starts and ends in the next two.
    words: NDArray[np.uint16]
    places: Integers  # Bit k: the word is word k of the English sentence that the output is biased toward.
    walls: Integers  # For each token, the first from there on that reordering may not pass.


class Lattice(NamedTuple):
    hypotheses: Integers
    scores: Floats
    best: int

    def path(self, last: int) -> list[int]:
        """The hypotheses that lead to `last`, latest first."""
        path = []
        while last:
            path.append(last)
            last = int(self.hypotheses[last, PREVIOUS])
        return path


def search(trie: Trie, choices: Choices, weights: Floats) -> Lattice:
    """`weights` are those of the language model, distortion, and unigram, bigram and trigram matches."""
    length, estimates = len(choices.walls), choices.scores.copy()
    _add_estimates(trie, choices, weights, estimates, np.zeros(_COLUMNS, np.int64))
    ranked = np.lexsort((-estimates, choices.spans))
    firsts = np.searchsorted(choices.spans[ranked], np.arange(length * MAX_PHRASE + 1))
    hypotheses, scores = np.zeros((length * POPS + 1, _COLUMNS), np.int64), np.zeros(length * POPS + 1)
    future = np.zeros((length + 1, length + 1))
    _fill_future(estimates, ranked, firsts, future)
    stacks, table = np.full((length + 1, BEAM + 1), -1), np.zeros(1024, np.int64)
    count = _search(
        trie, choices, weights, estimates, ranked, firsts, future, stacks, table, hypotheses, scores
    )
    return Lattice(hypotheses[:count], scores[:count], int(stacks[length, 0]))


@compiled
def next_word(trie: Trie, history: int, backoffs: int, word: int) -> tuple[int, int, int]:
    """The word's quantised log probability, and the state after it."""
    node, matched = word, 0
    new_history, new_backoffs = word, int(trie.backoffs[word])
    while matched < ORDER - 1:
        wanted = (history >> 16 * matched) & 0xFFFF
        low, end = np.int64(trie.first_child[node]), np.int64(trie.first_child[node + 1])
        size = end - low
        if wanted == 0 or size == 0:
            break
        while size > 1:
            half = size >> 1
            low += half if trie.words[np.uint64(low + half)] <= wanted else 0
            size -= half
        if trie.words[low] != wanted:
            break
        node = int(low)
        matched += 1
        if matched < ORDER - 1:
            new_history |= wanted << 16 * matched
            new_backoffs |= int(np.int64(trie.backoffs[node])) << 8 * matched
    cost = int(np.int64(trie.probabilities[node]))
    for longer in range(matched, ORDER - 1):
        cost += (backoffs >> 8 * longer) & 0xFF
    return cost, new_history, new_backoffs


@compiled
def _append(trie: Trie, choices: Choices, weights: Floats, option: int, state: Integers) -> float:
    """Move `state` past an option's words, and return their language model and bias score.

    `_UNIGRAMS` and `_BIGRAMS` mark the places where the last word, and the last two, match. A place in
    the English sentence pays for one word only, so repeating a word earns nothing.
    """
    score, state[LANGUAGE_COST] = 0.0, 0
    for k in range(choices.phrases[option, 0], choices.phrases[option, 1]):
        cost, state[_HISTORY], state[_BACKOFFS] = next_word(
            trie, state[_HISTORY], state[_BACKOFFS], int(np.int64(choices.words[k]))
        )
        state[LANGUAGE_COST] += cost
        unigrams = choices.places[k]
        bigrams, trigrams = unigrams & state[_UNIGRAMS] << 1, unigrams & state[_BIGRAMS] << 1
        state[_UNIGRAMS], state[_BIGRAMS] = unigrams, bigrams
        free = unigrams & ~state[_USED]
        if free:
            score += weights[2] + weights[3] * (bigrams != 0) + weights[4] * (trigrams != 0)
            free = free & bigrams if free & bigrams else free
            state[_USED] |= free & -free
    return float(score + weights[0] * STEP * state[LANGUAGE_COST])


@compiled
def _add_estimates(trie: Trie, choices: Choices, weights: Floats, estimates: Floats, state: Integers) -> None:
    for option in range(len(estimates)):
        state[:] = 0
        estimates[option] += _append(trie, choices, weights, option, state)


@compiled
def _fill_future(estimates: Floats, ranked: Integers, firsts: Integers, future: Floats) -> None:
    """future[i, j] is the best score that tokens i to j could get, with no regard to order."""
    for end in range(1, len(future)):
        for start in range(end - 1, -1, -1):
            best = -np.inf
            for length in range(1, min(MAX_PHRASE, end - start) + 1):
                span = start * MAX_PHRASE + length - 1
                if firsts[span] < firsts[span + 1]:
                    best = max(best, estimates[ranked[firsts[span]]] + future[start + length, end])
            future[start, end] = best


@compiled
def _cover(gap: int, covered: int, start: int, end: int) -> tuple[int, int]:
    covered |= ((1 << end - start) - 1) << start - gap
    while covered & 1:
        gap, covered = gap + 1, covered >> 1
    return gap, covered


@compiled
def _outlook(future: Floats, distortion: float, gap: int, covered: int, end: int) -> float:
    """An estimate for what is left: each uncovered stretch, and the jump back to the first of them."""
    score, start, position = -distortion * max(end - gap, 0), gap, gap
    while covered:
        if covered & 1:
            score += future[start, position]
            start = position + 1
        position, covered = position + 1, covered >> 1
    return float(score + future[start, len(future) - 1])


@compiled
def _move(reordering: Floats, distortion: float, last: Integers, option: int, start: int, end: int) -> float:
    """The distortion and reordering score of translating this span next."""
    orientation = MONOTONE if start == last[_END] else SWAP if end == last[_START] else DISCONTINUOUS
    score = reordering[option, orientation] - distortion * abs(start - last[_END])
    return float(score + reordering[last[OPTION], 3 + orientation] if last[_END] else score)


@compiled
def _search(
    trie: Trie,
    choices: Choices,
    weights: Floats,
    estimates: Floats,
    ranked: Integers,
    firsts: Integers,
    future: Floats,
    stacks: Integers,
    table: Integers,
    hypotheses: Integers,
    scores: Floats,
) -> int:
    """Fill `hypotheses`, `scores` and `stacks`, and return how many hypotheses there are."""
    length, distortion, reordering = len(stacks) - 1, weights[1], choices.reordering
    hypotheses[0, _HISTORY], hypotheses[0, _BACKOFFS], stacks[0, 0] = BEGIN, trie.backoffs[BEGIN], 0
    count = 1
    for stack in range(1, length + 1):
        # Each way to reach this stack enters the queue with its best option: (-promise, hypothesis, rank).
        queue = [(0.0, 0, 0)]
        queue.pop()
        for size in range(1, min(MAX_PHRASE, stack) + 1):
            for previous in stacks[stack - size]:
                if previous < 0:
                    break
                last = hypotheses[previous]
                gap, covered = last[_GAP], last[_COVERED]
                # A phrase that skips the gap must end near enough to jump back to it.
                limit = min(gap + DISTORTION_LIMIT, choices.walls[gap])
                farthest = min(max(gap, limit - size), length - size, last[_END] + DISTORTION_LIMIT)
                for start in range(gap, farthest + 1):
                    span, end = start * MAX_PHRASE + size - 1, start + size
                    if firsts[span] < firsts[span + 1] and not (covered >> start - gap) & (1 << size) - 1:
                        option = ranked[firsts[span]]
                        new_gap, new_covered = _cover(gap, covered, start, end)
                        promise = scores[previous] + estimates[option]
                        promise += _move(reordering, distortion, last, option, start, end)
                        promise += _outlook(future, distortion, new_gap, new_covered, end)
                        heapq.heappush(queue, (-promise, previous, firsts[span]))

        first, table[:] = count, 0
        while queue and count - first < POPS:
            priority, previous, rank = heapq.heappop(queue)
            option = ranked[rank]
            span, last, new = choices.spans[option], hypotheses[previous], hypotheses[count]
            start = span // MAX_PHRASE
            end = start + span % MAX_PHRASE + 1
            move = _move(reordering, distortion, last, option, start, end)
            if rank + 1 < firsts[span + 1]:
                priority += estimates[option] + move - estimates[ranked[rank + 1]]
                priority -= _move(reordering, distortion, last, ranked[rank + 1], start, end)
                heapq.heappush(queue, (priority, previous, rank + 1))
            for column in range(_HISTORY, _COLUMNS):
                new[column] = last[column]
            new[PREVIOUS], new[OPTION], new[_START], new[_END] = previous, option, start, end
            new[_GAP], new[_COVERED] = _cover(last[_GAP], last[_COVERED], start, end)
            score = scores[previous] + move + choices.scores[option]
            score += _append(trie, choices, weights, option, new)
            if stack == length:  # Finished hypotheses keep the key 0, and so all merge.
                cost = next_word(trie, new[_HISTORY], new[_BACKOFFS], int(np.int64(END)))[0]
                new[LANGUAGE_COST] += cost
                score += weights[0] * STEP * cost
                score += reordering[option, 3 + (MONOTONE if end == length else DISCONTINUOUS)]
            else:
                new[_KEY] = (new[_HISTORY] * 1_000_003 + new[_COVERED] * 65_536 + end) * 2_654_435_761
            scores[count] = score

            # Of hypotheses with the same coverage, end and history, only the best goes on.
            slot = (new[_KEY] >> 24) % len(table)
            while table[slot] and hypotheses[table[slot], _KEY] != new[_KEY]:
                slot = (slot + 1) % len(table)
            if not table[slot] or score > scores[table[slot]]:
                table[slot] = count
            new[MERGED_INTO] = slot
            count += 1

        queue.clear()
        for index in range(first, count):
            new = hypotheses[index]
            new[MERGED_INTO] = table[new[MERGED_INTO]]
            if new[MERGED_INTO] == index:
                promise = scores[index] + _outlook(future, distortion, new[_GAP], new[_COVERED], new[_END])
                heapq.heappush(queue, (-promise, index, index))
        for place in range(min(BEAM, len(queue))):
            stacks[stack, place] = heapq.heappop(queue)[1]
    return count
