"""Pairs of related sentences, mined from the corpora and labelled by teachers.

Two English sentences are scored in English, where the teachers are strongest. Either can then be replaced
by its translation. `python -m experiments.comparer.taught [NAME...]` makes the sets ahead of training.
"""

import json
import random
import re
import sys
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from cnrc_sts.features.resources import Resources
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.cleaning import clean, sentence_key
from experiments.common import DATA
from experiments.comparer import corpora, teachers
from experiments.comparer.corpora import Translation, detokenised, kept_on_disk
from experiments.comparer.held_out import may_be_tuned_on
from experiments.translating.glosses import read_glosses

Rows = list[dict[str, Any]]

_LONGEST = 240  # Characters.


def neighbours(texts: Sequence[str], count: int, tried: int, among: int = 3) -> list[tuple[int, int]]:
    """The `count` closest by shared words, of `tried` texts each paired with one of its nearest."""
    generator = np.random.default_rng(0)
    vectors = TfidfVectorizer(max_df=0.04, sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    columns, keys = vectors.T.tocsr(), list(map(sentence_key, texts))
    queries, found = generator.permutation(len(texts))[:tried], {}
    for start in range(0, len(queries), 500):
        products = vectors[queries[start : start + 500]] @ columns
        for query, row in zip(queries[start : start + 500].tolist(), products, strict=True):
            top = np.argpartition(-row.data, min(12, row.nnz - 1))[:12] if row.nnz else []
            ranked = sorted(top, key=lambda at, row=row: -row.data[at])
            if others := [at for at in ranked if keys[row.indices[at]] != keys[query]][:among]:
                at = others[min(generator.integers(len(others), size=2))]
                found[tuple(sorted((query, int(row.indices[at]))))] = row.data[at]
    return sorted(found, key=found.__getitem__, reverse=True)[:count]


def _related(pairs: Sequence[Translation], language: str, count: int, tried: int) -> Rows:
    pairs = [pair for pair in pairs if len(pair[1]) < _LONGEST]
    return [
        {"language": language, "foreign": [pairs[a][0], pairs[b][0]], "english": [pairs[a][1], pairs[b][1]]}
        for a, b in (neighbours([english for _, english in pairs], count, tried) if pairs else [])
    ]


def _scored(rows: Rows) -> Rows:
    """The processor breaks ties in mining. So where most rows have answers, the others are left out."""
    judged = list(
        compress(rows, teachers.has_judged(teachers.english_similarity, [r["english"] for r in rows]))
    )
    rows = judged if len(judged) > len(rows) / 2 else rows
    scores = teachers.english_similarity([row["english"] for row in rows])
    return [row | {"similarity": score} for row, score in zip(rows, scores, strict=True)]


@kept_on_disk
def related_everyday() -> Rows:
    """Tatoeba is full of natural minimal pairs, fluent in both languages."""
    counts = dict.fromkeys(corpora.LANGUAGES, 1500) | {"es": 26_000, "de": 3000, "fr": 3000, "ca": 500}
    return _scored(
        [
            row
            for language, count in counts.items()
            for row in _related(corpora.everyday()[language], language, count, int(1.3 * count))
        ]
    )


@kept_on_disk
def everyday_entailment() -> list[float | None]:
    """For each of those pairs that is close enough for doubt, whether its sentences say the same."""
    rows = related_everyday()
    close = [index for index, row in enumerate(rows) if row["similarity"] >= 3]
    chances = teachers.mutual_entailment([rows[index]["english"] for index in close])
    return list(map(dict(zip(close, chances, strict=True)).get, range(len(rows))))


@kept_on_disk
def related_prose() -> Rows:
    rows = _related(corpora.prose()["es"], "es", 9000, 40_000)
    other_sources = [pair for name in corpora.PROSE[1:] for pair in corpora.read_parallel(name, "es")]
    rows += _related([pair for pair in other_sources if may_be_tuned_on(*pair)], "es", 5000, 15_000)
    for language in corpora.LANGUAGES[1:]:
        rows += _related(corpora.prose()[language], language, 700, 5000)
    return _scored(rows)


@kept_on_disk
def related_benchmark() -> Rows:
    """The captions, headlines and forum posts of STS Benchmark train, with new partners."""
    texts = list(corpora.benchmark_translations())
    found = {*neighbours(texts, 8000, len(texts)), *neighbours(texts, 8000, len(texts), among=10)}
    return _scored([{"english": [texts[a], texts[b]]} for a, b in sorted(found)])


@kept_on_disk
def related_strings() -> Rows:
    return _scored(_related(corpora.interface()["es"], "es", 1500, 2000))


@kept_on_disk
def shortened() -> Rows:
    """Sentences beside themselves without a clause: what leaving something out costs."""
    chance, rows = random.Random(0), []
    for foreign, english in chance.sample(corpora.prose()["es"], 20_000):
        clauses = english.rstrip(".").split(", ")
        if 1 < len(clauses) < 6 and len(english) < _LONGEST and len(rows) < 4000:
            lost = chance.randrange(len(clauses))
            rest = ", ".join(clauses[:lost] + clauses[lost + 1 :]) + "."
            if rest.count(" ") > 3:
                rows.append({"foreign": [foreign], "english": [english, rest[0].upper() + rest[1:]]})
    return _scored(rows)


@kept_on_disk
def machine_translations() -> Rows:
    """Real output, scored against its correction."""
    rows = []
    for language in ("ro", "ru"):
        path = DATA / "errors" / "mlqe-pe" / f"mlqe-pe.{language}-en.jsonl.xz"
        for row in map(json.loads, read_lines(path)):
            texts = clean(row["source"]), detokenised(row["post_edit"]), clean(row["translation"])
            if row["split"] == "train" and row["hter"] > 0.15 and may_be_tuned_on(*texts):
                rows.append({"foreign": texts[:1], "english": texts[1:]})
    return _scored(rows)


@kept_on_disk
def related_wikipedia() -> Rows:
    texts = corpora.wikipedia_sentences("en", 6)
    return _scored([{"english": [texts[a], texts[b]]} for a, b in neighbours(texts, 5000, 40_000)])


@kept_on_disk
def comparable_wikipedia() -> Rows:
    """What the Spanish and the English Wikipedia say of one subject, scored by `best`."""
    spanish, english = (corpora.wikipedia_sentences(language, 3) for language in ("es", "en"))
    lexicon = Resources().lexicon

    def glossed(text: str) -> str:
        words = re.findall(r"\w+", text)
        return " ".join(next(iter(lexicon.to_english(word, 1)), (word,))[0] for word in words)

    vectorizer = TfidfVectorizer(max_df=0.02, sublinear_tf=True, dtype=np.float32)
    columns = vectorizer.fit_transform(english).T.tocsr()
    queries, found = vectorizer.transform(map(glossed, spanish)), []
    for start in range(0, len(spanish), 1000):
        for index, row in enumerate(queries[start : start + 1000] @ columns, start):
            if row.nnz:
                found.append((float(row.data.max()), spanish[index], english[row.indices[row.data.argmax()]]))
    pairs = [pair for _, *pair in sorted(found, reverse=True)[:7000]]
    scores = teachers.spanish_similarity(pairs)
    return [{"texts": pair, "similarity": score} for pair, score in zip(pairs, scores, strict=True)]


@kept_on_disk
def dictionary() -> Rows:
    """Words and set phrases with their first glosses. LaBSE tells the usual senses from the rare."""
    pairs = [(word, english) for word, found in read_glosses().items() for english, _ in found[:2]]
    pairs = [pair for pair in pairs if may_be_tuned_on(*pair)]
    cosines = teachers.translation_cosine(pairs)
    return [{"texts": pair, "cosine": cosine} for pair, cosine in zip(pairs, cosines, strict=True)]


@kept_on_disk
def crawled() -> Rows:
    """ParaCrawl's validators' labels, which are noisy, with LaBSE's second opinion."""
    rows = {}
    for language in ("es", "de", "pt"):
        path = DATA / "errors" / "paracrawl-human" / f"paracrawl-human.en-{language}.tsv.xz"
        for row in corpora.read_table(path):
            texts = clean(row["translation"]), clean(row["source"])
            wanted = language == "es" or row["label"] in ("A", "E") or len(rows) % 3 == 0
            if wanted and max(map(len, texts)) < _LONGEST and may_be_tuned_on(*texts):
                rows[texts] = {"texts": texts, "language": language, "label": row["label"]}
    cosines = teachers.translation_cosine(list(rows))
    return [row | {"cosine": cosine} for row, cosine in zip(rows.values(), cosines, strict=True)]


SETS = (
    *(related_everyday, related_prose, related_benchmark, related_strings, shortened, machine_translations),
    *(related_wikipedia, comparable_wikipedia, everyday_entailment, dictionary, crawled),
)

if __name__ == "__main__":
    for make in SETS:
        if make.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(make.__name__, len(make()), flush=True)
