"""Tables 1 and 2 and Figures 1 to 4 of Hassan et al. (2012), beside theirs. Run `spaces` first."""

import warnings
from itertools import product
from statistics import fmean

import numpy as np
from tabulate import tabulate

from cnrc_sts.base.correlation import pearson, spearman
from cnrc_sts.base.errors import StsWarning
from cnrc_sts.relatedness import METHODS, Space, evaluate_relatedness, score_relatedness
from cnrc_sts.relatedness.evaluation import MEASURES, harmonic_mean, plot_by_size
from cnrc_sts.relatedness.terms import LANGUAGES
from experiments.common import FIGURES, show
from experiments.relatedness import sets
from experiments.relatedness.spaces import FOLDER, LEXICONS

# r and rho in English, then over four languages, for ESA, LSA and SSA. Their Mohler set is AG400.
PAPER = {
    "MC30": [(0.645, 0.742, 0.723, 0.766), (0.509, 0.525, 0.538, 0.484), (0.771, 0.688, 0.873, 0.803)],
    "RG65": [(0.644, 0.768, 0.741, 0.759), (0.450, 0.499, 0.566, 0.569), (0.824, 0.772, 0.807, 0.795)],
    "WS353": [(0.487, 0.525, 0.515, 0.519), (0.435, 0.436, 0.487, 0.517), (0.543, 0.553, 0.674, 0.713)],
    "Li30": [(0.792, 0.797, 0.776, 0.742), (0.829, 0.824, 0.856, 0.855), (0.840, 0.843, 0.829, 0.870)],
    "Lee50": [(0.756, 0.480, 0.648, 0.339), (0.776, 0.523, 0.765, 0.502), (0.744, 0.371, 0.743, 0.410)],
    "Mohler": [(0.434, 0.392, 0.382, 0.358), (0.400, 0.359, 0.460, 0.404), (0.520, 0.501, 0.539, 0.521)],
}
# The paper's figures have no table: these gains from one language to four are what its text says of them.
PAPER_GAINS = {
    1: {"esa": "25-28% overall", "lsa": "25-28% overall", "ssa": "about 15%"},
    2: {"ar": "42%", "en": "4%", "es": "23%", "ro": "47%"},
    3: {"esa": "12-35% overall", "lsa": "35%", "ssa": "12%"},
    4: {"ar": "20%", "en": "8%", "es": "16%", "ro": "37%"},
}


def harmonic(scores, gold):
    return harmonic_mean(pearson(scores, gold), spearman(scores, gold))


def gain_interval(result, gold):
    """The 95% paired bootstrap interval of the harmonic mean's gain from the source language to all."""
    one, every, gold = np.array(result.mean([result.source])), np.array(result.scores), np.array(gold)
    draws = np.random.default_rng(0).integers(len(gold), size=(1000, len(gold)))
    gains = [harmonic(every[draw], gold[draw]) - harmonic(one[draw], gold[draw]) for draw in draws]
    return "{:+.2f} to {:+.2f}".format(*np.percentile(gains, [2.5, 97.5]))


def triple(r, rho, mean=None):
    return f"{r:.3f} {rho:.3f} {harmonic_mean(r, rho) if mean is None else mean:.3f}"


def table(spaces, data):
    """English alone, and with automatic translations into the other three languages."""
    rows = []
    for name, (pairs, gold) in data.items():
        for method, paper in zip(METHODS, PAPER[name], strict=True):
            result = score_relatedness(pairs, spaces, method, language="en", lexicons=LEXICONS)
            report = evaluate_relatedness(result, gold)
            one, four = (triple(*(report["by_size"][size][m] for m in MEASURES)) for size in (0, -1))
            in_english = sum(bool(each.unknown) for each in result.by_language["en"])
            unknown = f"{in_english} / {report['unknown']}"
            gain = gain_interval(result, gold)
            rows.append(
                [name, method.upper(), one, triple(*paper[:2]), four, triple(*paper[2:]), gain, unknown]
            )
    headers = ["Set", "Method", "English", "Paper", "Four languages", "Paper", "Gain in μ", "Unknown"]
    return tabulate(rows, headers, "github")


def curves(spaces, versions, is_manual):
    """`by_size` for each method, source language and set. `versions` has each set in each language."""
    languages = [space.language for space in spaces]
    found = {}
    for method, source, name in product(METHODS, languages, versions):
        pairs, gold = versions[name][source]
        manual = {code: versions[name][code][0] for code in languages if code != source and is_manual}
        result = score_relatedness(
            pairs, spaces, method, language=source, lexicons=LEXICONS, translations=manual
        )
        found[method, source, name] = evaluate_relatedness(result, gold)["by_size"]
    return found


def average(found, name):
    """The mean curve of one method or source language."""
    chosen = [curve for key, curve in found.items() if name in key]
    sizes = zip(*chosen, strict=True)
    return [{key: fmean(row[key] for row in rows) for key in rows[0]} for rows in sizes]


def summary(label, name, curve):
    means = [row["harmonic"] for row in curve]
    return [label, name, " ".join(f"{mean:.3f}" for mean in means), f"{means[-1] / means[0] - 1:.0%}"]


def figures(spaces):
    words = {name: {code: sets.word_pairs(name, code) for code in LANGUAGES} for name in ("MC30", "WS353")}
    li30 = {"Li30": {code: sets.li30(code) for code in ("en", "es")}}
    rows, li30_rows = [], []
    for kind, numbers in (("manual", (1, 2)), ("automatic", (3, 4))):
        found = curves(spaces, words, kind == "manual")
        for number in numbers:
            lines = {name: average(found, name) for name in PAPER_GAINS[number]}
            title = f"Figure {number}: {kind} translations of MC30 and WS353"
            plot_by_size(lines, FIGURES / f"relatedness-{number}.png", title)
            rows += [
                [*summary(number, name, lines[name]), gain] for name, gain in PAPER_GAINS[number].items()
            ]
        found = curves([space for space in spaces if space.language in li30["Li30"]], li30, kind == "manual")
        li30_rows += [summary(kind, name, average(found, name)) for name in METHODS]
    return (
        tabulate(rows, ["Figure", "Line", "μ with 1, 2, 3, 4 languages", "Gain", "Paper's gain"], "github"),
        tabulate(li30_rows, ["Li30 translations", "Method", "μ with 1, 2 languages", "Gain"], "github"),
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore", StsWarning)  # The tables count the unknown words.
    FIGURES.mkdir(exist_ok=True)
    spaces = [Space.load(FOLDER / language) for language in LANGUAGES]
    words = {"MC30": sets.word_pairs("MC30"), "RG65": sets.word_pairs("RG65"), "WS353": sets.ws353()}
    texts = {"Li30": sets.li30(), "Lee50": sets.lee50(), "Mohler": sets.mohler()}
    tables = [table(spaces, words), table(spaces, texts), *figures(spaces)]
    pairs, gold = words["WS353"]
    cosines = [spaces[LANGUAGES.index("en")].relatedness(*pair, "esa") ** 2 for pair in pairs]
    plain = triple(pearson(cosines, gold), spearman(cosines, gold))
    show(
        "relatedness",
        {"tables": [text.splitlines() for text in tables], "WS353, ESA without the root": plain},
    )
