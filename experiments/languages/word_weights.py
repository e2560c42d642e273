"""Make the shipped word weights: sentence frequencies over news, everyday sentences and Wikipedia."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from cnrc_sts.formats.lines import read_lines
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.tokens import is_word, lower_tokens
from cnrc_sts.languages.word_weights import SHIPPED_WORD_WEIGHTS, save_word_counts
from cnrc_sts.text.cleaning import unaccent
from experiments.common import CORPORA

PARALLEL = ("news-commentary-v11", "tatoeba", "europarl-sample")
WIKIPEDIA_CHARACTERS = {
    "en": 2500,
    "es": 1500,
}  # From each article's start: about as much text in each language.
VOCABULARY = 80_000


def sentences(language: Language) -> Iterator[str]:
    for name in PARALLEL:
        for line in read_lines(CORPORA / "parallel" / f"{name}.es-en.tsv.xz"):
            yield line.split("\t")[language == "en"]
    for line in read_lines(CORPORA / "wikipedia" / f"{language}.jsonl.xz"):
        yield from re.split(r"(?<=\.)\s+|\n", json.loads(line)["text"][: WIKIPEDIA_CHARACTERS[language]])[:-1]


def count(language: Language) -> tuple[dict[str, int], int]:
    counts: Counter[str] = Counter()
    total = 0
    for sentence in sentences(language):
        counts.update(set(lower_tokens(sentence)))
        total += 1
    ranked = sorted(counts.items(), key=lambda item: (-item[1], item[0]))
    kept = dict([(word, n) for word, n in ranked if is_word(word)][:VOCABULARY])
    if language == "es":  # A word typed without its accents is no rarer for it.
        for word, n in list(kept.items()):
            kept[unaccent(word)] = max(n, kept.get(unaccent(word), 0))
    return kept, total


if __name__ == "__main__":
    save_word_counts(SHIPPED_WORD_WEIGHTS, {language: count(language) for language in ("en", "es")})
