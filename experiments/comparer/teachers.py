"""The larger models whose judgements the comparer learns from.

Asking them takes two hours of a processor, so their answers are kept in `answers/`, each under a hash of
its pair. A teacher is run only on the pairs that it has not judged.
"""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, wraps
from pathlib import Path
from typing import Any

import numpy as np

import cnrc_sts
from cnrc_sts.base.storage import atomic_file
from cnrc_sts.features.resources import Resources
from cnrc_sts.networks.hub import DEFAULT_ENCODER, NLI
from experiments.common import LABSE
from experiments.models.data import unseen_by_cross_encoder

ANSWERS = Path(__file__).with_name("answers")

Pairs = Sequence[Sequence[str]]
Teacher = Callable[[Pairs], list[float]]

_CHUNK = 4000


def _key(pair: Sequence[str]) -> int:
    return int.from_bytes(hashlib.blake2b("\t".join(pair).encode(), digest_size=6).digest())


def has_judged(teacher: Teacher, pairs: Pairs) -> list[bool]:
    """For each pair, whether the teacher's answer is kept."""
    path = ANSWERS / f"{teacher.__name__}.npz"
    if not path.exists():
        return [False] * len(pairs)
    with np.load(path) as kept:
        return np.isin(list(map(_key, pairs)), kept["keys"]).tolist()


def remembered(teacher: Teacher) -> Teacher:
    path = ANSWERS / f"{teacher.__name__}.npz"

    @wraps(teacher)
    def ask(pairs: Pairs) -> list[float]:
        known: dict[int, int] = {}  # In thousandths.
        if path.exists():
            with np.load(path) as kept:
                known = dict(zip(kept["keys"].tolist(), kept["answers"].tolist(), strict=True))
        new = [pair for pair in dict.fromkeys(map(tuple, pairs)) if _key(pair) not in known]
        for start in range(0, len(new), _CHUNK):
            chunk = new[start : start + _CHUNK]
            known |= {
                _key(pair): round(1000 * each) for pair, each in zip(chunk, teacher(chunk), strict=True)
            }
            keys, answers = np.array(sorted(known.items())).T
            with atomic_file(path) as scratch, scratch.open("wb") as file:
                np.savez_compressed(file, keys=keys, answers=answers.astype(np.int16))
        return [known[_key(pair)] / 1000 for pair in pairs]

    return ask


@remembered
def english_similarity(pairs: Pairs) -> list[float]:
    """From 0 to 5, by the cross-encoder of `best`."""
    return [5 * score for score in Resources(threads=1).cross_encoder.score(pairs)]


@remembered
def spanish_similarity(pairs: Pairs) -> list[float]:
    """From 0 to 5, by `best` without the comparer. The first text is Spanish and the second English."""
    teacher = cnrc_sts.train(unseen_by_cross_encoder(), preset="best", encoder=DEFAULT_ENCODER, folds="sets")
    return teacher.predict(pairs, languages="es,en").tolist()


@cache
def _labse() -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(LABSE, device="cpu").bfloat16()


@remembered
def translation_cosine(pairs: Pairs) -> list[float]:
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    vectors = dict(zip(texts, _labse().encode(texts, batch_size=64, normalize_embeddings=True), strict=True))
    return [float(vectors[first] @ vectors[second]) for first, second in pairs]


@remembered
def entailment(pairs: Pairs) -> list[float]:
    """The chance that the first text of each pair entails the second."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(NLI)
    model = AutoModelForSequenceClassification.from_pretrained(NLI, dtype=torch.bfloat16).eval()
    lengths = [len(tokenizer(first, second).input_ids) for first, second in pairs]
    order, chances = np.argsort(lengths), np.zeros(len(pairs))
    for start in range(0, len(pairs), 128):
        rows = order[start : start + 128]
        sides = ([pairs[row][side] for row in rows] for side in (0, 1))
        with torch.inference_mode():
            logits = model(**tokenizer(*sides, padding=True, return_tensors="pt")).logits
        chances[rows] = logits.float().softmax(dim=1)[:, model.config.label2id["entailment"]].numpy()
    return chances.tolist()


def mutual_entailment(pairs: Pairs) -> list[float]:
    """The weaker direction's entailment. The second direction is run only where the first holds."""
    chances = entailment(pairs)
    likely = [row for row, chance in enumerate(chances) if chance > 0.1]
    for row, chance in zip(likely, entailment([pairs[row][::-1] for row in likely]), strict=True):
        chances[row] = min(chances[row], chance)
    return chances
