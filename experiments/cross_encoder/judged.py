"""The joint encoder as a teacher: what it made of each example, just before it learned from it.

Tuning works those judgements out anyway, so they cost nothing. They are kept in the cache.
"""

import json
import random
from collections.abc import Iterable, Sequence

from scipy.special import expit

from cnrc_sts.features.comparer.examples import Example
from experiments.common import WORK

_PATH = WORK / "cross-encoder-judged.jsonl"


def keep(draws: Sequence[Sequence[Example]], judgements: Iterable[Sequence[float]]) -> None:
    """A line for each draw. `judgements` has each example's similarity and log odds of an error."""
    own = iter(judgements)
    lines = (json.dumps([[example, *next(own)] for example in drawn], ensure_ascii=False) for drawn in draws)
    with _PATH.open("a", encoding="utf-8", newline="") as file:
        file.write("".join(f"{line}\n" for line in lines))


def blended(example: Example, similarity: float, log_odds: float) -> Example:
    """Halfway between the teacher and the nearest value that the label allows."""
    similarity, chance = min(max(similarity, 0), 5), float(expit(log_odds))
    low, high = example.similarity or (0, 5)
    score = (similarity + min(max(similarity, low), high)) / 2
    error = chance if example.error is None else (chance + example.error) / 2
    return example._replace(similarity=(score, score), error=error)


class Judged:
    """A source of examples. It takes in new lines as they come, so the two tunings can run side by side."""

    def __init__(self) -> None:
        self._lines: list[bytes] = []
        self._bytes_read = 0

    def __call__(self, chance: random.Random) -> list[Example]:
        with _PATH.open("rb") as file:
            file.seek(self._bytes_read)
            new = [line for line in file if line.endswith(b"\n")]
        self._lines += new
        self._bytes_read += sum(map(len, new))
        return [blended(Example(*row[0]), *row[1:]) for row in json.loads(chance.choice(self._lines))]
