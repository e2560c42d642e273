"""Models on the report-only sets of errors: `python -m experiments.assessment.errors [SYSTEM...]`."""

import sys
from functools import cache

import numpy as np
from scipy.stats import bootstrap, rankdata

from cnrc_sts.base.plots import figure
from cnrc_sts.text.cleaning import sentence_key
from experiments.assessment.reporting import COSINES, interval, print_table, scores, test_sets, verdicts
from experiments.common import FIGURES
from experiments.comparer import corpora
from experiments.risk.fitting import ERROR_SHARE

BY_RISK = ["mqm-es", "mqm-zh", "paws-es"]
REPORTED = {
    **{name: [*BY_RISK, "crawl-es"] for name in (*COSINES, "balanced")},
    "best": ["mqm-es", "paws-es", "crawl-es"],
    "fast": ["crawl-es"],
}
WITH_RISK = ("balanced", "best")


def errors(name: str) -> np.ndarray:
    return test_sets(name)[0].gold == 0


def suspicion(system: str, name: str) -> np.ndarray:
    (dataset,) = test_sets(name)
    if system in WITH_RISK and name in BY_RISK:
        return np.array([each["risk"] for each in verdicts(system, dataset)])
    return -scores(system, dataset)


def area(is_error: np.ndarray, values: np.ndarray) -> float:
    """Under the ROC curve: the chance that an error gets a higher value than a sound pair."""
    count = is_error.sum()
    return (rankdata(values)[is_error == 1].mean() - (count + 1) / 2) / (len(values) - count)


def area_with_interval(system: str, name: str) -> str:
    data = errors(name), suspicion(system, name)
    ends = bootstrap(
        data, area, paired=True, n_resamples=2000, method="percentile", rng=0
    ).confidence_interval
    return f"{area(*data):.3f} {interval(ends)}"


def flagged(system: str, name: str) -> np.ndarray:
    return np.array([bool(each["flags"]) for each in verdicts(system, test_sets(name)[0])])


@cache
def _tuned_strings() -> set[str]:
    return {sentence_key(text) for pair in corpora.interface()["es"] for text in pair}


def interface(system: str) -> list[str]:
    (dataset,) = test_sets("interface-es")
    values, wrong = np.array([each["score"] for each in verdicts(system, dataset)]), errors("interface-es")
    shares = values[~wrong] >= 3.5, values[wrong] < 2.5, flagged(system, "interface-es")[~wrong]
    known = sum(not _tuned_strings().isdisjoint(map(sentence_key, pair)) for pair in dataset.pairs)
    return [system, *(f"{each.mean():.1%}" for each in shares), str(known)]


def calibration(system: str, name: str) -> tuple[np.ndarray, np.ndarray]:
    """For each sixth of the pairs by risk, its mean risk and its share of errors.

    Half of a set's pairs are wrong, so the errors are weighted down to one in twenty.
    """
    risks, is_error = suspicion(system, name), errors(name)
    weights = np.where(is_error, ERROR_SHARE / is_error.mean(), (1 - ERROR_SHARE) / (~is_error).mean())
    parts = np.array_split(np.argsort(risks), 6)
    said, found = ([np.average(each[at], weights=weights[at]) for at in parts] for each in (risks, is_error))
    return np.array(said), np.array(found)


def reliability(systems: list[str]) -> None:
    with figure(FIGURES / "reliability.png", 2) as panels:
        for axes, name in zip(panels, ("mqm-es", "paws-es"), strict=True):
            axes.plot([0.003, 1], [0.003, 1], ":", color="grey")
            for system in systems:
                axes.loglog(*calibration(system, name), "o-", label=system)
            axes.set(title=name, xlabel="Mean risk of a sixth of the pairs", ylabel="Share with an error")
            axes.legend()


if __name__ == "__main__":
    systems, columns = sys.argv[1:] or list(REPORTED), [*BY_RISK, "crawl-es"]
    rows = [[s, *(area_with_interval(s, c) if c in REPORTED[s] else "" for c in columns)] for s in systems]
    print_table(["Area under the ROC curve", *columns], rows)
    checkers, wrong = [each for each in systems if each.startswith(WITH_RISK)], errors("mqm-es")
    rows = [[s, *(f"{flagged(s, 'mqm-es')[part].mean():.1%}" for part in (wrong, ~wrong))] for s in checkers]
    print_table(["Flagged in mqm-es", "Errors", "Sound pairs"], rows)
    header = [
        "Translations at 3.5 or more",
        "Others under 2.5",
        "Translations flagged",
        "Pairs met in tuning",
    ]
    print_table(["interface-es", *header], [interface(each) for each in checkers if each != "best"])
    reliability([each for each in systems if each in WITH_RISK])
