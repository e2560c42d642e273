"""The wrong script, in a language that has several: Simplified Chinese in zh-TW, or Cyrillic in sr-Latn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.locales import scripts_of
from cnrc_sts.languages.scripts import Spellings, main_script, spellings_of, stated_script, wrong_script
from cnrc_sts.text.preparation import prepare

_CLEAR_MAJORITY = 0.8  # Of a file's units, to stand for a script that its tag does not state.


def wrong_scripts(units: Sequence[CheckedUnit]) -> Iterator[tuple[CheckedUnit, Finding]]:
    """The translations that are not in the script of their tag, or else in that of most of their file."""
    catalogues = defaultdict(list)
    for unit in units:
        if unit.row.unit and len(scripts_of(unit.languages[1])) > 1 and "language" not in unit.result.flags:
            catalogues[unit.place.file, unit.tag].append(unit)
    for (_, tag), own in catalogues.items():
        spelt = [_spellings(unit) for unit in own]
        wanted = stated_script(tag) or _commonest(spelt)
        for unit, spellings in zip(own, spelt, strict=True):
            if found := wrong_script(spellings, wanted):
                spans, note = found
                yield unit, Finding("language", (), spans, "warning", note)


def _spellings(unit: CheckedUnit) -> Spellings:
    original, translation = map(prepare, unit.row.texts)
    return spellings_of(translation, unit.languages[1], original)


def _commonest(spelt: Sequence[Spellings]) -> str | None:
    counts = Counter(filter(None, map(main_script, spelt)))
    return next(
        (script for script, count in counts.items() if count >= _CLEAR_MAJORITY * counts.total()), None
    )
