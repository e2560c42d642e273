"""Fit the aligner's weights and compare encoders: `python -m experiments.aligning.weights [ENCODER...]`.

The weights are fitted on rearranged news alone, since Text+Berg is under the GPL.
"""

import json
import sys

from cnrc_sts.aligning.encoded import Encoded
from cnrc_sts.aligning.evidence import CUES
from cnrc_sts.aligning.links import SHIPPED_WEIGHTS, find_links
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.aligning.documents import Aligned, rearranged, strict_f1, text_berg
from experiments.aligning.lattice import Lattice, fitted
from experiments.assessment.reporting import print_table
from experiments.common import LABSE

_LANGUAGES, _LINES = ("zh", "de", "ru", "ja", "es"), 200


def encoded(document: Aligned, encoder: Encoder) -> tuple[Encoded, Encoded]:
    return Encoded(document.first, encoder), Encoded(document.second, encoder)


def main(names: list[str]) -> None:
    training = [rearranged(language, at * _LINES, _LINES) for at, language in enumerate(_LANGUAGES)]
    development = {
        "Text+Berg dev": text_berg(development=True)[0],
        **{f"news, {each}": rearranged(each, 1200, _LINES) for each in ("zh", "ja")},
    }
    shipped = json.loads(SHIPPED_WEIGHTS.read_bytes()) if SHIPPED_WEIGHTS.exists() else {}
    rows = []
    for name in names:
        encoder = Encoder(name)
        weights = fitted([Lattice(*encoded(each, encoder), each.links) for each in training]).round(4)
        shipped[name] = dict(zip(CUES, weights.tolist(), strict=True))
        SHIPPED_WEIGHTS.write_text(json.dumps(shipped, indent=1) + "\n", encoding="utf-8")
        rows.append([name])
        for document in development.values():
            links = find_links(*encoded(document, encoder), weights)
            rows[-1].append(f"{strict_f1([{(tuple(a), tuple(b)) for a, b in links}], [document.links]):.3f}")
    print_table(["Encoder", *development], rows)


if __name__ == "__main__":
    main(sys.argv[1:] or [DEFAULT_ENCODER, LABSE])
