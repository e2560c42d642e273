"""Word-by-word translation of a pair with lexicons, through English where neither language is English."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from typing import TYPE_CHECKING

from cnrc_sts.relatedness.space import Space
from cnrc_sts.relatedness.terms import Analyser

if TYPE_CHECKING:
    from cnrc_sts.translation.lexicon import Lexicon

TextPair = tuple[str, str]

CANDIDATES = 5
# Added to two candidates' relatedness: the larger, the less it counts against their probabilities.
SMOOTHING = 0.05


class PairTranslator:
    """Puts pairs into the language of one space, choosing words that the space knows."""

    def __init__(self, source: str, space: Space, lexicons: Mapping[str, "Lexicon"], method: str) -> None:
        self._space, self._method = space, method
        self._analyser = Analyser(source)
        self._to_english = None if source == "en" else lexicons[source].to_english
        self._from_english = None if space.language == "en" else lexicons[space.language].from_english
        self._known: dict[str, dict[str, float]] = {}
        self.smoothing = SMOOTHING

    def translate(self, pair: TextPair) -> TextPair:
        """Two texts get each word's likeliest translation. Two words are translated together:

        the s and t that maximise p(s | first) * p(t | second) * (smoothing + relatedness(s, t)).
        """
        first, second = ([word.text for word in self._analyser.content_words(text)] for text in pair)
        if len(first) == len(second) == 1:
            left, right = self._candidates(first[0]), self._candidates(second[0])

            def merit(choice: TextPair) -> float:
                relatedness = self._space.relatedness(*choice, self._method)
                return left[choice[0]] * right[choice[1]] * (self.smoothing + relatedness)

            return max(product(left, right), key=lambda choice: (merit(choice), sorted(choice)))
        return " ".join(map(self._likeliest, first)), " ".join(map(self._likeliest, second))

    def _likeliest(self, word: str) -> str:
        return next(iter(self._candidates(word)))

    def _candidates(self, word: str) -> dict[str, float]:
        """Translations, likeliest first. A word that the lexicons lack stands for itself."""
        if word not in self._known:
            translations = sorted(self._look_up(word).items(), key=lambda entry: -entry[1])
            # The inflections of one term are one candidate.
            spellings: dict[tuple[str, ...], str] = {}
            usable: dict[str, float] = defaultdict(float)
            for translation, probability in translations:
                words = self._space.analyser.content_words(translation)
                if words and all(self._space.knows(each, self._method) for each in words):
                    usable[spellings.setdefault(tuple(each.term for each in words), translation)] += (
                        probability
                    )
            best = sorted(usable.items(), key=lambda entry: -entry[1])[:CANDIDATES]
            self._known[word] = dict(best or translations[:1] or [(word, 1.0)])
        return self._known[word]

    def _look_up(self, word: str) -> dict[str, float]:
        """p(target | word) = the sum over English words e of p(e | word) * p(target | e)."""
        found: dict[str, float] = defaultdict(float)
        for english, weight in self._to_english(word, CANDIDATES) if self._to_english else [(word, 1.0)]:
            onward = self._from_english(english, CANDIDATES) if self._from_english else [(english, 1.0)]
            for target, probability in onward:
                found[target] += weight * probability
        return found
