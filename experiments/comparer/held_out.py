"""The sentences that the comparer must never be tuned on."""

import json
from collections.abc import Iterator
from functools import cache

from cnrc_sts.assessment.datasets import sentences_of
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.cleaning import sentence_key
from cnrc_sts.text.preparation import prepare
from experiments.common import CORPORA, DATA, STS

# English 2016 is not reported on, but it holds the originals of the 2016 MultiSource pairs.
REPORTED_YEARS = (
    "sts2015-en-test",
    "sts2016-en-test",
    "sts2016-es-en-test",
    "sts2017-test",
    "sts2017-other-tracks",
)
# Left for development and for fitting output layers, which must not meet pairs that their network knows.
UNTUNED_SETS = (
    "sts2012-en-test/STS.input.surprise.SMTnews.txt",
    "sts2013-en-test/STS.input.FNWN.txt",
    "sts2014-en-test/STS.input.tweet-news.txt",
    "sts2014-es-test/STS.input.news.txt",
    "sts2015-es-test/STS.input.newswire.txt",
    "sts2016-es-en-trial/STS.input.crosslingual-trial.txt",
    "sts2017-en-es-train/STS.input.en-es.train.txt",
)

_CATALOGUE_ERRORS = DATA / "benchmarks" / "catalogue-errors.tsv"


def _benchmark_sentences() -> Iterator[str]:
    for path in set((DATA / "benchmarks").glob("*.tsv")) - {_CATALOGUE_ERRORS}:
        yield from (text for line in read_lines(path) for text in line.split("\t")[:2])
    for document in map(json.loads, read_lines(DATA / "benchmarks" / "textberg.de-fr.jsonl.xz")):
        yield from document["source"] + document["translation"]
    for path in (CORPORA / "parallel" / "heldout").iterdir():
        yield from (text for line in read_lines(path) for text in line.split("\t"))
    for path in (STS / "stsbenchmark-multilingual").glob("stsb.*"):
        rows = (line.split("\t") for line in read_lines(path))
        yield from (text for row in rows if row[3] == "test" for text in row[:2])


@cache
def reported() -> set[str]:
    """The key of every sentence of a report-only set, but for `reported_strings`."""
    years = sentences_of([STS / year for year in REPORTED_YEARS])
    return years | set(map(sentence_key, _benchmark_sentences())) - {""}


@cache
def reported_strings() -> set[str]:
    """The key of every text of catalogue-errors.tsv, with and without its placeholders.

    These leave an example when it is drawn. Taking them out of the corpora would change which pairs are
    mined, and the teachers would have to judge all those anew.
    """
    texts = [text for line in read_lines(_CATALOGUE_ERRORS) for text in line.split("\t")[:2]]
    return {sentence_key(form) for text in texts for form in (text, prepare(text).text)} - {""}


def has_no_reported_string(*texts: str) -> bool:
    return reported_strings().isdisjoint(map(sentence_key, texts))


@cache
def untuned() -> set[str]:
    """Those, and the sentences of the similarity sets that are left for development."""
    development = [STS / "stsbenchmark" / "sts-dev.csv", *(STS / name for name in UNTUNED_SETS)]
    return reported() | sentences_of(development)


def is_unreported(*texts: str) -> bool:
    return reported().isdisjoint(map(sentence_key, texts))


def may_be_tuned_on(*texts: str) -> bool:
    return untuned().isdisjoint(map(sentence_key, texts))
