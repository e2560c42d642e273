"""Which flags a pair raises, and its risk. No flag is raised anywhere else."""

from collections.abc import Collection, Sequence

from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.flags import meaning
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.flags.rules import FLAGS, find_flags

_LOW_SCORE = (
    2.5  # With no risk to go by, a pair that scores less raises `meaning`, if it raises nothing else.
)


def findings_and_risk(
    pair: Pair, score: float, flags: Collection[str], risk_model: RiskModel | None
) -> tuple[list[Finding], float | None]:
    """The pair's findings among `flags`, and its risk if `meaning` is one of those and there is a model.

    `meaning` is for what no other flag explains. So asking for it runs every rule, and a finding never
    depends on which others were asked for.
    """
    if "meaning" not in flags:
        return _by_rules(pair, flags, risk_model), None
    findings = _by_rules(pair, FLAGS, risk_model)
    risk = None if risk_model is None else _risk(pair, findings, risk_model)
    if pair.is_empty:
        spans = None
    elif risk is not None and risk_model is not None:
        spans = meaning.locate(pair, findings) if risk > risk_model.max_risk else None
    else:
        spans = meaning.whole_texts(pair) if score < _LOW_SCORE and not findings else None
    if spans:
        findings.append(Finding("meaning", *pair.in_input_order(*spans)))
    wanted = (finding for finding in findings if finding.flag in flags)
    return sorted(wanted, key=lambda finding: FLAGS.index(finding.flag)), risk


def _by_rules(pair: Pair, flags: Collection[str], risk_model: RiskModel | None) -> list[Finding]:
    """What the rules find, less what the comparer silences."""
    least_doubt = risk_model.least_doubt if risk_model else {}
    return [
        finding
        for finding in find_flags(pair, flags)
        if finding.flag not in least_doubt or meaning.doubt(pair, finding) >= least_doubt[finding.flag]
    ]


def _risk(pair: Pair, findings: Sequence[Finding], risk_model: RiskModel) -> float:
    if pair.is_empty:
        return 1.0
    values = registry.compute([pair], list(risk_model.features))[0].tolist()
    return risk_model.risk(values, {finding.flag for finding in findings})
