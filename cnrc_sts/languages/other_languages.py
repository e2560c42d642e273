"""Whether a text is clearly in another language than was expected, and in which."""

from collections.abc import Collection, Sequence

from cnrc_sts.base.word_cache import for_each_word
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.languages.identification import identifier, is_identifiable
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.languages.tokens import CODE
from cnrc_sts.languages.word_weights import counted_languages, rarity

_SAMPLE = 200  # Words that are read of each side.
_RARE = -7.0  # A word seen under 128 times may be another language's.
_ALL_BUT_UNSEEN = -3.0
_STRANGE_SHARE = 0.25
_MARGIN = 12.0  # Log odds over the best of the expected languages.
_MARGIN_WITHOUT_VOCABULARY = 20.0
_MARGIN_WITH_A_SIGN = 6.0
_MARGIN_AMONG_FEW = 6.0
_IGNORED = frozenset(["an", "ext", "pcm", "zxx"])  # Too like Spanish or English, or not a language.
# One sentence seldom tells these apart.
_RELATIVES = ({"bs", "hr", "sr"}, {"id", "ms"}, {"da", "nn", "no"})


def other_language(
    text: str,
    words: Sequence[str],
    opposite: Sequence[str],
    language: Language,
    accepted: Collection[Language],
) -> Language | None:
    """`words` are the text's and `opposite` its partner's, in lower case. It should be in `language`."""
    if language in counted_languages():
        found = _by_vocabulary(text, words[:_SAMPLE], opposite, language, accepted)
        return found or _as_neighbour(text, words, opposite, language, accepted)
    if not is_identifiable(language):
        return None
    accepted = {*accepted, *(each for family in _RELATIVES if language in family for each in family)}
    chunks = _chunks(text)
    if not _is_mostly_shared(words, opposite):
        shared = set(opposite)
        chunks = [chunk for chunk in chunks if _bare(chunk) not in shared]
    return _by_margin(chunks, accepted, _MARGIN_WITHOUT_VOCABULARY, knows_dialects=False)


def likelier_language(
    text: str, words: Sequence[str], opposite: Sequence[str], language: Language, choices: Sequence[Language]
) -> Language | None:
    """Which of a few languages a text is more like than Spanish and English, if `language` lacks its words.

    With so few rivals, it needs less evidence than `other_language`.
    """
    is_strange, shared = _is_strange(language), set(opposite)
    strange = [word for word in words[:_SAMPLE] if is_strange(word) and word not in shared]
    if len(strange) < _STRANGE_SHARE * len(words[:_SAMPLE]):
        return None
    if all(rarity(word, language) <= _ALL_BUT_UNSEEN for word in strange):
        return None
    own = [chunk for chunk in _chunks(text) if _bare(chunk) not in shared]
    scores = dict(reversed(identifier().rank(f" {' '.join(own).lower()} ")))
    best = max(choices, key=scores.__getitem__)
    needed = 0 if all(min(word) > "\u036f" for word in strange) else _MARGIN_AMONG_FEW  # Its script tells.
    return best if scores[best] - max(scores[each] for each in USUAL) > needed else None


def _by_vocabulary(
    text: str,
    words: Sequence[str],
    opposite: Sequence[str],
    language: Language,
    accepted: Collection[Language],
) -> Language | None:
    """The vocabulary clears nearly every side at once; py3langid judges the rest, without their names."""
    is_strange = _is_strange(language)
    if sum(map(is_strange, words)) < _STRANGE_SHARE * len(words):
        return None
    other_script = [word for word in words if word[0].isalpha() and min(word) > "\u036f"]
    if sum(map(len, other_script)) > max(1, sum(map(len, words)) / 2):
        return _likeliest(identifier().rank(text[:1000]), accepted)
    chunks = _chunks(text)
    if not _is_mostly_shared(words, opposite):  # A term that both sides quote says nothing about either.
        quoted = {word for word in opposite if is_strange(word)}
        chunks = [chunk for chunk in chunks if _bare(chunk) not in quoted]
    ordinary = (_bare(chunk) for chunk in chunks if chunk.islower())
    rarities = [rarity(word, language) for word in ordinary if is_strange(word)]
    if not rarities:
        return None
    return _by_margin(chunks, accepted, _MARGIN if max(rarities) > _ALL_BUT_UNSEEN else 2 * _MARGIN)


def _as_neighbour(
    text: str,
    words: Sequence[str],
    opposite: Sequence[str],
    language: Language,
    accepted: Collection[Language],
) -> Language | None:
    """A close relative has few strange words, so a sign of it outside names counts for much."""
    signs = pack_of(language).neighbours
    if not signs or (signs.words.isdisjoint(words) and not signs.spellings.search(text)):
        return None
    shared = set(opposite)
    own = [chunk for chunk in _chunks(text) if len(chunk) < 3 or _bare(chunk) not in shared]
    ordinary = [chunk for place, chunk in enumerate(own) if not place or chunk.islower()]
    if signs.words.isdisjoint(map(_bare, ordinary)) and not signs.spellings.search(" ".join(ordinary)):
        return None
    return _by_margin(own, accepted, _MARGIN_WITH_A_SIGN) if len(ordinary) > 2 else None


def _by_margin(
    chunks: list[str], accepted: Collection[Language], needed: float, knows_dialects: bool = True
) -> Language | None:
    """Another language must lead by `needed` on the whole, and by half that without capitalised words."""
    ordinary = [chunk for chunk in chunks if chunk == chunk.lower() and any(map(str.isalpha, chunk))]
    for words, margin in ((ordinary, needed / 2), (chunks, needed)):
        ranked = [
            (name, score)
            for name, score in identifier().rank(f" {' '.join(words)} ")
            if name not in _IGNORED and (knows_dialects or len(name) == 2)
        ]
        if not words or ranked[0][1] - max(score for name, score in ranked if name in accepted) <= margin:
            return None
    return _likeliest(ranked, accepted)


def _likeliest(ranked: Sequence[tuple[str, float]], accepted: Collection[Language]) -> Language:
    return next(name for name, _ in ranked if len(name) == 2 and name not in {*_IGNORED, *accepted})


@for_each_word
def _is_strange(language: Language, word: str) -> bool:
    return (word.isalpha() or min(word) > "\u036f") and word[0].isalpha() and rarity(word, language) > _RARE


def _chunks(text: str) -> list[str]:
    return CODE.sub("", text.lower() if text.isupper() else text).split()[:_SAMPLE]


def _bare(chunk: str) -> str:
    return chunk.strip(".,;:¡!¿?\"'()").lower()


def _is_mostly_shared(words: Sequence[str], opposite: Sequence[str]) -> bool:
    return len(set(words) & set(opposite)) > 0.8 * len(set(words))
