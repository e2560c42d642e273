"""`consistency`: one text translated in two ways that disagree, or opposite texts with one translation."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cnrc_sts.checking.opposites import differing_words, opposite_words
from cnrc_sts.checking.scorer import Query, Scorer
from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.formats.rows import WithCells
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.review.project import Project
from cnrc_sts.scoring.reasons import shortened
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.cleaning import clean, sentence_key, unaccent
from cnrc_sts.text.preparation import Span, prepare

_MOST_COMPARED = 50  # Texts that share a translation. It bounds the pairs of them.
_DISAGREEMENTS = ("number", "negation", "roles", "omission", "meaning")
_SOUND = 3.5  # The least score of a translation that another is judged by.
_WORSE = 0.8  # The points by which that other must fall short of it.
# The least odds of an error in that other, and in one that is sure, against the odds that raise `meaning`.
# With the shipped models, a sure error is about as likely as not.
_DOUBTFUL, _SURE = 0.4, 2.5
_ROOT = 4  # Letters that two forms of a word begin with.

Found = Iterator[tuple[CheckedUnit, Finding]]
Variants = list[
    list[CheckedUnit]
]  # The units of each distinct text that shares its other side with the rest.


class Doubt(NamedTuple):
    """A unit with its result, and the best translation of its text."""

    unit: CheckedUnit
    result: Result
    best: CheckedUnit


class Replacement(NamedTuple):
    """A word of the best translation, the word that another has for it, and where that one stands."""

    right: str
    own: str
    span: Span


def inconsistencies(units: Sequence[CheckedUnit], scorer: Scorer, project: Project) -> Found:
    """At most one finding for a unit. Plural forms are left out, as several answer to one text."""
    whole = [
        unit
        for unit in units
        if not (unit.row.unit and unit.row.unit.form) and not isinstance(unit.query.texts, WithCells)
    ]
    # Originals must be the very same: "Remove device?" and "Remove device" are rightly worded apart.
    found = dict(
        _disagreeing(
            _variants(whole, lambda original, translation: (original, _plain(translation))), scorer, project
        )
    )
    found |= _opposed(
        _variants(whole, lambda original, translation: (_plain(translation), _plain(original))), project
    )
    return iter(found.items())


def _variants(units: Sequence[CheckedUnit], keys_of: Callable[[str, str], tuple[str, str]]) -> list[Variants]:
    """Wherever a language's units share the first key of their texts and differ in the second."""
    groups: dict[object, dict[str, list[CheckedUnit]]] = defaultdict(lambda: defaultdict(list))
    for unit in units:
        shared, own = keys_of(*unit.row.texts)
        if shared and own:
            groups[unit.languages[0], unit.tag, shared][own].append(unit)
    return [list(group.values()) for group in groups.values() if len(group) > 1]


def _plain(text: str) -> str:
    """Without its case, accelerator and last punctuation. Other signs count: Zoom +, Zoom -."""
    return clean(text).casefold().replace("&", "").rstrip(" .:!?…。：！？")


def _opposed(groups: Sequence[Variants], project: Project) -> Found:
    """Either could be the wrong one, so both are raised."""
    for variants in groups:
        for ones, others in combinations(variants[:_MOST_COMPARED], 2):
            language = ones[0].languages[0]
            if opposite_words(prepare(ones[0].row.texts[0]), prepare(others[0].row.texts[0]), language):
                yield from (_same_as(unit, others[0], project) for unit in ones)
                yield from (_same_as(unit, ones[0], project) for unit in others)


def _same_as(unit: CheckedUnit, other: CheckedUnit, project: Project) -> tuple[CheckedUnit, Finding]:
    words = opposite_words(prepare(unit.row.texts[0]), prepare(other.row.texts[0]), unit.languages[0])
    note = f"“{shortened(other.row.texts[0])}” has the same translation {_where(other, unit, project)}"
    return unit, Finding("consistency", words[0] if words else (), (), "warning", note)


def _disagreeing(groups: Sequence[Variants], scorer: Scorer, project: Project) -> Found:
    """Free translations abound, so one must be doubtful by itself and also differ plainly from the best."""
    risk_model = scorer.model.risk_model
    max_risk = risk_model.max_risk if risk_model else 0.0
    doubts = list(_doubts([each for each in groups if _can_compare(each[0][0], scorer)], scorer, max_risk))
    whole = scorer.results([_between(each.best, each.unit) for each in doubts], _DISAGREEMENTS)
    replaced = {each.unit: words for each in doubts if (words := _replaced_word(each.best, each.unit))}
    queries = [_in_one_language(words[:2], unit.languages[1]) for unit, words in replaced.items()]
    by_words = dict(zip(replaced, scorer.results(queries, _DISAGREEMENTS), strict=True))
    for (unit, alone, best), between in zip(doubts, whole, strict=True):
        if unit in replaced and by_words[unit].findings:
            spans: Sequence[Span] = [replaced[unit].span]
        elif _is_surely_wrong(alone, max_risk) and _is_surely_wrong(between, max_risk):
            spans = between.findings[0].second
        else:
            continue
        note = f"the same text is translated “{shortened(best.row.texts[1])}” {_where(best, unit, project)}"
        yield unit, Finding("consistency", (), spans, "warning", note)


def _can_compare(unit: CheckedUnit, scorer: Scorer) -> bool:
    """Whether the model can score two texts in the language of the translation."""
    languages = unit.languages[1], unit.languages[1]
    return scorer.model.pipeline.choice_for(languages, languages) is not None


def _doubts(groups: Sequence[Variants], scorer: Scorer, max_risk: float) -> Iterator[Doubt]:
    """The units that are clearly worse than a sound translation of their text."""
    scored = iter(scorer.results([own[0].query for each in groups for own in each], _DISAGREEMENTS))
    for variants in groups:
        results = {own[0]: next(scored) for own in variants}
        best = max(results, key=lambda unit: results[unit].score)
        if results[best].score < _SOUND or results[best].findings:
            continue
        for own in variants:
            alone = results[own[0]]
            is_doubtful = alone.findings or _passes(alone, _DOUBTFUL, max_risk)
            if is_doubtful and results[best].score - alone.score >= _WORSE:
                yield from (Doubt(unit, alone, best) for unit in own if not _is_other_form(best, unit))


def _is_surely_wrong(result: Result, max_risk: float) -> bool:
    return bool(result.findings) and _passes(result, _SURE, max_risk)


def _passes(result: Result, factor: float, max_risk: float) -> bool:
    """Whether its odds of an error, if it has any, are over `factor` times those of `max_risk`."""
    return result.risk is None or result.risk * (1 - max_risk) > factor * max_risk * (1 - result.risk)


def _is_other_form(best: CheckedUnit, unit: CheckedUnit) -> bool:
    """Whether two translations differ only in the endings and accents of their words."""
    theirs, ours = (
        [unaccent(word.text.casefold())[:_ROOT] for word in words]
        for words in differing_words(prepare(best.row.texts[1]), prepare(unit.row.texts[1]))
    )
    return theirs == ours


def _replaced_word(best: CheckedUnit, unit: CheckedUnit) -> Replacement | None:
    """The one word by which two translations differ, where they have others in common."""
    right, own = prepare(best.row.texts[1]), prepare(unit.row.texts[1])
    theirs, ours = differing_words(right, own)
    if len(theirs) != 1 or len(ours) != 1 or sentence_key(ours[0].text) == sentence_key(own.text):
        return None
    return Replacement(theirs[0].text, ours[0].text, own.origin(ours[0].start, ours[0].end))


def _between(best: CheckedUnit, unit: CheckedUnit) -> Query:
    return _in_one_language((best.row.texts[1], unit.row.texts[1]), unit.languages[1])


def _in_one_language(texts: tuple[str, str], language: Language) -> Query:
    return Query(texts, Expectation((language, language), is_ordered=True, is_stated=True))


def _where(other: CheckedUnit, unit: CheckedUnit, project: Project) -> str:
    if other.place.file == unit.place.file:
        return f"on line {other.place.line}"
    return f"at {project.relative(other.place.file)}:{other.place.line}"
