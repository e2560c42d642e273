"""Examples from parallel text: a sound translation, beside the same with an error or a harmless change."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from cnrc_sts.features.comparer.examples import Example, Range, Span, sound, word_spans
from cnrc_sts.text.cleaning import unaccent

_FUNCTION_WORD_SHARE = 0.008  # A word in a larger share of the sentences carries little meaning.
_CONJUNCTIONS = frozenset(["and", "or", "y", "o", "e", "u", "et", "ou", "und", "oder", "i", "и", "или"])


class WordLists(NamedTuple):
    """What is known of a language's lower-case words. Each list may be empty."""

    opposites: Mapping[str, Sequence[str]] = {}  # Antonyms, negations and false friends.
    near: Mapping[str, Sequence[str]] = {}  # Of the same kind, with another meaning.
    synonyms: Mapping[str, Sequence[str]] = {}
    translations: Mapping[str, Collection[str]] = {}  # Into the other side's language.


class Edit(NamedTuple):
    changes: Sequence[tuple[Span, str]]  # In the order of the text.
    similarity: Range | None  # None for a harmless edit.
    reaches_other_side: bool = True  # Whether words opposite have lost their counterpart.


class Editor:
    """Edits texts of one language, knowing which words its corpus has in which surroundings."""

    def __init__(self, corpus: Sequence[str], lists: WordLists | None = None) -> None:
        self._corpus, self._lists = corpus, lists or WordLists()
        self._counts = Counter(word for text in corpus for word in set(_words(text.lower())))
        self._commonest = max(_FUNCTION_WORD_SHARE * len(corpus), 5)
        between = defaultdict(set)
        for words in map(_words, corpus):
            for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
                if self._is_content(word):
                    between[before, after].add(word)
        self._between = {context: sorted(words) for context, words in between.items() if len(words) > 1}
        self._kinds: dict[Callable[[str, str, random.Random], Edit | None], float] = {
            self._opposite: 5,
            self._near_word: 3,
            self._fitting_word: 2,
            self._other_name: 1,
            self._other_number: 1.5,
            self._swapped: 4,
            self._dropped: 2,
            self._cut_short: 0.7,
            self._added: 1.5,
            self._untranslated: 0.8,
            self._synonym: 2.5,
            self._dropped_comma: 0.3,
        }

    def examples(self, text: str, other: str, chance: random.Random) -> list[Example]:
        """The sound pair, and the pair with `text` edited if any edit suits it."""
        for kind in chance.choices(list(self._kinds), list(self._kinds.values()), k=6):
            edit = kind(text, other, chance)
            if edit and (example := self._applied(edit, text, other)).first.strip() not in ("", text):
                return [sound(text, other), example]
        return [sound(text, other)]

    def reordered(self, text: str, other: str, chance: random.Random) -> list[Example]:
        """The sound pair, and the pair with two words of `text` swapped. Nothing, if no two suit."""
        edit = self._swapped(text, other, chance)
        return [sound(text, other), self._applied(edit, text, other)] if edit else []

    def _applied(self, edit: Edit, text: str, other: str) -> Example:
        edited, done, wrong = "", 0, []
        for (start, end), new in edit.changes:
            edited += text[done:start]
            wrong.append((len(edited), len(edited) + len(new)))
            edited, done = edited + new, end
        edited += text[done:]
        if edit.similarity is None:
            return Example(edited, other, (4.4, 5.0), 0.0, (), ())
        lost = [word for (start, end), _ in edit.changes for word in _words(text[start:end])]
        opposite = self._counterparts(lost, other) if edit.reaches_other_side else ()
        return Example(edited, other, edit.similarity, 1.0, [s for s in wrong if s[0] < s[1]], opposite)

    def _counterparts(self, words: Sequence[str], other: str) -> list[Span] | None:
        """Where the other side has these words; None unless every content word is found."""
        found = []
        for word in words:
            wanted = {word.lower(), *self._lists.translations.get(word.lower(), ())}
            spans = [(start, end) for start, end in word_spans(other) if other[start:end].lower() in wanted]
            if len(spans) == 1:
                found += spans
            elif self._is_content(word):
                return None
        return found or None

    def _is_content(self, word: str) -> bool:
        return self._counts[word.lower()] < self._commonest and not word.isdigit()

    def _from_list(
        self, text: str, choices: Mapping[str, Sequence[str]], chance: random.Random
    ) -> list[tuple[Span, str]]:
        listed = [(start, end) for start, end in word_spans(text) if text[start:end].lower() in choices]
        if not listed:
            return []
        # Rare words first, or most edits would be of the same few.
        start, end = chance.choices(
            listed, [(self._counts[text[a:b].lower()] + 9) ** -0.5 for a, b in listed]
        )[0]
        new = chance.choice(choices[text[start:end].lower()])
        if not new:
            return [((start, end + text.startswith(" ", end)), "")]
        return [((start, end), new.capitalize() if text[start].isupper() else new)]

    def _opposite(self, text: str, other: str, chance: random.Random) -> Edit | None:
        changes = self._from_list(text, self._lists.opposites, chance)
        return Edit(changes, _one_word_wrong(text, -0.3)) if changes else None

    def _near_word(self, text: str, other: str, chance: random.Random) -> Edit | None:
        changes = self._from_list(text, self._lists.near, chance)
        return Edit(changes, _one_word_wrong(text, 0.2)) if changes else None

    def _synonym(self, text: str, other: str, chance: random.Random) -> Edit | None:
        changes = self._from_list(text, self._lists.synonyms, chance)
        return Edit(changes, None) if changes else None

    def _fitting_word(self, text: str, other: str, chance: random.Random) -> Edit | None:
        return self._from_corpus(text, str.islower, chance)

    def _other_name(self, text: str, other: str, chance: random.Random) -> Edit | None:
        return self._from_corpus(text, str.istitle, chance)

    def _from_corpus(self, text: str, suits: Callable[[str], bool], chance: random.Random) -> Edit | None:
        """A word that the corpus has between the same two neighbours, so that the text stays fluent."""
        spans, words = word_spans(text), ["", *_words(text), ""]
        for at in chance.sample(range(len(spans)), len(spans)):
            before, word, after = words[at : at + 3]
            if suits(word) and self._is_content(word) and (fitting := self._between.get((before, after))):
                new = chance.choice(fitting)
                if suits(new) and new[:4] != word[:4] and new not in self._lists.synonyms.get(word, ()):
                    return Edit([(spans[at], new)], _one_word_wrong(text))
        return None

    def _other_number(self, text: str, other: str, chance: random.Random) -> Edit | None:
        numbers = [(start, end) for start, end in word_spans(text) if text[start:end].isdecimal()]
        if not numbers:
            return None
        start, end = chance.choice(numbers)
        at = chance.randrange(start, end)
        digit = chance.choice([each for each in "123456789" if each != text[at]])
        return Edit([((start, end), text[start:at] + digit + text[at + 1 : end])], _one_word_wrong(text, 0.2))

    def _swapped(self, text: str, other: str, chance: random.Random) -> Edit | None:
        """Two names, numbers or nouns change places: harmless if only `and` or `or` is between them."""
        spans, words = word_spans(text), _words(text)
        groups = defaultdict(list)
        for at, word in enumerate(words):
            if word.isdecimal():
                groups["number"].append(at)
            elif word.istitle() and self._is_content(word) and (at or not self._counts[word.lower()] > 50):
                groups["name"].append(at)
            elif at and self._is_content(word) and not self._is_content(words[at - 1]):
                groups[f"after {words[at - 1].lower()}"].append(at)
        kinds = [kind for kind, places in groups.items() if len({words[at] for at in places}) > 1]
        if not kinds:
            return None
        a, b = sorted(chance.sample(groups[chance.choice(kinds)], 2))
        changes = [(spans[a], words[b]), (spans[b], words[a])]
        between = words[a + 1 : b]  # As written: the English "I" is not the Catalan "i".
        if between[:1] and between[0] in _CONJUNCTIONS and not any(map(self._is_content, between[1:])):
            return Edit(changes, None)
        is_list = not _CONJUNCTIONS.isdisjoint(between[:4]) or "," in text[spans[a][1] :][:2]
        return None if is_list or not between else Edit(changes, _one_word_wrong(text, 0.2))

    def _phrase(self, text: str, chance: random.Random) -> Span | None:
        """A few words, from a function word or a content word up to a content word."""
        spans, words = word_spans(text), _words(text)
        ends = [at for at, word in enumerate(words) if at and self._is_content(word)]
        if len(words) < 4 or not ends:
            return None
        last = chance.choice(ends)
        first = max(last - chance.choice([0, 0, 1, 2, 3, 4]), 1)
        return spans[first - 1][1], spans[last][1]

    def _dropped(self, text: str, other: str, chance: random.Random) -> Edit | None:
        span = self._phrase(text, chance)
        return span and Edit([(span, "")], _part_lost((span[1] - span[0]) / len(text)))

    def _cut_short(self, text: str, other: str, chance: random.Random) -> Edit | None:
        spans = word_spans(text)
        if len(spans) < 8:
            return None
        start = spans[chance.randrange(len(spans) // 4, 3 * len(spans) // 4)][1]
        return Edit([((start, spans[-1][1]), "")], _part_lost(1 - start / len(text)))

    def _added(self, text: str, other: str, chance: random.Random) -> Edit | None:
        unrelated = chance.choice(self._corpus)
        spans = [(start, end) for start, end in word_spans(text) if not text[end + 1 : end + 2].isdecimal()]
        if not spans or not (phrase := self._phrase(unrelated, chance)):
            return None
        at, new = chance.choice(spans)[1], unrelated[slice(*phrase)]
        if chance.random() < 0.2:
            at, new = len(text), f" {unrelated}"
        return Edit([((at, at), new)], _part_lost(len(new) / len(text + new)), reaches_other_side=False)

    def _untranslated(self, text: str, other: str, chance: random.Random) -> Edit | None:
        theirs = set(_words(other))
        left = {
            word: [each for each in theirs.intersection(translations) if each[:3] != unaccent(word)[:3]]
            for word in _words(text)
            if self._is_content(word) and (translations := self._lists.translations.get(word))
        }
        changes = self._from_list(text, {word: sorted(each) for word, each in left.items() if each}, chance)
        return Edit(changes, (3.5, 5.0), reaches_other_side=False) if changes else None

    def _dropped_comma(self, text: str, other: str, chance: random.Random) -> Edit | None:
        return Edit([((at, at + 1), "")], None) if (at := text.find(", ")) > 0 else None


def _words(text: str) -> list[str]:
    return [text[start:end] for start, end in word_spans(text)]


def _one_word_wrong(text: str, lenience: float = 0.0) -> Range:
    """People forgive a wrong word more readily in a long text."""
    highest = 4.3 - 1.7 * math.exp(-len(text) / 70) + lenience
    return highest - 1.6, highest


def _part_lost(share: float) -> Range:
    highest = 4.6 - 2.6 * share
    return highest - 1.2, highest
