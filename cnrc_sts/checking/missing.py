"""`missing`: texts that have no translation."""

from collections.abc import Iterator, Sequence

from cnrc_sts.checking.units import CheckedUnit
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.scripts import stated_script


def missing_translations(units: Sequence[CheckedUnit]) -> Iterator[tuple[CheckedUnit, Finding]]:
    """The untranslated units, but for those of a regional catalogue that its language's own has.

    So en-GB needs only the texts that differ from English, and pt-BR those that differ from a pt beside it.
    """
    translated = {
        (unit.tag, unit.place.key, unit.row.texts[0]) for unit in units if not unit.row.is_untranslated
    }
    for unit in units:
        if not unit.row.is_untranslated or unit.languages[0] == unit.languages[1]:
            continue
        parent = unit.tag.rpartition("-")[0]
        falls_back = parent and stated_script(parent) == stated_script(unit.tag)
        if not (falls_back and (parent, unit.place.key, unit.row.texts[0]) in translated):
            yield unit, Finding("missing", (), (), "error")
