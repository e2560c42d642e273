"""Fit the aligner's weights and compare encoders: `python -m experiments.aligning.weights [ENCODER...]`.

The weights are fitted on made-up documents alone, since Text+Berg is under the GPL.
"""

import json
import sys
from collections.abc import Sequence

from cnrc_sts.aligning import close_calls, evidence
from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.links import SHIPPED_WEIGHTS, Weights, find_links, likely_steps
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.aligning.documents import Aligned, strict_f1, text_berg
from experiments.aligning.lattice import Lattice, cues_in_band, fitted, numbers_of
from experiments.aligning.made_up import made_up
from experiments.assessment.reporting import print_table
from experiments.common import LABSE

# A corpus and its language, the first line and how many, and how free the translation is made.
_TRAINING = (
    ("ntrex", "zh", 0, 170, 0.1),
    ("newstest", "de", 0, 170, 0.15),
    ("ntrex", "ru", 400, 150, 0.05),
    ("ntrex", "ja", 600, 150, 0.05),
    ("newstest2008-2011", "es", 0, 170, 0.2),
    ("newstest", "fr", 500, 170, 0.1),
    ("newstest", "zh", 0, 170, 0.2),
    ("tatoeba", "zh", 5000, 120, 0.1),
    ("ntrex", "it", 800, 170, 0.0),
)
_DEVELOPMENT = {"Chinese": ("ntrex", "zh", 1200, 200, 0.2), "Japanese": ("newstest", "ja", 0, 200, 0.1)}
_CLOSE_CALLS_PENALTY = 0.3


def encoded(document: Aligned, encoder: Encoder) -> tuple[Encoded, Encoded]:
    return Encoded(document.first, encoder), Encoded(document.second, encoder)


def weights_of(encoder: Encoder, documents: Sequence[Aligned]) -> Weights:
    both = [(each, encoded(each, encoder)) for each in documents]
    of_cues = fitted([Lattice(cues_in_band(*sides), each.links) for each, sides in both]).round(4)
    judged = [
        Lattice(close_calls.cues(each.first, each.second, likely_steps(*sides, of_cues)), each.links)
        for each, sides in both
    ]
    return Weights(of_cues, fitted(judged, _CLOSE_CALLS_PENALTY).round(4))


def scores(document: Aligned, encoder: Encoder, weights: Weights) -> str:
    """With the comparer, and in brackets without it."""
    sides = encoded(document, encoder)
    found = (find_links(*sides, each) for each in (weights, weights._replace(close_calls=None)))
    return "{:.3f} ({:.3f})".format(
        *(strict_f1([set(map(numbers_of, own))], [document.links]) for own in found)
    )


def main(names: list[str]) -> None:
    training = [made_up(*each) for each in _TRAINING]
    development = {"Text+Berg dev": text_berg(development=True)[0]}
    development |= {name: made_up(*each) for name, each in _DEVELOPMENT.items()}
    shipped, rows = json.loads(SHIPPED_WEIGHTS.read_bytes()) if SHIPPED_WEIGHTS.exists() else {}, []
    for name in names:
        encoder = Encoder(name)
        weights = weights_of(encoder, training)
        shipped[name] = {
            "cues": dict(zip(evidence.CUES, weights.cues.tolist(), strict=True)),
            "close calls": dict(zip(close_calls.CUES, weights.close_calls.tolist(), strict=True)),
        }
        SHIPPED_WEIGHTS.write_text(json.dumps(shipped, indent=1) + "\n", encoding="utf-8")
        rows.append([name, *(scores(each, encoder, weights) for each in development.values())])
    print_table(["Encoder", *development], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or [DEFAULT_ENCODER, LABSE])
