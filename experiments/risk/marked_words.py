"""Whether `meaning` points at the words that people marked: `python -m experiments.risk.marked_words`."""

from collections.abc import Iterator, Sequence

import numpy as np

from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.comparison import wrong_words
from cnrc_sts.features.analysis.judgement import jointly_wrong_words
from cnrc_sts.features.comparer.examples import Span, differences
from cnrc_sts.features.flags import meaning
from cnrc_sts.features.flags.raising import with_comparers
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.networks.tuned import COMPARER
from cnrc_sts.scoring.pipeline import analyse
from experiments.assessment.reporting import print_table
from experiments.comparer import marked
from experiments.cross_encoder.projects import corrections
from experiments.cross_encoder.remembered import remember_judgements

Marked = tuple[
    str, str, str, Sequence[Span]
]  # Languages, a text, its translation, and the wrong words of that.

_WAYS = {
    "The comparer": wrong_words,
    "The joint encoder": jointly_wrong_words,
    "Both": lambda pair: with_comparers(pair, jointly_wrong_words(pair)),
}


def medical() -> Iterator[Marked]:
    for direction in ("es-en", "en-es", "de-en", "en-de", "pt-en", "en-it", "ru-en"):
        errors = [
            each for each in marked.biomedical(True, direction) if each.error == 1 and each.wrong_in_second
        ]
        yield from ((direction.replace("-", ","), *each[:2], each.wrong_in_second) for each in errors[:40])


def corrected() -> Iterator[Marked]:
    for row in corrections("development"):
        if row.kind not in (None, "placeholder") and (spans := differences(row.before, row.after)[0]):
            yield f"en,{row.language[:2]}", row.english, row.before, spans


def overlap(pair: Pair, way: str, spans: Sequence[Span]) -> float:
    """F1 over the characters of the translation."""
    shown = pair.in_input_order(*meaning.locate(pair, [], _WAYS[way](pair)))[1]
    found, wanted = ({at for span in own for at in range(*span)} for own in (shown, spans))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


if __name__ == "__main__":
    remember_judgements()
    resources, table = Resources({"encoder": COMPARER}), []
    for name, rows in {"Bio-MQM": list(medical()), "Corrections": list(corrected())}.items():
        pairs = [analyse([row[1:3]], resources, Expectation.of(row[0]))[0] for row in rows]
        for way in _WAYS:
            scores = np.array([overlap(pair, way, row[3]) for pair, row in zip(pairs, rows, strict=True)])
            table.append([name, len(rows), way, float(np.mean(scores > 0)), float(scores.mean())])
    print_table(["Set", "Errors", "Words by", "Any hit", "F1"], table)
