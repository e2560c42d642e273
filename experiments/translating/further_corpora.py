"""The aligned corpora behind the lexicons of the further languages. Each is made once and kept under WORK.

None of the text is non-commercial, no-derivatives or GPL. FLORES, Django's and Wagtail's strings, ParaCrawl,
STS Benchmark, a fifth of Tatoeba and the last lines of each newstest are left for development.
"""

import json
from collections.abc import Iterator
from functools import cache

import numpy as np

from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.cleaning import sentence_key
from cnrc_sts.translation.alignment import Alignment, align
from cnrc_sts.translation.corpus import MAX_TOKENS, ParallelCorpus, Text, number_text, split_tokens
from experiments.common import DATA, WORK
from experiments.comparer.corpora import Translation, detokenised, is_development, read_parallel, read_table
from experiments.comparer.held_out import has_no_reported_string, may_be_tuned_on
from experiments.cross_encoder.projects import messages

FOLDER = WORK / "further-lexicons"

_ERRORS = DATA / "errors"
_DEVELOPMENT_NEWS = 500  # Lines.


def development_news(language: str) -> list[Translation]:
    """Empty for Portuguese, which has no newstest."""
    return read_parallel("newstest", language)[-_DEVELOPMENT_NEWS:]


def development_everyday(language: str) -> list[Translation]:
    return [pair for pair in read_parallel("tatoeba", language) if is_development(pair[1])]


def _records(corpus: str, language: str) -> Iterator[dict]:
    for direction in (f"{language}-en", f"en-{language}"):
        for path in (_ERRORS / corpus).glob(f"{corpus}.{direction}.jsonl.xz"):
            yield from map(json.loads, read_lines(path))


def _turned(record: dict, translation: str) -> Translation:
    pair = record["source"], detokenised(translation)
    return pair[::-1] if record["source_language"] == "en" else pair


def _from_error_sets(language: str) -> Iterator[Translation]:
    """Post-edits, people's translations of abstracts and of Wikipedia, and sound machine translations."""
    yield from (_turned(each, each["post_edit"]) for each in _records("mlqe-pe", language))
    best_last = sorted(_records("bio-mqm", language), key=lambda each: each["score"])
    yield from {each["source"]: _turned(each, each["translation"]) for each in best_last}.values()
    for path in (_ERRORS / "paws-x").glob(f"paws-x.{language}.tsv.xz"):
        for row, english in zip(
            read_table(path), read_table(path.with_name("paws-x.en.tsv.xz")), strict=True
        ):
            yield row["sentence1"], detokenised(english["sentence1"])  # The second has the same words.
    for path in (_ERRORS / "wmt21-critical").glob(f"*.en-{language}.tsv.xz"):
        sound = (row for row in read_table(path) if row["label"] == "NOT")
        yield from ((detokenised(row["translation"]), row["source"]) for row in sound)


@cache
def _messages() -> list:
    return messages("tuning")


def _interface_strings(language: str) -> Iterator[Translation]:
    for message in _messages():
        for tag in (language, f"{language}-Hant"):
            yield from ((foreign, message.english) for foreign in message.translations.get(tag, ()))


def training_pairs(language: str) -> list[Translation]:
    pairs = [
        pair for name in ("tatoeba", "newstest", "ntrex", "tico19") for pair in read_parallel(name, language)
    ]
    pairs += [*_from_error_sets(language), *_interface_strings(language)]
    development = [
        *development_news(language),
        *development_everyday(language),
        *read_parallel("flores-devtest", language),
        *read_parallel("interface", language),
    ]
    left_out = {sentence_key(english) for _, english in development if " " in english}
    return [
        pair
        for pair in dict.fromkeys(pairs)
        if sentence_key(pair[1]) not in left_out and may_be_tuned_on(*pair) and has_no_reported_string(*pair)
    ]


def _make(language: str) -> None:
    tokens = ([split_tokens(text) for text in pair] for pair in training_pairs(language))
    pairs = [pair for pair in tokens if all(0 < len(side) <= MAX_TOKENS for side in pair)]
    foreign, english = (number_text(side).lowercased() for side in zip(*pairs, strict=True))
    arrays = align(ParallelCorpus(foreign, english, len(pairs)))._asdict()
    for name, text in (("foreign", foreign), ("english", english)):
        arrays |= {f"{name}_ids": text.ids, f"{name}_starts": text.starts}
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{language}.json").write_text(json.dumps({"foreign": foreign.words, "english": english.words}))
    np.savez(FOLDER / f"{language}.npz", **arrays)


def aligned_corpus(language: str) -> tuple[ParallelCorpus, Alignment]:
    """In lower case."""
    if not (FOLDER / f"{language}.npz").exists():
        _make(language)
    words, arrays = json.loads((FOLDER / f"{language}.json").read_text()), np.load(FOLDER / f"{language}.npz")
    foreign, english = (Text(words[name], arrays[f"{name}_ids"], arrays[f"{name}_starts"]) for name in words)
    alignment = Alignment(arrays["of_foreign"], arrays["of_english"])
    return ParallelCorpus(foreign, english, len(foreign.starts) - 1), alignment
