"""What filters keep of corpora with noise of known kinds, and of a crawl that people labelled.

python -m experiments.filtering.report [--development] [FILTER...]

Without --development it reads report-only sets, so run it only on frozen models.
"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

from opusfilter import filters

import cnrc_sts
from cnrc_sts.formats.lines import read_lines
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import print_table, test_sets
from experiments.common import LABSE, WORK
from experiments.filtering.noise import KINDS, LANGUAGES, SOUND, WITH_A_LEXICON, Labelled, Pair, noisy_corpus

Filter = Callable[[list[Pair], str], list[Pair]]  # From the pairs and their foreign language, those to keep.

_LEAST_COSINE = 0.75
_ALL_NOISE = "all noise"
_CRAWL = ("crawl-es, valid", "crawl-es, wrong")


def ours(model: str, pairs: list[Pair], language: str) -> list[Pair]:
    """With no option: it is not told the language."""
    source, kept = WORK / "noisy.txt", WORK / "noisy-kept.txt"
    source.write_text("".join(f"{first}\t{second}\n" for first, second in pairs), encoding="utf-8")
    cnrc_sts.filter_file(cnrc_sts.load(model), source, kept, header=False, jobs=1)
    return [tuple(line.split("\t")) for line in read_lines(kept)]


def opus_rules(pairs: list[Pair], language: str) -> list[Pair]:
    """Its usual rules. Japanese has no spaces, so its lengths are in characters."""
    if language == "ja":
        lengths = [filters.LengthFilter(max_length=600, unit="char"), filters.LengthRatioFilter(4, "char")]
    else:
        lengths = [filters.LengthFilter(), filters.LengthRatioFilter(2), filters.LongWordFilter()]
    rules = [
        *lengths,
        filters.HtmlTagFilter(),
        filters.NonZeroNumeralsFilter(),
        filters.TerminalPunctuationFilter(),
        filters.RepetitionFilter(),
        filters.LinguaFilter(languages=[language, "en"], thresholds=[0, 0]),
    ]
    for rule in rules:
        pairs = list(rule.filter(pairs))
    return pairs


def by_labse(pairs: list[Pair], language: str) -> list[Pair]:
    cosines = cached_cosines(pairs, LABSE)
    return [pair for pair, cosine in zip(pairs, cosines, strict=True) if cosine >= _LEAST_COSINE]


def shares_kept(own: Filter, rows: list[Labelled], language: str) -> dict[str, str]:
    kept, totals, passed = Counter(), Counter(), set(own([row.pair for row in rows], language))
    for row in rows:
        for kind in (row.kind, _ALL_NOISE) if row.kind in KINDS else (row.kind,):
            totals[kind] += 1
            kept[kind] += row.pair in passed
    return {kind: f"{kept[kind] / total:.1%}" for kind, total in totals.items()}


def crawl() -> list[Labelled]:
    (labelled,) = test_sets("crawl-es")
    rows = zip(labelled.gold, labelled.pairs, strict=True)
    return [Labelled(_CRAWL[not gold], (spanish, english)) for gold, (english, spanish) in rows]


FILTERS: dict[str, tuple[Filter, tuple[str, ...]]] = {
    "balanced": (partial(ours, "balanced"), LANGUAGES),
    "fast": (partial(ours, "fast"), LANGUAGES),
    "OpusFilter": (opus_rules, LANGUAGES),
    "LaBSE": (by_labse, ("es",)),
}

if __name__ == "__main__":
    is_report, columns = "--development" not in sys.argv, {}
    for name in [name for name in sys.argv[1:] if name in FILTERS] or FILTERS:
        own, languages = FILTERS[name]
        for language in WITH_A_LEXICON if name == "fast" and not is_report else languages:
            shares = shares_kept(own, noisy_corpus(language, is_report=is_report), language)
            if is_report and language == "es":
                shares |= shares_kept(own, crawl(), language)
            columns[f"{name}, {language}"] = shares
    kinds = [SOUND, _ALL_NOISE, *KINDS, *_CRAWL]
    print_table(
        ["Kept", *columns], [[kind, *(own.get(kind, "") for own in columns.values())] for kind in kinds]
    )
