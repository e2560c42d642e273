"""Filters on a corpus with noise of known kinds.

python -m experiments.assessment.noisy_corpus [--development] [FILTER...]

The sound rows are people's translations that no model was fitted on. A script makes the noise from others.
Cut-offs are chosen with --development, which uses other sentences.
"""

import random
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

from opusfilter import filters

import cnrc_sts
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.networks.hub import DEFAULT_ENCODER
from experiments.assessment.flags import read_corpus
from experiments.assessment.peer import cached_cosines
from experiments.assessment.reporting import print_table, test_sets
from experiments.common import LABSE, WORK
from experiments.comparer.corpora import read_parallel

Pair = tuple[str, str]
Sifter = Callable[[list[Pair]], list[Pair]]

OPTIONS = {"dedupe": True, "orient": True, "min_words": 4, "languages": "es+en"}
RECIPES = {
    "balanced": {"min_score": 3.0, "reject": ["omission", "number", "repetition", "encoding"]},
    "fast": {"min_score": 3.5, "reject": ["number", "repetition", "encoding"]},
}
_SOUND, _EACH = 400, 50
_MENUS = [
    ("Inicio", "Home"),
    ("Leer más", "Read more"),
    ("Política de privacidad", "Privacy policy"),
    ("Copyright © 2019 Acme Inc. All rights reserved.",) * 2,
    ("https://example.org/es/noticias", "https://example.org/en/news"),
    ("Haga clic aquí para volver al principio.", "Click here to go back to the top."),
]


def corpus(is_development: bool) -> list[tuple[str, Pair]]:
    lines = read_parallel("pud", "es") if is_development else read_corpus("heldout/newstest2013")
    french, chance = read_parallel("flores-devtest", "fr")[is_development::2], random.Random(0)
    places = iter(chance.sample(range(len(lines) - 1), 850))

    def made(kind: str, make: Callable[[str, str, Pair], Pair], count: int = _EACH) -> list[tuple[str, Pair]]:
        return [(kind, make(*lines[at], lines[at + 1])) for at, _ in zip(places, range(count), strict=False)]

    def halved(text: str) -> str:
        return " ".join(text.split()[: len(text.split()) // 2])

    rows = made("sound", lambda es, en, _: (es, en), _SOUND)
    copies = [("duplicate", (es.upper(), en.rstrip("."))) for _, (es, en) in chance.sample(rows, _EACH)]
    rows += made("misaligned", lambda es, _, after: (es, after[1]))
    rows += made("half cut off", lambda es, en, _: chance.choice([(halved(es), en), (es, halved(en))]))
    rows += made("untranslated", lambda es, en, _: chance.choice([(es, es), (en, en)]))
    rows += made("swapped", lambda es, en, _: (en, es))
    rows += [("French", pair) for pair in chance.sample(french, _EACH)]
    rows += [("boilerplate", _MENUS[at % len(_MENUS)]) for at in range(_EACH)]
    return chance.sample(rows, len(rows)) + copies


def ours(model: str, pairs: list[Pair]) -> list[Pair]:
    source, kept = WORK / "noisy.txt", WORK / "noisy-kept.txt"
    source.write_text("".join(f"{first}\t{second}\n" for first, second in pairs), encoding="utf-8")
    cnrc_sts.filter_file(cnrc_sts.load(model), source, kept, **OPTIONS | RECIPES[model])
    return [tuple(line.split("\t")) for line in read_lines(kept)]


def opus_rules(pairs: list[Pair]) -> list[Pair]:
    """Its usual rules, with its removal of duplicates by their letters in lower case."""
    rules = [
        filters.LengthFilter(min_length=4, max_length=100),
        filters.LengthRatioFilter(threshold=2),
        filters.LongWordFilter(),
        filters.HtmlTagFilter(),
        filters.NonZeroNumeralsFilter(),
        filters.TerminalPunctuationFilter(),
        filters.LinguaFilter(languages=["es", "en"], thresholds=[0, 0]),
    ]
    for rule in rules:
        pairs = list(rule.filter(pairs))
    firsts = {"".join(filter(str.isalpha, "".join(pair).lower())): pair for pair in reversed(pairs)}
    return list(firsts.values())


def by_cosine(encoder: str, least: float, pairs: list[Pair]) -> list[Pair]:
    return [
        pair for pair, cosine in zip(pairs, cached_cosines(pairs, encoder), strict=True) if cosine >= least
    ]


def shares_kept(sifter: Sifter, rows: list[tuple[str, Pair]]) -> dict[str, str]:
    """A swapped row that comes out in the right order is no longer noise."""
    left, kept, totals = Counter(sifter([pair for _, pair in rows])), Counter(), Counter()
    for kind, pair in rows:
        totals[kind] += 1
        kept[kind] += left[pair] > 0
        left[pair] -= 1
    return {kind: f"{kept[kind] / total:.1%}" for kind, total in totals.items()}


SIFTERS: dict[str, Sifter] = {
    **{name: partial(ours, name) for name in RECIPES},
    "OpusFilter's rules": opus_rules,
    "MiniLM cosine": partial(by_cosine, DEFAULT_ENCODER, 0.75),
    "LaBSE cosine": partial(by_cosine, LABSE, 0.75),
}

if __name__ == "__main__":
    is_development = "--development" in sys.argv
    names, rows = [name for name in sys.argv[1:] if name in SIFTERS] or list(SIFTERS), corpus(is_development)
    shares = [shares_kept(SIFTERS[name], rows) for name in names]
    if not is_development:
        (crawl,) = test_sets("crawl-es")
        labels = ["crawl-es, valid" if gold else "crawl-es, wrong" for gold in crawl.gold]
        spanish_first = [(spanish, english) for english, spanish in crawl.pairs]
        for name, own in zip(names, shares, strict=True):
            own |= shares_kept(SIFTERS[name], list(zip(labels, spanish_first, strict=True)))
    print_table(["Kept", *names], [[kind, *(own[kind] for own in shares)] for kind in shares[0]])
