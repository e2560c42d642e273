"""Which flags a pair raises, and its risk. No flag is raised anywhere else."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

import numpy as np

from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.analysis.comparison import wrong_words
from cnrc_sts.features.analysis.judgement import jointly_wrong_words, judgements
from cnrc_sts.features.comparer.head import Sides
from cnrc_sts.features.flags import kinds, meaning
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.risk import RiskModel, chance_of_error
from cnrc_sts.features.flags.rules import FLAGS, find_equal_numbers, find_flags, find_suspects
from cnrc_sts.languages.scripts import usual_script
from cnrc_sts.text.preparation import is_date_format

Verdict = tuple[list[Finding], float | None]  # A pair's findings, and its risk if that was worked out.

# With no risk to go by, a pair that scores less raises `meaning`, if it raises nothing else.
_LOW_SCORE = 2.5
_COMPARERS_DISCOUNT = 2.0  # In log odds. It finds the most of the words that people marked or corrected.


def verdicts(
    pairs: Sequence[Pair], scores: Sequence[float], flags: Collection[str], risk_model: RiskModel | None
) -> list[Verdict]:
    """Each pair's findings among `flags`, and its risk if `meaning` is one of those and there is a model.

    `meaning` is for what no other flag explains. So asking for it runs every rule, as does asking for a
    flag that the networks may raise in its place. A finding never depends on which others were asked for.
    """
    is_asked = "meaning" in flags
    if risk_model is None:
        found = [_by_score(*each) for each in zip(pairs, scores, strict=True)] if is_asked else None
        return [(_among(own, flags), None) for own in found or (find_flags(pair, flags) for pair in pairs)]
    is_weighed = risk_model.raises(flags)
    found = [find_flags(pair, FLAGS if is_weighed else flags) for pair in pairs]
    found = _doubted(pairs, found, risk_model)
    if not is_weighed:
        return [(own, None) for own in found]
    chances = _chances(pairs, risk_model)
    weighed = (_weighed(*each, risk_model) for each in zip(pairs, found, chances, strict=True))
    return [(_among(own, flags), risk if is_asked else None) for own, risk in weighed]


def raises_any(pair: Pair, least_doubts: Mapping[str, float]) -> bool:
    """Whether one of these rules has a plain finding, or one that the comparer doubts at least so much."""
    wrong = wrong_words(pair)
    worst = max(side.max() for side in wrong)
    possible = [flag for flag, least in least_doubts.items() if worst >= least or flag == "number"]
    return any(
        is_plain(pair, each) or meaning.doubt(pair, each, wrong) >= least_doubts[each.flag]
        for each in find_flags(pair, possible)
    )


def is_plain(pair: Pair, finding: Finding) -> bool:
    """Whether a finding has evidence of its own, which no network overrules.

    A number in words that only one side has is none: "two dimensions" may be "bidimensional".
    """
    if finding.flag != "number" or finding.note:
        return bool(finding.note)
    sides = finding.words(pair.in_input_order(pair.source.prepared, pair.target.prepared))
    return all(sides) or any(map(str.isdigit, "".join(chain(*sides))))


def _among(findings: Iterable[Finding], flags: Collection[str]) -> list[Finding]:
    wanted = (finding for finding in findings if finding.flag in flags)
    return sorted(wanted, key=lambda finding: FLAGS.index(finding.flag))


def _by_score(pair: Pair, score: float) -> list[Finding]:
    findings = find_flags(pair)
    if findings or pair.is_empty or not score < _LOW_SCORE:
        return findings
    return [Finding("meaning", *pair.in_input_order(*meaning.whole_texts(pair)))]


def _doubted(
    pairs: Sequence[Pair], found: Sequence[list[Finding]], risk_model: RiskModel
) -> list[list[Finding]]:
    """Each pair's findings that the networks do not silence."""

    def is_open(pair: Pair, finding: Finding) -> bool:
        return finding.flag in risk_model.least_doubt and not is_plain(pair, finding)

    def stands(pair: Pair, finding: Finding) -> bool:
        wrong = _wrong_words(pair, risk_model)
        return meaning.doubt(pair, finding, wrong) >= risk_model.least_doubt[finding.flag]

    both = list(zip(pairs, found, strict=True))
    if risk_model.second_opinion:  # Quicker together than one by one.
        judgements([pair for pair, own in both if any(is_open(pair, each) for each in own)])
    return [[each for each in own if not is_open(pair, each) or stands(pair, each)] for pair, own in both]


def _chances(pairs: Sequence[Pair], risk_model: RiskModel) -> list[float]:
    """The networks' chance of an error in each pair."""
    values = registry.compute(pairs, list(risk_model.features)).tolist()
    chances = {pair: chance_of_error(risk_model, row) for pair, row in zip(pairs, values, strict=True)}
    if second := risk_model.second_opinion:
        doubted = [pair for pair in pairs if chances[pair] >= second.doubtful(len(pair.target.words))]
        values = registry.compute(doubted, list(second.features)).tolist()
        for pair, row in zip(doubted, values, strict=True):
            chances[pair] = second.combined(
                chances[pair], chance_of_error(second, row), len(pair.target.words)
            )
    return [chances[pair] for pair in pairs]


def _weighed(pair: Pair, findings: list[Finding], chance: float, risk_model: RiskModel) -> Verdict:
    """The findings, with the networks' own if the risk is too high.

    Among a model's rules, `name` is that rule's suspicion and `confirmed_name` is its flag.
    """
    if pair.is_empty:
        return findings, 1.0
    if is_date_format(pair.source.prepared) and is_date_format(pair.target.prepared):
        chance = 0.0  # The networks have nothing to read.
    suspects = find_suspects(pair)
    if not risk_model.second_opinion:
        (suspects,) = _doubted([pair], [suspects], risk_model)
    raised = {each.flag for each in suspects} | {f"confirmed_{each.flag}" for each in findings}
    risk = risk_model.risk(chance, raised)
    if not risk_model.is_too_risky(chance, risk, usual_script(pair.source.language), len(pair.target.words)):
        return findings, risk
    wrong = with_comparers(pair, _wrong_words(pair, risk_model))
    if not (spans := meaning.locate(pair, _explained(suspects, findings), wrong, find_equal_numbers(pair))):
        return findings, risk
    flag = kinds.kind_of_error(pair, wrong) if risk_model.second_opinion and not findings else "meaning"
    return [*findings, Finding(flag, *pair.in_input_order(*spans))], risk


def _wrong_words(pair: Pair, risk_model: RiskModel) -> Sides:
    return jointly_wrong_words(pair) if risk_model.second_opinion else wrong_words(pair)


def with_comparers(pair: Pair, wrong: Sides) -> Sides:
    """These odds, or the comparer's where it is far surer. The joint encoder often stops at a first error."""
    first, second = (
        np.maximum(own, other - _COMPARERS_DISCOUNT)
        for own, other in zip(wrong, wrong_words(pair), strict=True)
    )
    return first, second


def _explained(suspects: Sequence[Finding], findings: Sequence[Finding]) -> list[Finding]:
    """What accounts for a risk: the findings and their suspects, and numbers that have proved to be equal."""
    settled = {"number", *(finding.flag for finding in findings)}
    return [*findings, *(suspect for suspect in suspects if suspect.flag in settled)]
