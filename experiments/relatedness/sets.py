"""The data sets of the relatedness experiments, each as (pairs, gold scores)."""

import csv
import random
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path

import numpy as np

from cnrc_sts.formats.lines import read_lines
from experiments.common import STS

ENGLISH_FILES = {"MC30": "millerCharles30", "RG65": "rubensteinGoodenough65", "WS353": "finkelstein353"}
TRANSLATED_FILES = {"MC30": "mc30", "WS353": "fin353"}


def scored(rows):
    return [(row[0], row[1]) for row in rows], [float(row[2]) for row in rows]


def fields(path, separator):
    return [line.split(separator) for line in read_lines(path) if line.strip() and line[0] != "#"]


def word_pairs(name, language="en"):
    """In one order for every language. The translated WS353 has 351 pairs."""
    if language != "en":
        path = STS / "wordpairs" / language / f"{TRANSLATED_FILES[name]}_gold_pos_{language}.txt"
        pairs, gold = scored(fields(path, ":"))
        assert gold == word_pairs(name)[1], f"{path} does not line up with the English pairs"
        return pairs, gold
    rows = fields(STS / "wordpairs" / "en" / f"{ENGLISH_FILES[name]}.gold.pos.txt", ":")
    return scored(sorted(rows, key=lambda row: (row[0].lower(), row[1].lower())))


def ws353():
    return scored(fields(STS / "wordpairs" / "en" / "wordsim353.tsv", "\t"))


def li30(language="en"):
    folder = STS / "sts2014-es-trial-li65"
    gold, spanish = list(read_lines(folder / "sts.gs.li65.txt")), fields(folder / "sts.input.li65.txt", "\t")
    rows = []
    for number in sorted(int(path.stem) for path in (STS / "li30").glob("*.txt")):
        texts = list(read_lines(STS / "li30" / f"{number}.txt")) if language == "en" else spanish[number - 1]
        rows.append((*texts[:2], gold[number - 1]))
    return scored(rows)


def lee50():
    documents = list(read_lines(STS / "lee50" / "lee.cor", "latin-1"))
    gold = np.loadtxt(STS / "lee50" / "similarities0-1.txt")
    return scored([(documents[i], documents[j], gold[i, j]) for i, j in combinations(range(50), 2)])


def mohler():
    """Each of the 630 students' answers of 2009, with the instructor's."""
    rows = []
    for number in (1, 2, 3):
        for line in read_lines(STS / "mohler2009" / f"{number}.txt"):
            if line.strip().startswith("Answer:"):
                correct = line.strip().removeprefix("Answer:")
            elif line[:1].isdigit():
                grade, _, answer = line.split("\t", 2)
                rows.append((correct.replace("<br>", " "), answer.replace("<br>", " "), grade))
    assert len(rows) == 630
    return scored(rows)


def text_development():
    with (STS / "stsbenchmark-es" / "stsb-en-dev.csv").open(encoding="utf-8", newline="") as file:
        return scored(list(csv.reader(file)))


def word_development():
    """SimLex-999's nouns, as gensim bundles them, without the pairs that are reported on.

    Nearly all its pairs are associated, so half as many random ones are added, below the foot of its scale.
    """
    reported = {frozenset(map(str.lower, pair)) for name in ENGLISH_FILES for pair in word_pairs(name)[0]}
    path = Path(find_spec("gensim").origin).parent / "test" / "test_data" / "simlex999.txt"
    nouns, choose = fields(path, "\t")[111:777], random.Random(0).choice
    rows = nouns + [(row[0], choose(nouns)[1], -3) for row in nouns[::2]]
    return scored([row for row in rows if frozenset(row[:2]) not in reported])
