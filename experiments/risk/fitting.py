"""From observations of the development sets to a risk model."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from cnrc_sts.features.flags.risk import ANY_SCRIPT, Curve, RiskModel, SecondOpinion
from experiments.risk.observations import Observation
from experiments.risk.sets import PUBLISHED

ERROR_SHARE = 0.05
RULES = ("number", "negation", "name", "roles", "omission", "untranslated", "repetition")
# Without the counts of wrong words, which grow with a sentence's length and then rank errors worse.
COMPARER = ["compared_similarity", "compared_error", "worst_word"]
BOTH = [*COMPARER, "joint_similarity", "joint_error", "joint_worst_word"]

_DOUBTED = ("number", "negation", "name", "roles", "omission")
_DOUBTS = np.arange(-4, 0.1, 0.5)  # The thresholds that are tried for those, in log odds.
# The joint encoder mixes up a few words that the comparer tells apart. Letting a sure comparer stand costs
# nothing on these sets, except on labels, where it is mostly a word that it lacks.
_SURE = Curve([3.0, 5.0], [1.0, 0.42])
_STRINGS_WEIGHT = 0.4  # Against all the prose.

# Bands of length in words, and for each the share of published pairs that may pass the threshold.
_BAND_ENDS = (3, 9, 19)
_FALSE_ALARMS = (0.015, 0.015, 0.017, 0.019)
_PRIOR_PAIRS = 400  # A script with so many published pairs gets half of its own threshold.
_FEWEST_PAIRS = 60


class Table(NamedTuple):
    """The observations of all the sets, with an entry for each pair in every array."""

    rows: list[Observation]
    sets: np.ndarray
    is_error: np.ndarray
    words: np.ndarray
    scripts: np.ndarray

    @classmethod
    def of(cls, observed: Mapping[str, Sequence[Observation]]) -> "Table":
        rows = [row for own in observed.values() for row in own]
        sets = np.repeat(list(observed), list(map(len, observed.values())))
        is_error, scripts, words = (np.array([row[at] for row in rows]) for at in range(3))
        return cls(rows, sets, is_error, words, scripts)

    @property
    def is_published(self) -> np.ndarray:
        return np.isin(self.sets, PUBLISHED) & ~self.is_error

    def values(self, features: Sequence[str]) -> np.ndarray:
        return np.array([[row.features[name] for name in features] for row in self.rows])

    def weights(self, used: np.ndarray | bool = True) -> np.ndarray:
        """Such that, of the `used` pairs, one string in twenty is wrong and one sentence in twenty."""
        is_string, weights = self.sets == "strings", np.zeros(len(self.rows))
        for kind, total in ((is_string, _STRINGS_WEIGHT), (~is_string, 1 - _STRINGS_WEIGHT)):
            for label, share in ((self.is_error, ERROR_SHARE), (~self.is_error, 1 - ERROR_SHARE)):
                weights[kind & label & used] = total * share / (kind & label & used).sum()
        return weights * len(weights)

    def raised(self, least_doubt: Mapping[str, float], is_joint: bool) -> np.ndarray:
        """For each pair and each of RULES, whether its flag is raised and not silenced."""

        def stands(row: Observation, rule: str) -> bool:
            alarm = row.alarms.get(rule)
            return bool(alarm) and (alarm.is_plain or alarm.doubt(is_joint) >= least_doubt.get(rule, -np.inf))

        return np.array([[stands(row, rule) for rule in RULES] for row in self.rows])


def fitted(table: Table, doubted: Sequence[float] | None) -> RiskModel:
    """`doubted` is the share of published pairs of each band that get a second opinion, if any do."""
    first = _logistic(table, COMPARER, np.ones(len(table.rows), bool))
    risk_model = RiskModel(*first, {}, 1.0, _least_doubts(table, doubted is not None))
    if doubted is not None:
        doubtful = _by_length(table, chances(table, risk_model), table.is_published, doubted)
        if min(doubted) == 1:
            doubtful = Curve([0.0], [0.0])
        is_doubted = chances(table, risk_model) >= list(map(doubtful, table.words))
        risk_model = risk_model._replace(
            second_opinion=SecondOpinion(*_logistic(table, BOTH, is_doubted), doubtful, _SURE)
        )
    own, raised = chances(table, risk_model), table.raised(risk_model.least_doubt, doubted is not None)
    max_risks = _by_script(table, own, table.is_published & ~raised.any(axis=1))
    return risk_model._replace(
        rules=_rule_chances(table, own, raised),
        max_risk=round(float(np.median(max_risks[ANY_SCRIPT].outputs)), 2),
        max_risks=max_risks,
    )


def chances(table: Table, risk_model: RiskModel) -> np.ndarray:
    """The networks' chance of an error in each pair."""

    def of(opinion: RiskModel | SecondOpinion) -> np.ndarray:
        return expit(opinion.bias + table.values(list(opinion.features)) @ list(opinion.features.values()))

    first, second = of(risk_model), risk_model.second_opinion
    if not second:
        return first
    combined = list(map(second.combined, first, of(second), table.words))
    return np.where(first >= list(map(second.doubtful, table.words)), combined, first)


def _logistic(table: Table, features: list[str], among: np.ndarray) -> tuple[float, dict[str, float]]:
    """Fitted on the pairs that raise no rule, since the rules add their own chances."""
    used = among & ~table.raised({}, False).any(axis=1)
    values = table.values(features)[used]
    scales = values.std(axis=0)
    fit = LogisticRegression(C=0.02).fit(values / scales, table.is_error[used], table.weights()[used])
    weights = (fit.coef_[0] / scales).round(4).tolist()
    return round(float(fit.intercept_[0]), 4), dict(zip(features, weights, strict=True))


def _least_doubts(table: Table, is_joint: bool) -> dict[str, float]:
    """For each rule, the middle of the thresholds that keep the most true alarms less false ones."""
    least = {}
    for rule in _DOUBTED:
        alarms = [row for row in table.rows if rule in row.alarms and not row.alarms[rule].is_plain]
        doubts = np.array([row.alarms[rule].doubt(is_joint) for row in alarms])
        gains = (doubts >= _DOUBTS[:, None]) @ [1 if row.is_error else -1 for row in alarms]
        least[rule] = float(np.median(_DOUBTS[gains >= gains.max() - 1]))
    return least


def _rule_chances(table: Table, chances: np.ndarray, raised: np.ndarray) -> dict[str, float]:
    """Without the published prose, where a rule's alarm is often a real error that nobody has marked."""
    weights = table.weights(~table.is_published | (table.sets == "strings"))

    def cost(own: np.ndarray) -> float:
        """With imagined alarms, one true and three false, for the rules that are seldom raised."""
        sound = (1 - chances) * np.prod(1 - raised * own, axis=1)
        return (
            -weights @ np.log(np.where(table.is_error, 1 - sound, sound)) - np.log(own * (1 - own) ** 3).sum()
        )

    found = minimize(cost, np.full(len(RULES), 0.2), bounds=[(0.01, 0.99)] * len(RULES)).x
    return {f"confirmed_{rule}": round(each, 2) for rule, each in zip(RULES, found.tolist(), strict=True)}


def _by_length(table: Table, values: np.ndarray, among: np.ndarray, shares: Sequence[float]) -> Curve:
    """For the middle of each band, the value that its share of the pairs pass."""
    bands = np.searchsorted(_BAND_ENDS, table.words)
    members = [among & (bands == band) for band in range(len(shares))]
    return Curve(
        [float(np.median(table.words[own])) for own in members],
        [
            round(float(np.quantile(values[own], 1 - share)), 3)
            for own, share in zip(members, shares, strict=True)
        ],
    )


def _by_script(table: Table, chances: np.ndarray, among: np.ndarray) -> dict[str, Curve]:
    """One curve, moved in log odds for each script until that has its share of false alarms.

    A few false alarms in a hundred are too few to go by, so the move is judged at four times the share.
    """
    common = _by_length(table, chances, among, _FALSE_ALARMS)
    wider = _by_length(table, chances, among, [4 * share for share in _FALSE_ALARMS])
    margins = logit(chances) - logit(list(map(wider, table.words)))
    shares = 4 * np.take(_FALSE_ALARMS, np.searchsorted(_BAND_ENDS, table.words))
    curves = {ANY_SCRIPT: common}
    for script in sorted(set(table.scripts.tolist())):
        own = among & (table.scripts == script)
        if (count := own.sum()) >= _FEWEST_PAIRS:
            move = np.quantile(margins[own], 1 - shares[own].mean()) * count / (count + _PRIOR_PAIRS)
            curves[script] = common._replace(outputs=expit(logit(common.outputs) + move).round(3).tolist())
    return curves
