"""Which flags a pair raises, and its risk. No flag is raised anywhere else."""

from collections.abc import Collection, Sequence

from cnrc_sts.features import registry
from cnrc_sts.features.analysis import Pair
from cnrc_sts.features.flags import meaning
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.features.flags.risk import RiskModel
from cnrc_sts.features.flags.rules import FLAGS, RULES, find_flags, find_suspects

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
        return _doubted(pair, find_flags(pair, flags), risk_model), None
    findings = _doubted(pair, find_flags(pair), risk_model)
    suspects = _doubted(pair, find_suspects(pair), risk_model) if risk_model else []
    risk = None if risk_model is None else _risk(pair, suspects, findings, risk_model)
    if pair.is_empty:
        spans = None
    elif risk is not None and risk_model is not None:
        spans = meaning.locate(pair, _explained(suspects, findings)) if risk > risk_model.max_risk else None
    else:
        spans = meaning.whole_texts(pair) if score < _LOW_SCORE and not findings else None
    if spans:
        findings.append(Finding("meaning", *pair.in_input_order(*spans)))
    wanted = (finding for finding in findings if finding.flag in flags)
    return sorted(wanted, key=lambda finding: FLAGS.index(finding.flag)), risk


def _doubted(pair: Pair, findings: Sequence[Finding], risk_model: RiskModel | None) -> list[Finding]:
    """The findings that the comparer does not silence. One with a note has evidence of its own."""
    least_doubt = risk_model.least_doubt if risk_model else {}
    return [
        finding
        for finding in findings
        if finding.flag not in least_doubt
        or finding.note
        or meaning.doubt(pair, finding) >= least_doubt[finding.flag]
    ]


def _explained(suspects: Sequence[Finding], findings: Sequence[Finding]) -> list[Finding]:
    """What accounts for a risk: the suspects that are flagged, and numbers that have proved to be equal."""
    settled = {"number", *(finding.flag for finding in findings)}
    unweighed = [finding for finding in findings if not RULES[finding.flag].suspect]
    return [suspect for suspect in suspects if suspect.flag in settled] + unweighed


def _risk(
    pair: Pair, suspects: Sequence[Finding], findings: Sequence[Finding], risk_model: RiskModel
) -> float:
    """Among a model's rules, `name` is that rule's suspicion and `confirmed_name` is its flag."""
    if pair.is_empty:
        return 1.0
    values = registry.compute([pair], list(risk_model.features))[0].tolist()
    raised = {each.flag for each in suspects} | {f"confirmed_{each.flag}" for each in findings}
    return risk_model.risk(values, raised)
