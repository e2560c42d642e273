"""The phrase-based translator of Lo et al., section 2.2."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.storage import PathLike, available_cores, fingerprint
from cnrc_sts.text.cleaning import clean, unaccent
from cnrc_sts.translation.bias import match_weights, pair_up
from cnrc_sts.translation.corpus import DASH
from cnrc_sts.translation.phrase_based.extraction import MAX_PHRASE
from cnrc_sts.translation.phrase_based.options import COPY, OptionFinder, TranslationOptions
from cnrc_sts.translation.phrase_based.search import OPTION, Choices, Lattice, Trie, search
from cnrc_sts.translation.phrase_based.surface import Piece, english_number, spell_billions, title, write_out
from cnrc_sts.translation.phrase_based.tables import FEATURES, PHRASE_FEATURES, Tables, load_tables
from cnrc_sts.translation.phrase_based.vocabulary import is_number, shorten, table_form
from cnrc_sts.translation.sentences import Segment, split_segments, split_words

_WALLS = frozenset([*',;:."()[]?!', DASH])  # No word is moved across these, except within a phrase.
_PLACES = 62  # Words of the English text that one search can be biased toward: the bits of an integer.

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


class Problem(NamedTuple):
    """A segment, ready to be searched under any weights."""

    segment: Segment
    capitalised: list[bool]  # The tokens whose capitals mean something: not the first, nor in a shout.
    options: TranslationOptions
    walls: Integers


class PhraseBasedTranslator:
    def __init__(self, tables: Tables, *, threads: int | None = None) -> None:
        self.tables = tables
        self.identity: dict[str, str] = {}
        self.threads = threads or available_cores()
        self._weights = np.array([tables.weights[name] for name in FEATURES])
        self._finder = OptionFinder(tables)
        self._trie = Trie.of(tables.language_model)

    @classmethod
    def load(cls, folder: PathLike, *, threads: int | None = None) -> "PhraseBasedTranslator":
        tables, manifest = load_tables(folder)
        translator = cls(tables, threads=threads)
        learned = [manifest["checksums"], tables.weights, tables.bias_strength]
        translator.identity = {"checksum": fingerprint(learned)}
        return translator

    def translate(
        self, sentences: Sequence[str], toward: Sequence[str] | None = None, bias: str = "mt1"
    ) -> list[str]:
        matches, pairs = match_weights(bias, self.tables.bias_strength), pair_up(sentences, toward)
        if self.threads == 1 or len(pairs) < 2:
            return [self._translate_line(*pair, matches) for pair in pairs]
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(lambda pair: self._translate_line(pair[0], pair[1], matches), pairs))

    def _translate_line(self, line: str, toward: str, matches: list[float]) -> str:
        segments = list(split_segments(spell_billions(line)))
        english = [self._finder.reader.is_english([word.text for word in each.words]) for each in segments]
        if all(english):
            return clean(line)
        guide = self._guide(toward)
        parts = []
        for segment, is_english in zip(segments, english, strict=True):
            if is_english:
                parts.append(segment.text)
                continue
            problem = self.prepare(segment)
            lattice = self.solve(problem, self._weights, matches, guide)
            chosen = lattice.hypotheses[lattice.path(lattice.best)[::-1], OPTION]
            pieces = [piece for option in chosen for piece in self.pieces(problem, option)]
            parts.append(write_out(pieces, segment, segment.opens_sentence) or segment.text)
        return " ".join(parts)

    def prepare(self, segment: Segment) -> Problem:
        tokens = [word.text for word in segment.words]
        worded = [position for position, token in enumerate(tokens) if token[0].isalpha()]
        # Capitals mark no names if every word has them, or, as in German, every noun.
        shouted = len(worded) > 1 and all(tokens[position].isupper() for position in worded)
        shouted |= len(worded) > 3 and all(tokens[position][0].isupper() for position in worded)
        shouted |= self.tables.language == "de"
        capitalised = [not shouted and token != token.lower() for token in tokens]
        if worded and segment.opens_sentence and not shouted:
            first = worded[0]
            capitalised[first] &= not tokens[first].istitle() or self._finder.is_name(tokens[first])
        options, surnames = self._finder.find(tokens, capitalised)
        return Problem(segment, capitalised, options, _walls(tokens, surnames))

    def solve(
        self,
        problem: Problem,
        weights: Floats,
        matches: Sequence[float] = (0, 0, 0),
        guide: Integers | None = None,
    ) -> Lattice:
        """Search under `weights` of the FEATURES, with `matches` earned by n-grams of `guide`."""
        options, static = problem.options, len(PHRASE_FEATURES)
        choices = Choices(
            spans=options.starts * MAX_PHRASE + options.lengths - 1,
            scores=(options.features * weights[:static]).sum(axis=1),
            reordering=options.orientations * weights[static:-2],
            phrases=options.phrases,
            words=shorten(options.words),
            places=np.zeros_like(options.words) if guide is None else _places(options.words, guide),
            walls=problem.walls,
        )
        return search(self._trie, choices, np.array([*weights[-2:], *matches]))

    def pieces(self, problem: Problem, option: int) -> list[Piece]:
        """An option's English words as they are written."""
        options, words = problem.options, problem.segment.words
        span = range(options.starts[option], options.starts[option] + options.lengths[option])
        ids, row = options.words[slice(*options.phrases[option])].tolist(), options.rows[option]
        if row == COPY:
            token = words[span[0]].text
            if token.isupper() and len(token) > 3 and not problem.capitalised[span[0]]:
                token = token.title()
            return [Piece(english_number(token), span[0]) for _ in ids]
        sources = {table_form(words[position].text): position for position in span}
        accented = {unaccent(form): at for form, at in sources.items() if self._keeps_accents(form)}
        pieces = []
        for k, word in enumerate(map(self.tables.english_words.__getitem__, ids)):
            source = sources.get(word.lower(), accented.get(word.lower()))
            if is_number(word):
                source = next(position for position in span if is_number(words[position].text))
                word = english_number(words[source].text)
            elif source is not None and problem.capitalised[source]:
                word = words[source].text
            elif not self.tables.phrases.capitals[row] >> k & 1:
                word = word.lower()
            pieces.append(Piece(word, source))
        long_words = [position for position in span if len(words[position].text) > 3]
        named = all(problem.capitalised[each] and words[each].text.istitle() for each in long_words)
        return [*map(title, pieces)] if long_words and named else pieces

    def _keeps_accents(self, form: str) -> bool:
        """Whether English text often writes the word's accents, as in `García` but not `México`."""
        ranks = self._finder.reader.english
        return form in ranks and ranks[form] < 3 * ranks.get(unaccent(form), 0)

    def _guide(self, toward: str) -> Integers | None:
        """The word numbers of the English text, with 0, which no option has, for words out of reach."""
        english = self._finder.reader.english
        forms = [table_form(word.text) for word in split_words(toward)]
        return (
            np.array([english.get(form) or english.get(unaccent(form), 0) for form in forms])
            if forms
            else None
        )


def _walls(tokens: list[str], surnames: list[int]) -> Integers:
    marks = [k if token in _WALLS or k in surnames else len(tokens) for k, token in enumerate(tokens)]
    return np.minimum.accumulate(marks[::-1])[::-1].copy()


def _places(words: Integers, guide: Integers) -> Integers:
    """Where each word stands in the guide or, if that is long, in the stretch that shares most with it."""
    if len(guide) > _PLACES:
        shared = np.isin(guide, words) * np.log1p(guide)
        start = np.argmax(np.convolve(shared, np.ones(_PLACES), "valid"))
        guide = guide[start : start + _PLACES]
    places: Integers = ((words[:, None] == guide) << np.arange(len(guide))).sum(axis=1)
    return places
