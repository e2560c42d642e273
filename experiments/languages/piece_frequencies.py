"""Make the word weights of the languages that have no counts, from the default encoder's unigram model.

The curve from a word's surprisal to its weight is fitted on Spanish, whose true weights are known, and
checked on English.
"""

import json

import numpy as np

from cnrc_sts.base.correlation import pearson
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.languages.tokens import lower_tokens
from cnrc_sts.languages.word_weights import SHIPPED_PIECES, EstimatedWeights, shipped_word_weights
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel, download
from experiments.common import CORPORA, show

UNKNOWN = 25.0  # The surprisal of a character that the model lacks.
EDGES = [0, 6.5, 7.5, 8.5, 9.5, 10.5, 11.5, 12.5, 14, 20, 26, 32, 45, 1000]

if __name__ == "__main__":
    vocabulary = json.loads((download(HubModel(DEFAULT_ENCODER)) / "tokenizer.json").read_bytes())["model"][
        "vocab"
    ]
    kept = sorted(
        (piece, round(-8 * score) / 8) for piece, score in vocabulary if score and piece == piece.lower()
    )
    pieces, surprisals = zip(("<unk>", UNKNOWN), *kept, strict=True)
    model = EstimatedWeights(pieces, surprisals, np.zeros((2, 2)))
    lines = [line.split("\t") for line in read_lines(CORPORA / "parallel" / "ntrex.es-en.tsv.xz")]
    spanish, english = (
        [word for line in lines for word in lower_tokens(line[side]) if word.isalpha()] for side in (0, 1)
    )
    found, true = np.array(list(map(model.surprisal, spanish))), shipped_word_weights("es").of(spanish)
    bins = np.digitize(found, EDGES) - 1
    knots = np.array([np.bincount(bins, values) / np.bincount(bins) for values in (found, true)])
    knots[1] = np.maximum.accumulate(knots[1])
    np.savez_compressed(
        SHIPPED_PIECES,
        pieces=np.frombuffer("\n".join(pieces).encode(), np.uint8),
        surprisals=np.array(surprisals, np.float16),
        knots=knots,
    )
    estimated = EstimatedWeights(pieces, surprisals, knots)
    show(
        "piece_frequencies",
        {
            f"Pearson with the counted weights of running {language} words": round(
                pearson(estimated.of(words), shipped_word_weights(language).of(words)), 3
            )
            for language, words in (("es", spanish), ("en", english))
        },
    )
