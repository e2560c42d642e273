"""One language's saved ESA, LSA and SSA models."""

import json
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, read_manifest, reading
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.relatedness.terms import Analyser, ContentWord, check_language

METHODS = ("esa", "lsa", "ssa")
FORMAT_VERSION = 1


class Comparison(NamedTuple):
    score: float | None  # None when the space knows too little to say.
    unknown: tuple[str, ...]  # The words that it lacks.


def check_method(method: str) -> None:
    if method not in METHODS:
        raise InputError(f"there is no method {method!r}: choose from {', '.join(METHODS)}")


class Space:
    """What `build_space` saves. The arrays are memory-mapped, so a large space loads quickly."""

    def __init__(self, path: PathLike) -> None:
        from cnrc_sts.relatedness import esa, lsa, profiles, ssa

        self.path = Path(path)
        manifest = read_manifest(path, "space", FORMAT_VERSION)
        with reading(path, "space"):
            self.language: str = manifest["language"]
            check_language(self.language)
            self.identity: dict[str, str] = {"checksum": manifest["checksum"]}
            self.sizes: dict[str, int] = dict(manifest["sizes"])
            terms = json.loads((self.path / "terms.json").read_bytes())
            self._rows = {term: row for row, term in enumerate(terms)}
            idf = profiles.load_array(self.path / "idf.npy", len(terms))
            self._ssa = ssa.Ssa(self.path, len(terms))
            self._summed: dict[str, esa.Esa | lsa.Lsa] = {
                "esa": esa.Esa(self.path, idf),
                "lsa": lsa.Lsa(self.path, idf),
            }

    @classmethod
    def load(cls, path: PathLike) -> "Space":
        return cls(path)

    @cached_property
    def analyser(self) -> Analyser:
        return Analyser(self.language)

    def relatedness(self, text1: str, text2: str, method: str) -> float:
        """From 0 to 1. Says nothing of unknown words, and gives 0 where `compare` gives no score."""
        return self.compare(text1, text2, method).score or 0.0

    def compare(self, text1: str, text2: str, method: str) -> Comparison:
        """The score of two words or texts in this space's language, and the words that the space lacks."""
        check_method(method)
        if problem := length_problem(text1, text2):
            raise InputError(problem)
        sides = [self.analyser.content_words(text) for text in (text1, text2)]
        lacking = (word.text for words in sides for word in words if not self.knows(word, method))
        unknown = tuple(dict.fromkeys(lacking))
        # Sorted, so that neither rounding nor ties depend on the order of the texts or their words.
        first, second = sorted(sorted(word.term for word in words) for words in sides)
        if first and first == second:
            return Comparison(1.0, unknown)
        rows = [
            Counter(self._rows[term] for term in terms if self._has(term, method))
            for terms in (first, second)
        ]
        if method == "ssa" and (all(rows) or set(first) & set(second)):
            return Comparison(self._align(set(first), set(second)), unknown)
        return Comparison(self._summed[method].compare(*rows) if all(rows) else None, unknown)

    def knows(self, word: ContentWord, method: str) -> bool:
        return self._has(word.term, method)

    def _has(self, term: str, method: str) -> bool:
        return term in self._rows and self._summed.get(method, self._ssa).knows(self._rows[term])

    def _align(self, first: set[str], second: set[str]) -> float:
        rest = (
            sorted(self._rows[term] for term in terms if self._has(term, "ssa"))
            for terms in (first - second, second - first)
        )
        return self._ssa.compare(len(first & second), len(first), len(second), *rest)
