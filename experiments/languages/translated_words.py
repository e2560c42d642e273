"""Count which English words translators keep, and write the list of those that they do not."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from cnrc_sts.languages.translated_words import EVERY_LANGUAGE, SHIPPED_TRANSLATED_WORDS
from experiments.languages.rule_sets import Row, prose, sampled, strings

_PROSE = ("ntrex", "tico19", "tatoeba")
_NO_PROSE = re.compile(
    r"""\{[^{}]*\}|<[^<>]*>|"[^"]*"|(?<!\w)'[^']*'|\S*[_=/\\%$@]\S*|\w+\.\w+|(?<!\w)-\S+"""
)
_WORD = re.compile(r"(?<![A-Za-zÀ-ɏ])[A-Za-z]{2,}(?![A-Za-zÀ-ɏ])")
_FEWEST_TEXTS, _FEWEST_PAIRS, _FEWEST_LANGUAGES = 3, 30, 6  # For a word to be judged at all.
_FEWEST_IN_A_LANGUAGE = 8  # Pairs, for a word to be judged in one language.
_BY_MISTAKE = 0.02  # The share of a language's pairs in which a word may be left.


def translated(rows: Iterable[Row]) -> dict[str, str]:
    seen, kept, texts = defaultdict(Counter), defaultdict(Counter), defaultdict(set)
    for tag, foreign, english, _ in rows:
        left = set(_WORD.findall(foreign.lower()))
        for word in filter(str.islower, set(_WORD.findall(_NO_PROSE.sub(" ", english)))):
            seen[word][tag[:2]] += 1
            kept[word][tag[:2]] += word in left
            texts[word].add(english)
    lists = defaultdict(list)
    for word, counts in sorted(seen.items()):
        if (
            len(texts[word]) < _FEWEST_TEXTS
            or counts.total() < _FEWEST_PAIRS
            or len(counts) < _FEWEST_LANGUAGES
        ):
            continue
        keeping = {each for each, count in counts.items() if kept[word][each] > _BY_MISTAKE * count}
        others = [
            each for each, count in counts.items() if count >= _FEWEST_IN_A_LANGUAGE and each not in keeping
        ]
        for language in others if keeping else [*others, EVERY_LANGUAGE]:
            lists[language.replace("nb", "no")].append(word)
    return {language: " ".join(words) for language, words in sorted(lists.items())}


def development_rows() -> list[Row]:
    return strings(held_out=False) + sampled(
        (row for row in prose(held_out=False) if row.origin in _PROSE), 10_000
    )


if __name__ == "__main__":
    SHIPPED_TRANSLATED_WORDS.write_text(
        json.dumps(translated(development_rows()), indent=0) + "\n", encoding="utf-8"
    )
