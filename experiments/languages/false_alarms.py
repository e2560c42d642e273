"""How often each rule flags published translations, by language, and how many real errors it catches.

The rules stand alone here: no comparer silences them. `--development` uses the sets that they were set on.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence

from cnrc_sts.base.batching import batches
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from experiments.assessment.reporting import print_table
from experiments.languages import rule_sets
from experiments.languages.rule_sets import Row, sampled

FLAGS = (
    *("number", "negation", "name", "roles", "omission"),
    *("untranslated", "language", "placeholder", "repetition"),
)
RESOURCES = Resources(threads=1)
# For each language and project or corpus. Spanish has more rules, and so a larger sample.
STRINGS, SPANISH_STRINGS, SENTENCES = 80, 400, 500


def raised(rows: Sequence[Row]) -> dict[str, list[set[str]]]:
    """For each language, the flags of each of its rows."""
    by_tag, found = defaultdict(list), defaultdict(list)
    for row in rows:
        by_tag[row.tag].append((row.foreign, row.english))
    for tag, texts in sorted(by_tag.items()):
        for batch in batches(texts, lambda each: each):
            pairs = analyse(batch, RESOURCES, Expectation.of(f"{tag},en"))
            found[tag] += [{finding.flag for finding in find_flags(pair, FLAGS)} for pair in pairs]
    return found


def shares(flags: Sequence[set[str]]) -> list[str]:
    counts = [sum(map(bool, flags)), *(sum(flag in each for each in flags) for flag in FLAGS)]
    return [f"{len(flags):,}", *(f"{count / len(flags):.2%}" for count in counts)]


def main(held_out: bool) -> None:
    strings = rule_sets.strings(held_out)
    spanish = sampled((row for row in strings if row.tag == "es"), SPANISH_STRINGS)
    before, after = rule_sets.corrections(held_out)
    sound = {
        "Strings": spanish + sampled((row for row in strings if row.tag != "es"), STRINGS),
        "Prose": sampled(rule_sets.prose(held_out), SENTENCES),
    }
    header = ["Pairs", "Any", *(f"`{flag}`" for flag in FLAGS)]
    for name, rows in sound.items():
        found = raised(rows)
        others = [each for tag, flags in found.items() if tag != "es" for each in flags]
        print_table(
            [name, *header], [[tag, *shares(own)] for tag, own in [*found.items(), ("Not es", others)]]
        )
    errors = {
        "Strings that people later corrected": before,
        "Their corrections": after,
        "Medical sentences with a serious error": rule_sets.marked_errors(held_out),
    }
    pooled = {name: [each for own in raised(rows).values() for each in own] for name, rows in errors.items()}
    print_table(["", *header], [[name, *shares(flags)] for name, flags in pooled.items()])


if __name__ == "__main__":
    main(held_out="--development" not in sys.argv)
