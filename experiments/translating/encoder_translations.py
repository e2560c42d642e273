"""The English words that the default encoder puts nearest to a foreign word, when each is encoded alone."""

import json
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from cnrc_sts.base.storage import fingerprint
from cnrc_sts.languages.word_weights import shipped_word_weights
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.hub import DEFAULT_ENCODER, HubModel, download
from cnrc_sts.networks.pooling import Floats, unit
from experiments.translating.further_corpora import FOLDER

_ENGLISH_WORDS = 20_000
_NEAREST = 5
_LETTERS = {
    "ru": "[а-яё]{4,}",
    "zh": "[\u4e00-\u9fff]+",
    "ja": "[\u4e00-\u9fff]{1,3}[ぁ-ゖ]{0,2}|[ァ-ー]{3,}",
}


@cache
def _encoder() -> Encoder:
    return Encoder(threads=1)


def _vectors(words: Sequence[str]) -> Floats:
    """Less their mean, which is mostly that of their language."""
    if not (path := FOLDER / f"vectors-{fingerprint(words)[:12]}.npy").exists():
        blocks = (_encoder().embed_words(words[at : at + 2000]) for at in range(0, len(words), 2000))
        np.save(path, np.concatenate(list(blocks)).astype(np.float16))
    vectors = np.load(path).astype(np.float32)
    return unit(vectors - vectors.mean(axis=0))


@cache
def _pieces() -> list[str]:
    tokenizer = json.loads((download(HubModel(DEFAULT_ENCODER)) / "tokenizer.json").read_bytes())
    return [piece for piece, _ in tokenizer["model"]["vocab"]]


def words_of_encoder(language: str) -> list[str]:
    """The words of a language that are one piece. In the Latin script, simplemma tells the language."""
    import simplemma

    starts = (piece.removeprefix("▁") for piece in _pieces() if piece[0] == "▁" or language in ("ja", "zh"))
    if language in _LETTERS:
        return sorted({word for word in starts if re.fullmatch(_LETTERS[language], word.lower())})
    return sorted(
        {word for word in starts if len(word) > 3 and word.isalpha() and simplemma.is_known(word, language)}
    )


@cache
def english_words() -> list[str]:
    return [word for word in shipped_word_weights("en").words if word.isalpha()][:_ENGLISH_WORDS]


def nearest_english(words: Sequence[str]) -> dict[str, list[tuple[str, float]]]:
    """With their cosines. A word that is near to everything is ranked lower, as in CSLS."""
    foreign, english = _vectors(words), _vectors(english_words())
    if not (path := FOLDER / f"nearest-{fingerprint(words)[:12]}.json").exists():
        blocks = range(0, len(english), 1000)
        hubness = np.concatenate(
            [np.partition(english[at : at + 1000] @ foreign.T, -10)[:, -10:].mean(axis=1) for at in blocks]
        )
        found = []
        for at in range(0, len(foreign), 1000):
            cosines = foreign[at : at + 1000] @ english.T
            best = np.argpartition(hubness / 2 - cosines, _NEAREST)[:, :_NEAREST]
            found += [
                [(english_words()[i], float(row[i])) for i in own]
                for row, own in zip(cosines, best, strict=True)
            ]
        path.write_text(json.dumps(found))
    return dict(zip(words, json.loads(path.read_text()), strict=True))
