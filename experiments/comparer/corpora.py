"""The parallel text that the comparer learns from. None of it is non-commercial, no-derivatives or GPL."""

import json
import re
import zlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

from cnrc_sts.base.storage import atomic_file
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.cleaning import clean
from experiments.common import CORPORA, STS, WORK
from experiments.comparer.held_out import may_be_tuned_on

FOLDER = WORK / "comparer"

# Dutch, Polish, Turkish, Estonian and Czech are never tuned on, to show whether the gains carry over.
LANGUAGES = ("es", "de", "fr", "it", "pt", "ru", "zh", "ja", "ro", "ar", "ca")
# FLORES and PUD are left for development.
PROSE = (
    *("news-commentary-v11", "newstest2008-2011", "newstest", "newstest2016", "ntrex", "globalvoices"),
    *("oldi-seed", "tico19", "xquad", "mt-geneval"),
)

Translation = tuple[str, str]  # Foreign, then English.


def kept_on_disk(make: Callable[[], Any]) -> Callable[[], Any]:
    """Keep a costly result as JSON, under the name of the function that makes it."""

    @cache
    @wraps(make)
    def kept() -> Any:
        path = FOLDER / f"{make.__name__}.json"
        if not path.exists():
            FOLDER.mkdir(parents=True, exist_ok=True)
            with atomic_file(path) as scratch:
                scratch.write_text(json.dumps(make(), ensure_ascii=False), encoding="utf-8")
        return json.loads(path.read_text(encoding="utf-8"))

    return kept


def is_development(key: str) -> bool:
    """True for a fixed fifth of all keys."""
    return zlib.crc32(key.encode()) % 5 == 0


def read_table(path: Path) -> list[dict[str, str]]:
    header, *rows = (line.split("\t") for line in read_lines(path))
    return [dict(zip(header, row, strict=True)) for row in rows]


def read_parallel(name: str, language: str) -> list[Translation]:
    """Empty where the corpus lacks the language."""
    paths = [path for path in (CORPORA / "parallel").iterdir() if path.name == f"{name}.{language}-en.tsv.xz"]
    rows = (line.split("\t") for path in paths for line in read_lines(path))
    return [(clean(foreign), clean(english)) for foreign, english in rows]


def _tunable(names: tuple[str, ...], language: str) -> list[Translation]:
    return [pair for name in names for pair in read_parallel(name, language) if may_be_tuned_on(*pair)]


@kept_on_disk
def prose() -> dict[str, list[Translation]]:
    return {language: _tunable(PROSE, language) for language in LANGUAGES}


@kept_on_disk
def everyday() -> dict[str, list[Translation]]:
    return {language: _tunable(("tatoeba",), language) for language in LANGUAGES}


def plain_strings(language: str) -> list[Translation]:
    """Interface strings with no markup or placeholder, which the comparer never sees."""
    return [pair for pair in read_parallel("interface", language) if not re.search("[%{<&]", "".join(pair))]


@kept_on_disk
def interface() -> dict[str, list[Translation]]:
    return {
        language: [
            pair
            for pair in plain_strings(language)
            if may_be_tuned_on(*pair) and not is_development(pair[1].lower())
        ]
        for language in (*LANGUAGES, "gl")
    }


def benchmark_rows(language: str) -> list[dict[str, str]]:
    return read_table(STS / "stsbenchmark-multilingual" / f"stsb.{language}.tsv.xz")


@kept_on_disk
def benchmark_translations() -> dict[str, dict[str, str]]:
    """Each English sentence of STS Benchmark train, in the languages that are tuned on."""
    english = benchmark_rows("en")
    translations: dict[str, dict[str, str]] = {}
    for language in LANGUAGES[:8]:
        for original, row in zip(english, benchmark_rows(language), strict=True):
            for column in ("sentence1", "sentence2"):
                if row["split"] == "train" and may_be_tuned_on(original[column], row[column]):
                    translations.setdefault(clean(original[column]), {})[language] = clean(row[column])
    return translations


def wikipedia_sentences(language: str, leading: int) -> list[str]:
    """The first few sentences of each article."""
    sentences = []
    for line in read_lines(CORPORA / "wikipedia" / f"{language}.jsonl.xz"):
        opening = clean(json.loads(line)["text"][: 300 * leading])
        sentences += re.split(r"(?<=[a-z)\d]{2}\.) (?=[A-Z])", opening)[:-1][:leading]
    return [text for text in dict.fromkeys(sentences) if 40 < len(text) < 260 and may_be_tuned_on(text)]


def detokenised(text: str) -> str:
    """Without the spaces that a tokeniser added, by which a network could tell the sets apart."""
    text = re.sub(r"(?<=[\u3000-\u9fff\uff00-\uffef]) | (?=[\u3000-\u9fff\uff00-\uffef])", "", clean(text))
    text = re.sub(r" (?=[.,;:!?%)\]]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[(\[¿¡$]) ", "", text)
    return re.sub(r'" ([^"]*) "', r'"\1"', text.replace("''", '"')).replace(" - ", "-")
