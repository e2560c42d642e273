"""The aligned corpus behind the shipped lexicon and translator. It is made once and kept under WORK."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from cnrc_sts.translation.alignment import Alignment, align, partner_indices
from cnrc_sts.translation.corpus import ParallelCorpus, Text, read_corpus, read_pairs
from experiments.common import CORPORA, WORK
from experiments.translating.glosses import word_pairs

# Not TED or XNLI, which are non-commercial, nor newstest2012 and newstest2013.
TRAINING = [
    "news-commentary-v11",
    "tatoeba",
    "europarl-sample",
    "oldi-seed",
    "esxnli",
    "mt-geneval",
    "xquad",
    "tico19",
    "ntrex",
    "flores-devtest",
    "pud",
]
FOLDER = WORK / "aligned"

# Tatoeba's translators rename its stock characters, which would teach the resources to do so.
RENAMED = {"María": "Mary", "Maria": "Mary", "Tomás": "Tom", "Juan": "John"}


def restore_names(corpus: ParallelCorpus, alignment: Alignment) -> None:
    foreign, english = corpus.foreign, corpus.english
    partners = partner_indices(alignment.of_english, english, foreign)
    for name, renamed in RENAMED.items():
        found = (english.ids == english.words.index(renamed)) & (partners >= 0)
        found &= foreign.ids[partners] == foreign.words.index(name)
        english.ids[np.flatnonzero(found)] = english.words.index(name)


def news(*, tuning: bool) -> list[tuple[str, str]]:
    """newstest2008-2011 in blocks of 250 lines, which keep articles together. Every seventh is for tuning."""
    pairs = read_pairs(CORPORA / "parallel" / "newstest2008-2011.es-en.tsv.xz")
    return [pair for number, pair in enumerate(pairs) if (number // 250 % 7 == 3) == tuning]


def write_pairs(name: str, pairs: Iterable[tuple[str, str]]) -> Path:
    (FOLDER / name).write_text("".join(f"{left}\t{right}\n" for left, right in pairs), encoding="utf-8")
    return FOLDER / name


def make() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    files = [CORPORA / "parallel" / f"{name}.es-en.tsv.xz" for name in TRAINING]
    files.append(write_pairs("news.tsv", news(tuning=False)))
    entries = word_pairs(spanish for file in files for spanish, _ in read_pairs(file))
    corpus = read_corpus(files, [write_pairs("dictionary.tsv", entries)])
    for name, text in (("foreign", corpus.foreign), ("english", corpus.english)):
        np.savez(FOLDER / f"{name}.npz", ids=text.ids, starts=text.starts)
    words = {"foreign": corpus.foreign.words, "english": corpus.english.words, "sentences": corpus.sentences}
    (FOLDER / "words.json").write_text(json.dumps(words))
    np.savez(FOLDER / "alignment.npz", **align(corpus)._asdict())


def aligned_corpus() -> tuple[ParallelCorpus, Alignment]:
    if not (FOLDER / "alignment.npz").exists():
        make()
    words = json.loads((FOLDER / "words.json").read_text())
    sides = [Text(words[name], **np.load(FOLDER / f"{name}.npz")) for name in ("foreign", "english")]
    corpus = ParallelCorpus(*sides, words["sentences"])
    alignment = Alignment(**np.load(FOLDER / "alignment.npz"))
    restore_names(corpus, alignment)
    return corpus, alignment
