"""The corpus of interface strings, and catalogues made of it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from cnrc_sts.formats.lines import read_lines
from experiments.common import CORPORA

Pairs = list[tuple[str, str]]  # English, and its translation.


def projects() -> list[Path]:
    return sorted((CORPORA / "interface").glob("*.tsv.xz"))


def strings_of(project: Path) -> dict[str, Pairs]:
    """By language, without plural forms and the items of arrays."""
    by_language = defaultdict(list)
    for line in read_lines(project):
        language, translation, english, key = line.split("\t")
        if "[" not in key:
            by_language[language].append((english, translation))
    return by_language


def write_catalogue(path: Path, language: str, pairs: Iterable[tuple[str, str]]) -> Path:
    """A PO file in which each pair's context is its number."""
    entries = [f'msgid ""\nmsgstr "Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"\n']
    for number, texts in enumerate(pairs):
        english, translation = (json.dumps(text, ensure_ascii=False) for text in texts)
        entries.append(f'msgctxt "{number}"\nmsgid {english}\nmsgstr {translation}\n')
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(entries), encoding="utf-8")
    return path
