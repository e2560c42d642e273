"""What the networks and the rules make of each development pair."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.features.analysis.comparison import wrong_words
from cnrc_sts.features.analysis.judgement import jointly_wrong_words
from cnrc_sts.features.flags import meaning
from cnrc_sts.features.flags.raising import is_plain
from cnrc_sts.features.flags.rules import find_flags
from cnrc_sts.features.registry import in_group
from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.languages.scripts import usual_script
from cnrc_sts.scoring.pipeline import Measured, Pipeline
from experiments.cross_encoder.remembered import remember_judgements
from experiments.risk.sets import Case


class Alarm(NamedTuple):
    """A rule's flag. Each doubt is a network's highest log odds that one of its words is wrong."""

    is_plain: bool
    comparers_doubt: float
    joint_doubt: float

    def doubt(self, is_joint: bool) -> float:
        return self.joint_doubt if is_joint else self.comparers_doubt


class Observation(NamedTuple):
    is_error: bool
    script: str
    words: int
    features: dict[str, float]
    alarms: dict[str, Alarm]


def observed(cases: Sequence[Case], resources: Resources) -> list[Observation]:
    remember_judgements()
    names = in_group("comparer") + in_group("joint")

    def observe(measured: Measured) -> list[Observation]:
        return [
            Observation(
                False,
                usual_script(pair.source.language),
                len(pair.target.words),
                dict(zip(names, values, strict=True)),
                {
                    each.flag: Alarm(
                        is_plain(pair, each),
                        meaning.doubt(pair, each, wrong_words(pair)),
                        meaning.doubt(pair, each, jointly_wrong_words(pair)),
                    )
                    for each in find_flags(pair)
                },
            )
            for pair, values in zip(measured.pairs, measured.values.tolist(), strict=True)
        ]

    by_languages, found = defaultdict(list), {}
    for case in cases:
        by_languages[case.languages].append(case)
    for languages, own in by_languages.items():
        results = Pipeline(resources, [names]).run(
            observe, [each[:2] for each in own], Expectation.of(languages)
        )
        found |= zip(own, results, strict=True)
    return [found[case]._replace(is_error=case.is_error) for case in cases]
