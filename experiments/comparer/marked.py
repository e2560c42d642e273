"""Translation errors that people marked, as examples."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from statistics import mean
from typing import Any

from cnrc_sts.features.comparer.examples import Example, Span, differences
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.text.cleaning import clean
from experiments.common import DATA
from experiments.comparer.corpora import detokenised, is_development, read_table
from experiments.comparer.held_out import is_unreported, may_be_tuned_on

ERRORS = DATA / "errors"

Row = dict[str, Any]


def _rows(pattern: str) -> Iterator[Row]:
    for path in sorted(ERRORS.glob(pattern)):
        yield from map(json.loads, read_lines(path))


def _is_serious(error: Row) -> bool:
    """Where the errors have no categories, every major one counts."""
    of_meaning = (error["category"] or "accuracy").lower().startswith("accuracy")
    return of_meaning and error["severity"] in ("major", "critical")


def _verdict(row: Row) -> float | None:
    """1 for a serious error of meaning, 0 for nothing major and nothing wrong with meaning or terms."""
    errors = [e for e in row["errors"] if not (e["category"] or "").lower().startswith("source")]
    if any(map(_is_serious, errors)):
        return 1.0
    doubtful = any(
        e["severity"] in ("major", "critical")
        or (e["category"] or "").lower().startswith(("accur", "termin"))
        for e in errors
    )
    return None if doubtful else 0.0


def _spans(rows: list[Row], side: str) -> list[Span]:
    """Of the serious errors, in the cleaned text."""
    text = rows[0][side]
    return [
        (len(clean(text[: error["start"]] + "x")) - 1, len(clean(text[: error["end"]])))
        for row in rows
        for error in row["errors"]
        if _is_serious(error) and error["side"] == side and error["start"] is not None
    ]


def _from_spans(rows: Iterator[Row]) -> list[Example]:
    """One example for each pair, however many people marked it."""
    by_pair = defaultdict(list)
    for row in rows:
        by_pair[row["source"], row["translation"]].append(row)
    examples = []
    for pair, marked in by_pair.items():
        verdicts = [verdict for verdict in map(_verdict, marked) if verdict is not None]
        if verdicts and is_unreported(*pair):
            # One reader who finds an error counts for more than one who finds none.
            error = mean(verdicts) ** 0.5
            in_source = _spans(marked, "source") or (None if error else ())
            similarity = (2.0, 4.6) if error == 1 else None if error else (4.5, 5.0)
            examples.append(
                Example(*map(clean, pair), similarity, error, in_source, _spans(marked, "translation"))
            )
    return examples


def biomedical(development: bool, direction: str = "*") -> list[Example]:
    """Bio-MQM, split by document."""
    rows = _rows(f"bio-mqm/bio-mqm.{direction}.jsonl.xz")
    return _from_spans(row for row in rows if is_development(row["doc"]) == development)


def news_spans() -> list[Example]:
    """These have no categories, so a major error may be one of fluency."""
    examples = _from_spans(_rows("wmt-qe-spans/*"))
    return [example._replace(similarity=None, error=0.8 * example.error) for example in examples]


def general_mqm() -> list[Example]:
    """For development only: other people's errors, in other domains."""
    return _from_spans(_rows("wmt-mqm/wmt23.zh-en.*"))


def assessed(direction: str, split: str) -> list[Example]:
    """MLQE-PE: direct assessments, and the corrections of the worst translations."""
    examples = []
    for row in _rows(f"mlqe-pe/mlqe-pe.{direction}.jsonl.xz"):
        source, translation = clean(row["source"]), detokenised(row["translation"])
        if row["split"] != split or not may_be_tuned_on(source, translation):
            continue
        if row["score"] >= 85 and row["hter"] < 0.15:
            examples.append(Example(source, translation, (4.4, 5.0), 0.0, (), ()))
        elif row["score"] <= 55 and row["hter"] > 0.1:
            wrong = differences(translation, detokenised(row["post_edit"]))[0] if row["hter"] < 0.45 else None
            examples.append(Example(source, translation, (0.5, 4.3), 1.0, None, wrong))
    return examples


def critical(language: str) -> list[Example]:
    """WMT21's critical errors. A pair that nobody called critical may still be poor."""
    examples = []
    for row in read_table(ERRORS / "wmt21-critical" / f"wmt21-critical.en-{language}.tsv.xz"):
        texts = clean(row["source"]), detokenised(row["translation"])
        is_clear = row["label"] == "ERR" or not set(row["votes"]) & set("123456789")
        if is_clear and may_be_tuned_on(*texts):
            examples.append(Example(*texts, None, 1.0 if row["label"] == "ERR" else 0.2))
    return examples


def hallucinations() -> list[Example]:
    """For development only."""
    rows = read_table(ERRORS / "nmt-hallucinations" / "nmt-hallucinations.de-en.tsv.xz")
    return [
        Example(clean(row["source"]), clean(row["translation"]), None, float("1" in list(row.values())[3:]))
        for row in rows
    ]


def perturbed() -> list[Example]:
    """ContraTICO, whose changes a language model made."""
    errors = {"alteration": 1.0, "omission": 0.9, "expansion_impact": 0.9, "synonym": 0.0, "word_order": 0.0}
    examples = []
    for row in read_table(ERRORS / "contratico" / "contratico.en-es.tsv.xz"):
        source, changed, correct = (clean(row[name]) for name in ("source", "translation", "correct"))
        error = errors.get(row["perturbation"])
        if error is not None and changed != correct and may_be_tuned_on(source, correct):
            marks = (None, differences(changed, correct)[0]) if error else ((), ())
            examples.append(Example(source, changed, (2.0, 4.4) if error else (4.4, 5.0), error, *marks))
    return examples


def paraphrases(development: bool) -> list[tuple[dict[str, list[str]], bool]]:
    """PAWS-X: each pair in every language that has it, and whether its sentences mean the same."""
    languages = ("en", "es", "de", "fr", "zh", "ja")
    tables = [read_table(ERRORS / "paws-x" / f"paws-x.{language}.tsv.xz") for language in languages]
    pairs = []
    for rows in zip(*tables, strict=True):
        texts = {
            language: [detokenised(row["sentence1"]), detokenised(row["sentence2"])]
            for language, row in zip(languages, rows, strict=True)
            if row["label"] == rows[0]["label"] and not {"", "NS"} & {row["sentence1"], row["sentence2"]}
        }
        if not ({"en", "es"} <= texts.keys() and is_unreported(*texts["en"], *texts["es"])):
            continue
        # Split by a word, not by the sentence: the same words recur in several orders.
        if is_development(max(sorted(texts["en"][0].lower().split()), key=len)) == development:
            pairs.append((texts, rows[0]["label"] == "1"))
    return pairs


def matched_by_length(examples: list[Example]) -> list[tuple[Example, Example]]:
    """Each error with a sound pair of about its length, since long sentences hold more errors."""
    chance, by_length = random.Random(0), defaultdict(list)

    def band(example: Example) -> tuple[int, int]:
        scripts = sum(max(text) > "\u036f" and max(text[:9]) > "\u036f" for text in example[:2])
        return scripts, round(2 * len(example.first + example.second) ** 0.4)

    for example in chance.sample(examples, len(examples)):
        if example.error < 0.5:
            by_length[band(example)].append(example)
    wrong = [example for example in chance.sample(examples, len(examples)) if example.error >= 0.5]
    return [(example, by_length[band(example)].pop()) for example in wrong if by_length[band(example)]]
