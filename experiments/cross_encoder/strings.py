"""Examples from interface strings: a translation, and the same beside an English text that it is not of.

A message is translated into many languages, and those tell a rewording from another meaning: two English
texts that say the same get the same translation in many of them.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

import numpy as np
import simplemma
from sklearn.feature_extraction.text import TfidfVectorizer

from cnrc_sts.features.comparer.edits import Editor, WordLists
from cnrc_sts.features.comparer.examples import Example, differences, sound
from cnrc_sts.languages.tokens import word_set
from cnrc_sts.text.cleaning import sentence_key
from experiments.comparer.near_misses import Source
from experiments.comparer.word_lists import opposites, word_lists
from experiments.cross_encoder.projects import Message, corrections, messages

# Model-written: commands and states that the opposites of prose lack.
_OPPOSITES = """on/off add/remove added/removed adding/removing import/export expand/collapse mute/unmute
undo/redo play/pause pause/resume copy/paste/cut/move save/delete/discard allow/deny/block
allowed/denied/blocked yes/no block/unblock pin/unpin select/deselect check/uncheck load/save/unload
read/write input/output source/target incoming/outgoing horizontal/vertical horizontally/vertically
width/height row/column rows/columns min/max online/offline ascending/descending newest/oldest parent/child
local/remote sender/recipient create/delete created/deleted connected/disconnected connecting/disconnecting
locked/unlocked installed/uninstalled join/leave shown/hidden enabling/disabling activate/deactivate
attach/detach encrypt/decrypt subscribe/unsubscribe second/minute/hour/day/week/month/year
seconds/minutes/hours/days/weeks/months/years automatic/manual file/folder files/folders warning/error
username/password manually/automatically can/cannot must/may supported/unsupported"""
# A difference in these alone may be one of style.
_SLIGHT = word_set(
    "a an the this that these your my our its it is are be been was were has have will to of for in at by as "
    "please now s you we do does ve ll re d m being current currently selected successfully here"
)
_SAME_MEANING, _OTHER_SENSE = 0.4, 0.08  # Shares of the languages in which two texts have one translation.
_LEAST_LANGUAGES = 8
_VOLUNTEERS = 0.4  # How often a message of godot-editor is drawn, which is a third of all.

Change = frozenset[frozenset[str]]


def _change(first: str, second: str) -> Change:
    """The words, as lemmas, that each English text has and the other lacks."""
    own, other = (
        {
            simplemma.lemmatize(word, "en").lower()
            for word in re.findall(r"\w+", text.lower())
            if word not in _SLIGHT
        }
        for text in (re.sub(r"(?i)n't\b|(?<=can)not", " not", text) for text in (first, second))
    )
    return frozenset([frozenset(own - other), frozenset(other - own)])


class Strings:
    def __init__(self, own: Sequence[Message]) -> None:
        self._messages = own
        self._weights = np.cumsum(
            [_VOLUNTEERS if each.project == "godot-editor" else 1 for each in own]
        ).tolist()
        self._shared = self._shared_translations()
        self._synonyms = [pair for pair, share in self._shared.items() if share >= _SAME_MEANING]
        self._homonyms = [pair for pair, share in self._shared.items() if share <= _OTHER_SENSE]
        self._harmless = {self._change(*pair) for pair, share in self._shared.items() if share > _OTHER_SENSE}
        self._nearest = self._nearest_by_words()
        self._editor = Editor([message.english for message in own], self._word_lists())

    def _change(self, first: int, second: int) -> Change:
        return _change(self._messages[first].english, self._messages[second].english)

    def _shared_translations(self) -> dict[tuple[int, int], float]:
        """For two messages that ever have one translation, the share of languages in which they do."""
        owners = defaultdict(set)
        for number, message in enumerate(self._messages):
            for language, texts in message.translations.items():
                owners[language, sentence_key(texts[0])].add(number)
        counts = Counter(pair for own in owners.values() for pair in combinations(sorted(own), 2))
        languages = [message.translations.keys() for message in self._messages]
        return {
            (first, second): count / max(len(languages[first] & languages[second]), _LEAST_LANGUAGES)
            for (first, second), count in counts.items()
            if sentence_key(self._messages[first].english) != sentence_key(self._messages[second].english)
        }

    def _nearest_by_words(self) -> list[list[int]]:
        vectors = TfidfVectorizer(sublinear_tf=True, max_df=0.1).fit_transform(
            each.english for each in self._messages
        )
        products = (vectors @ vectors.T).tocsr()
        return [row.indices[np.argsort(-row.data, kind="stable")[1:6]].tolist() for row in products]

    def _word_lists(self) -> WordLists:
        opposite = defaultdict(list, {word: list(own) for word, own in opposites()["en"].items()})
        for words in (entry.split("/") for entry in _OPPOSITES.split()):
            for word in words:
                opposite[word] += [other for other in words if other != word]
        near = {
            word: kept
            for word, others in word_lists("en", "").near.items()
            if (kept := [other for other in others if _change(word, other) not in self._harmless])
        }
        return WordLists(dict(opposite), near)

    def _any(self, chance: random.Random) -> int:
        return chance.choices(range(len(self._messages)), cum_weights=self._weights)[0]

    def _translation(self, number: int, chance: random.Random) -> tuple[str, str]:
        translations = self._messages[number].translations
        language = chance.choice(list(translations))
        return language, chance.choice(translations[language])

    def _mismatched(self, own: int, other: int, chance: random.Random, error: float = 1.0) -> list[Example]:
        """One's translation with its own English, and with the other's unless that may mean the same."""
        language, foreign = self._translation(own, chance)
        english, wrong = self._messages[own].english, self._messages[other].english
        rivals = self._messages[other].translations.get(language, [])
        change = self._change(own, other)
        if not any(change) or change in self._harmless or sentence_key(foreign) in map(sentence_key, rivals):
            return [sound(foreign, english)]
        overlap = SequenceMatcher(None, english.lower().split(), wrong.lower().split()).ratio()
        highest = min(1.8 + 2.4 * overlap, 3.6)
        in_foreign = differences(foreign, rivals[0])[0] if rivals and overlap > 0.6 else None
        in_wrong = differences(english, wrong)[1] if overlap > 0.45 else None
        if in_foreign and len(in_foreign) > 2 * sum(map(len, change)) + 2:
            in_foreign = None  # The translators also differ in style.
        mismatch = Example(foreign, wrong, (max(highest - 1.8, 0), highest), error, in_foreign, in_wrong)
        return [sound(foreign, english), mismatch]

    def published(self, chance: random.Random) -> list[Example]:
        """Now and then between two translations, with no English."""
        number = self._any(chance)
        other = (
            self._translation(number, chance)[1] if chance.random() < 0.08 else self._messages[number].english
        )
        return [sound(self._translation(number, chance)[1], other)]

    def next_key(self, chance: random.Random) -> list[Example]:
        """Of three nearby keys the closest in length, since length alone would give the others away."""
        own = self._any(chance)
        nearby = [(own + step) % len(self._messages) for step in chance.sample([-3, -2, -1, 1, 2, 3], 3)]
        length = len(self._messages[own].english)
        other = min(nearby, key=lambda number: abs(len(self._messages[number].english) - length))
        return self._mismatched(own, other, chance)

    def like_wording(self, chance: random.Random) -> list[Example]:
        """Such as the opposite command, or what an older English text might have been."""
        own = self._any(chance)
        return self._mismatched(own, chance.choice(self._nearest[own] or [own]), chance, 0.92)

    def other_sense(self, chance: random.Random) -> list[Example]:
        """Two English texts that one language translates alike, and the others tell apart."""
        own, other = chance.sample(chance.choice(self._homonyms), 2)
        if len(self._messages[own].english + self._messages[other].english) > 36:
            return []  # Long texts share a translation by a slip.
        return self._mismatched(own, other, chance, 0.7)

    def reworded(self, chance: random.Random) -> list[Example]:
        own, other = chance.sample(chance.choice(self._synonyms), 2)
        return [
            Example(
                self._translation(own, chance)[1], self._messages[other].english, (4.4, 5.0), 0.03, (), ()
            )
        ]

    def edited(self, chance: random.Random) -> list[Example]:
        number = self._any(chance)
        return self._editor.examples(
            self._messages[number].english, self._translation(number, chance)[1], chance
        )

    def sentence_lost(self, chance: random.Random) -> list[Example]:
        """One side lacks the other's last sentence, as when the English changed after its translation."""
        number = self._any(chance)
        texts = chance.sample([self._messages[number].english, self._translation(number, chance)[1]], 2)
        parts = [re.split(r"(?<=\w\w[.?!]) |(?<=。)(?=.)", text) for text in texts]
        if not 1 < len(parts[0]) == len(parts[1]):
            return []
        lost = len(texts[1]) - len(parts[1][-1]), len(texts[1])
        shorter = texts[0].removesuffix(parts[0][-1]).strip()
        return [sound(*texts), Example(shorter, texts[1], (2.2, 3.6), 1.0, (), [lost])]


def corrected() -> tuple[Source, Source]:
    """The corrections that a model labelled as errors of meaning, and the others, mostly of style."""
    rows = corrections("tuning")
    errors = [row for row in rows if row.kind not in (None, "placeholder")]

    def error(chance: random.Random) -> list[Example]:
        row = chance.choice(errors)
        marks = differences(row.before, row.after)[0]
        return [sound(row.after, row.english), Example(row.before, row.english, (0.5, 3.6), 1.0, marks)]

    def other(chance: random.Random) -> list[Example]:
        row = chance.choice(rows)
        examples = [Example(row.after, row.english, (4.4, 5.0), 0.03)]
        numbers = [re.findall(r"\d+", text) for text in (row.before, row.after)]
        if (
            not row.kind
            and numbers[0] == numbers[1]
            and SequenceMatcher(None, row.before, row.after).ratio() > 0.9
        ):
            examples.append(Example(row.before, row.english, (4.2, 5.0), 0.08))
        return examples

    return error, other


def sources() -> dict[str, tuple[float, Source]]:
    """Each source with how often it is drawn from."""
    strings, (errors, restyled) = Strings(messages("tuning")), corrected()
    return {
        "published strings": (10, strings.published),
        "next key": (5, strings.next_key),
        "like wording": (9, strings.like_wording),
        "other sense": (2.5, strings.other_sense),
        "reworded strings": (2, strings.reworded),
        "edited strings": (7, strings.edited),
        "sentence lost": (6, strings.sentence_lost),
        "corrected errors": (0.2, errors),
        "corrected style": (3, restyled),
    }
