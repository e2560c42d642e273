"""From two raw texts to a pair: each side's language, and their fixed order."""

from collections.abc import Callable, Iterable, Sequence

from cnrc_sts.features.analysis.pair import Pair
from cnrc_sts.features.analysis.sentence import Sentence, SentenceBatch
from cnrc_sts.features.resources import MULTILINGUAL, Resources
from cnrc_sts.formats.rows import WithCells
from cnrc_sts.languages.codes import ENGLISH, Language
from cnrc_sts.languages.expectation import USUAL, Expectation, LanguagePair
from cnrc_sts.languages.identification import assign, is_clearly, odds
from cnrc_sts.languages.other_languages import likelier_language, other_language
from cnrc_sts.text.preparation import prepare
from cnrc_sts.translation.further_lexicons import FURTHER_LANGUAGES

Sides = tuple[Sentence, Sentence]

_LONG_ENOUGH = 15  # Words a side, by which another language would have been noticed.
_FEW_WORDS = 3  # Too few to tell a language from a rarer relative.


def analyse(
    pairs: Iterable[Sequence[str]],
    resources: Resources,
    expectation: Expectation = Expectation(USUAL),  # noqa: B008
    can_score: Callable[[LanguagePair], bool] = lambda _: True,
    encodes_together: bool = True,
) -> list[Pair]:
    """Unless languages were stated, a side in a third one is read as that, where `can_score` allows.

    Without `encodes_together`, a pair that needs an encoder does not take the others through it.
    """
    batch, analysed = SentenceBatch(resources), []
    has_choice = resources.names["lexicon"] == MULTILINGUAL and not expectation.is_stated
    has_choice &= expectation.languages == USUAL
    for raw in pairs:
        batch = batch if encodes_together else SentenceBatch(resources)
        first, second = map(prepare, raw)
        texts = first.text, second.text
        languages = expectation.languages if expectation.is_ordered else assign(*texts, expectation.languages)
        sides = batch.add(first, languages[0]), batch.add(second, languages[1])
        if all(texts) and _mark_other_languages(sides, expectation) and not expectation.is_stated:
            sides = _reread(sides, expectation.languages, can_score)
        if all(texts) and has_choice:
            sides = _for_a_further_lexicon(sides, can_score)
        swapped = _order(sides[1]) < _order(sides[0])
        source, target = sides[::-1] if swapped else sides
        analysed.append(Pair(source, target, swapped, expectation.languages))
        analysed[-1].scripts = expectation.scripts
        analysed[-1].cells = raw if isinstance(raw, WithCells) else None
    return analysed


def _mark_other_languages(sides: Sides, expectation: Expectation) -> bool:
    for side, opposite, wanted in zip(sides, sides[::-1], _wanted(sides, expectation), strict=True):
        if len(wanted) > 2:  # Only languages with two-letter codes are identified.
            continue
        accepted = (wanted,) if expectation.is_stated else expectation.languages
        side.seems_to_be = other_language(side.text, side.forms, opposite.forms, wanted, accepted)
        if side.forms == opposite.forms and side.seems_to_be in expectation.languages:
            side.seems_to_be = None  # It is `untranslated`.
    return bool(sides[0].seems_to_be or sides[1].seems_to_be)


def _wanted(sides: Sides, expectation: Expectation) -> LanguagePair:
    """What each side should be in. Where two languages were stated, both sides cannot have the same."""
    first, second = sides
    if first.language != second.language or expectation.is_ordered or not expectation.is_stated:
        return first.language, second.language
    likeness = [(odds(side.text, expectation.languages), side.text) for side in sides]
    one, other = expectation.languages
    return (one, other) if likeness[0] > likeness[1] else (other, one)


def _reread(sides: Sides, expected: LanguagePair, can_score: Callable[[LanguagePair], bool]) -> Sides:
    def identified(side: Sentence) -> Language:
        return side.seems_to_be or expected[odds(side.text, expected) < 0]

    if not can_score((identified(sides[0]), identified(sides[1]))):
        return sides
    return _read_as(sides, (identified(sides[0]), identified(sides[1])))


def _for_a_further_lexicon(sides: Sides, can_score: Callable[[LanguagePair], bool]) -> Sides:
    """A model that goes by lexicons needs the right one even for a short text, so it looks closer."""
    first, second = sides
    if first.language not in USUAL or second.language not in USUAL:
        return sides
    is_plain = first.language != second.language and not (first.seems_to_be or second.seems_to_be)
    if is_plain and min(len(first.forms), len(second.forms)) > _LONG_ENOUGH:
        return sides
    found = [
        likelier_language(side.text, side.forms, opposite.forms, side.language, FURTHER_LANGUAGES)
        for side, opposite in (sides, sides[::-1])
    ]
    languages = found[0] or ENGLISH, found[1] or ENGLISH
    if not any(found) or not can_score(languages):
        return sides
    english = (side for side, language in zip(sides, found, strict=True) if not language)
    if any(side.seems_to_be or is_clearly(side.text, *USUAL) for side in english):
        return sides
    for side, language in zip(sides, found, strict=True):
        side.seems_to_be = language if len(side.forms) <= _FEW_WORDS else side.seems_to_be or language
    return _read_as(sides, languages)


def _read_as(sides: Sides, languages: LanguagePair) -> Sides:
    first, second = (side.batch.add(side.prepared, each) for side, each in zip(sides, languages, strict=True))
    first.seems_to_be, second.seems_to_be = (side.seems_to_be for side in sides)
    return first, second


def _order(sentence: Sentence) -> tuple[bool, Language, int, str]:
    return sentence.language == ENGLISH, sentence.language, len(sentence.text), sentence.text
