"""Translations with one word replaced by another of its kind: apples for oranges, blue for red.

Their vectors are close, so a network that learns to forgive free translations forgives these too, unless it
is shown many. The untuned entailment network reads both English sentences, and says which differ.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

import numpy as np

from cnrc_sts.features.comparer.examples import Example, differences, sound, word_spans
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.pack import pack_of
from experiments.comparer import corpora, teachers
from experiments.comparer.corpora import is_development, kept_on_disk
from experiments.comparer.curriculum import everyday_and_captions
from experiments.comparer.near_misses import Source
from experiments.comparer.taught import Rows
from experiments.comparer.word_lists import opposites
from experiments.cross_encoder.projects import messages

_SENTENCES = {"everyday": 6500, "prose": 2500, "strings": 3000}
_LONGEST = 110  # Characters of English.
_NEIGHBOURS, _LEAST_COSINE = 20, 0.35
_MOST_USES = 8  # Of one word as the replaced one.

Translation = tuple[str, str, str]  # A language, a text in it, and its English.


def _translations() -> dict[str, list[Translation]]:
    def flat(corpus: dict[str, list[corpora.Translation]]) -> list[Translation]:
        chance = random.Random(0)
        sizes = {
            language: min(len(own), 24_000 if language == "es" else 6000) for language, own in corpus.items()
        }
        return [(each, *pair) for each, own in corpus.items() for pair in chance.sample(own, sizes[each])]

    strings = [
        (language, texts[0], message.english)
        for message in messages("tuning")
        for language, texts in message.translations.items()
    ]
    return {"everyday": flat(everyday_and_captions()), "prose": flat(corpora.prose()), "strings": strings}


class _Replacer:
    """Finds a word that is near another, shares no translation with it, and fits between its neighbours."""

    def __init__(self, texts: set[str]) -> None:
        lists = [["", *(text[a:b] for a, b in word_spans(text)), ""] for text in map(str.lower, texts)]
        self._bigrams = {bigram for words in lists for bigram in pairwise(words)}
        counts, resources = Counter(word for words in lists for word in words), Resources()
        self._lexicon, self._uses = resources.lexicon, Counter[str]()
        self._words = sorted(
            word
            for word, count in counts.items()
            if count > 2 and len(word) > 2 and word.isalpha() and not pack_of("en").is_function_word(word)
        )
        self._vectors = dict(zip(self._words, resources.vectors.lookup(self._words), strict=True))
        self._table, self._rivals = np.stack(list(self._vectors.values())), cache(self._nearest)

    def _stems(self, word: str) -> set[str]:
        return {word[:4], *(each[:4] for each, _ in self._lexicon.from_english(word, 4))}

    def _nearest(self, word: str) -> list[str]:
        cosines = self._table @ self._vectors[word]
        near = (self._words[at] for at in np.argsort(-cosines)[:_NEIGHBOURS] if cosines[at] > _LEAST_COSINE)
        return [each for each in near if self._stems(word).isdisjoint(self._stems(each))]

    def replaced(self, text: str, chance: random.Random) -> str | None:
        spans = word_spans(text)
        words = ["", *(text[start:end].lower() for start, end in spans), ""]
        for at in chance.sample(range(len(spans)), len(spans)):
            (before, word, after), (start, end) = words[at : at + 3], spans[at]
            if word in self._vectors and self._uses[word] < _MOST_USES:
                fitting = [
                    new for new in self._rivals(word) if {(before, new), (new, after)} <= self._bigrams
                ]
                if fitting:
                    self._uses[word] += 1
                    new = chance.choice(fitting[:4])
                    return text[:start] + (new.capitalize() if text[start].isupper() else new) + text[end:]
        return None


def _candidates() -> Iterator[dict[str, str]]:
    chance, translations = random.Random(0), _translations()
    replacer = _Replacer({english for own in translations.values() for *_, english in own})
    for kind, own in translations.items():
        short = [each for each in own if len(each[2]) <= _LONGEST]
        for language, foreign, english in chance.sample(short, min(len(short), 3 * _SENTENCES[kind] // 2)):
            if changed := replacer.replaced(english, chance):
                yield {"language": language, "foreign": foreign, "english": english, "changed": changed}


@kept_on_disk
def replaced_words() -> Rows:
    """Each has the chance that its English entails the changed one."""
    rows = list(_candidates())
    chances = teachers.entailment([(row["english"], row["changed"]) for row in rows])
    return [row | {"entailed": chance} for row, chance in zip(rows, chances, strict=True)]


def wrong(development: bool) -> Rows:
    """A twenty-fifth of the sentences are left for development."""
    rows = (row for row in replaced_words() if row["entailed"] < 0.1)
    return [
        row for row in rows if all(map(is_development, (row["english"], row["english"][::-1]))) == development
    ]


def _example(foreign: str, english: str, changed: str, chance: random.Random) -> list[Example]:
    highest = min(2.2 + 0.2 * english.count(" "), 3.8)
    wrong = Example(foreign, changed, (highest - 1, highest), 1.0, None, differences(english, changed)[1])
    return [sound(foreign, english), wrong] if chance.random() < 0.7 else [wrong]


def wrong_words() -> Source:
    """Those pairs; and other sentences, with the same replacements or with those of the list of opposites."""
    rows, held_out = wrong(development=False), {row["english"] for row in wrong(development=True)}
    listed = [(word, new) for word, own in opposites()["en"].items() for new in own if new.isalpha()]
    found = [
        (row["english"][slice(*old[0])].lower(), row["changed"][slice(*new[0])].lower())
        for row in rows
        for old, new in [differences(row["english"], row["changed"])]
        if len(old) == len(new) == 1
    ]
    wanted, holders = {word for word, _ in listed + found}, defaultdict(list)
    for _, foreign, english in chain.from_iterable(_translations().values()):
        if len(english) <= _LONGEST and english not in held_out:
            for start, end in word_spans(english):
                if english[start:end] in wanted:
                    holders[english[start:end]].append((foreign, english, start, end))

    def draw(chance: random.Random) -> list[Example]:
        if chance.random() < 0.35:
            row = chance.choice(rows)
            return _example(row["foreign"], row["english"], row["changed"], chance)
        word, new = chance.choice(listed if chance.random() < 0.5 else found)
        if not holders[word]:
            return []
        foreign, english, start, end = chance.choice(holders[word])
        return _example(foreign, english, english[:start] + new + english[end:], chance)

    return draw
