"""`language`: a side is clearly neither Spanish nor English."""

from functools import lru_cache

from cnrc_sts.base.text import Language
from cnrc_sts.features.analysis import Concerned, Pair, Sentence
from cnrc_sts.features.flags.words import CODE, rarity
from cnrc_sts.languages.identification import identifier

_SAMPLE = 200  # Words that are read of each side.
_RARE = -7.0  # A word seen under 128 times may be another language's.
_ALL_BUT_UNSEEN = -3.0
_STRANGE_SHARE = 0.25
# Too like Spanish or English to be told from them in one sentence, or not a language.
_IGNORED = frozenset(["an", "ext", "pcm", "zxx"])
_MARGIN = 12.0  # Log odds over the better of Spanish and English.


def check(pair: Pair) -> Concerned:
    source = pair.source.words if _is_foreign(pair.source, pair.target) else []
    target = pair.target.words if _is_foreign(pair.target, pair.source) else []
    return (source, target) if source or target else None


@lru_cache(maxsize=100_000)
def _is_strange(word: str, language: Language) -> bool:
    return word.isalpha() and rarity(word, language) > _RARE


def _is_foreign(side: Sentence, other: Sentence) -> bool:
    """The vocabulary clears nearly every side at once; py3langid judges the rest, without their names."""
    forms = side.forms[:_SAMPLE]
    strange = [index for index, form in enumerate(forms) if _is_strange(form, side.language)]
    if len(strange) < _STRANGE_SHARE * len(forms):
        return False
    other_script = sum(len(form) for form in forms if form.isalpha() and min(form) > "\u036f")
    if other_script > max(1, sum(map(len, forms)) / 2):
        return True
    chunks = CODE.sub("", side.text.lower() if side.text.isupper() else side.text).split()[:_SAMPLE]
    if not _mostly_shared(side, other):  # A term that both sides quote says nothing about either.
        quoted = {form for form in other.forms if _is_strange(form, side.language)}
        chunks = [chunk for chunk in chunks if _bare(chunk) not in quoted]
    ordinary = [chunk for chunk in chunks if chunk.islower()]
    rarities = [
        rarity(word, side.language) for word in map(_bare, ordinary) if _is_strange(word, side.language)
    ]
    if not rarities:
        return False
    needed = _MARGIN if max(rarities) > _ALL_BUT_UNSEEN else 2 * _MARGIN
    return _margin(ordinary) > needed / 2 and _margin(chunks) > needed


def _bare(chunk: str) -> str:
    return chunk.strip(".,;:¡!¿?\"'()").lower()


def _mostly_shared(side: Sentence, other: Sentence) -> bool:
    return len(set(side.forms) & set(other.forms)) > 0.8 * len(set(side.forms))


def _margin(words: list[str]) -> float:
    scores = {
        name: score for name, score in identifier().rank(f" {' '.join(words)} ") if name not in _IGNORED
    }
    return float(max(scores.values()) - max(scores["es"], scores["en"]))
