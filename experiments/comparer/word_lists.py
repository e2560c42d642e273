"""Opposites, near words and synonyms, from which edits that look like real errors are made."""

from collections import defaultdict
from itertools import permutations
from pathlib import Path

import numpy as np

from cnrc_sts.features.comparer.edits import WordLists
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.pack import pack_of
from experiments.comparer.corpora import kept_on_disk

_COMMON_WORDS = 14_000


def opposites() -> dict[str, dict[str, list[str]]]:
    tables: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    lines = Path(__file__).with_name("opposites.txt").read_text(encoding="utf-8").splitlines()
    for entry in (entry for line in lines if not line.startswith("#") for entry in line.split()):
        if entry.startswith("["):
            table = tables[entry.strip("[]")]
            continue
        for form in {entry.replace("*", ending) for ending in ("o", "a", "os", "as")}:
            for word, other in [form.split(">")] if ">" in form else permutations(form.split("/"), 2):
                table[word] = sorted({*table[word], other.replace("_", " ")})
    return tables


def _inflection(word: str, language: str) -> str:
    if language == "es":
        return word[-2:] if word[-1] in "srn" else word[-1]
    return next((ending for ending in ("ing", "ed", "ly", "s") if word.endswith(ending)), "")


@kept_on_disk
def related_words() -> dict[str, dict[str, dict[str, list[str]]]]:
    """Words are close if their English vectors are. Close words that share a translation are synonyms."""
    resources, lists = Resources(), {}
    lexicon = resources.lexicon
    for language, vocabulary, translate in (
        ("es", lexicon.foreign_words(), lexicon.to_english),
        ("en", lexicon.english_words(), lexicon.from_english),
    ):
        chances = {word: dict(translate(word, 10)) for word in vocabulary}
        words = [
            word
            for word in vocabulary[:_COMMON_WORDS]
            if len(word) > 3
            and word.isalpha()
            and not pack_of(language).is_function_word(word)
            and chances[word]
        ]
        vectors = resources.vectors.lookup([next(iter(chances[w])) if language == "es" else w for w in words])
        near, synonyms = defaultdict(list), defaultdict(list)
        for word, vector in zip(words, vectors, strict=True):
            cosines = vectors @ vector
            for at in np.argpartition(-cosines, 60)[:60]:
                other = words[at]
                if other[:4] == word[:4] or _inflection(other, language) != _inflection(word, language):
                    continue
                shared = sum(
                    min(chance, chances[other].get(each, 0)) for each, chance in chances[word].items()
                )
                stems = [{each[:4] for each in chances[one]} for one in (word, other)]
                if shared > 0.45 and cosines[at] > 0.65:
                    synonyms[word].append(other)
                elif stems[0].isdisjoint(stems[1]) and 0.3 < cosines[at] < 0.62:
                    near[word].append(other)
        translations = {
            word: [each for each, chance in found.items() if chance > 0.03] for word, found in chances.items()
        }
        lists[language] = {"near": near, "synonyms": synonyms, "translations": translations}
    return lists


def word_lists(language: str, opposite_language: str) -> WordLists:
    known = dict(related_words().get(language, {}))
    if {language, opposite_language} != {"es", "en"}:
        known.pop("translations", None)
    return WordLists(dict(opposites()[language]), **known)
