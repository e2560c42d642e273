"""Choose SSA's gamma and lambda, and how far a word sways its partner's translation, on development data."""

from statistics import fmean

from cnrc_sts.base.correlation import pearson, spearman
from cnrc_sts.relatedness import METHODS, Space
from cnrc_sts.relatedness.evaluation import harmonic_mean
from cnrc_sts.relatedness.translating import PairTranslator
from cnrc_sts.translation.lexicon import Lexicon
from experiments.common import show
from experiments.relatedness.sets import text_development, word_development
from experiments.relatedness.spaces import FOLDER


def harmonic(space, method, pairs, gold):
    scores = [space.relatedness(*pair, method) for pair in pairs]
    return round(harmonic_mean(pearson(scores, gold), spearman(scores, gold)), 3)


def tune_ssa(english, texts, words):
    results = {}
    for gamma in (0.5, 1, 2):
        for scale in (0.1, 0.2, 0.3, 0.5, 1):
            english._ssa.gamma, english._ssa.scale = gamma, scale
            results[f"gamma {gamma}, lambda {scale}"] = [
                harmonic(english, "ssa", *data) for data in (texts, words)
            ]
    return results | {"best": max(results, key=lambda name: fmean(results[name]))}


def tune_translation(spanish, pairs, gold):
    """A smoothing of 1000 all but translates each word alone."""
    results = {}
    for method in METHODS:
        translator = PairTranslator("en", spanish, {"es": Lexicon.load()}, method)
        for translator.smoothing in (0.001, 0.05, 0.3, 1000):
            score = harmonic(spanish, method, map(translator.translate, pairs), gold)
            results.setdefault(f"smoothing {translator.smoothing}", {})[method] = score
    return results


if __name__ == "__main__":
    english, texts, words = Space.load(FOLDER / "en"), text_development(), word_development()
    result = {method: [harmonic(english, method, *data) for data in (texts, words)] for method in METHODS}
    result["ssa grid"] = tune_ssa(english, texts, words)
    result["translation"] = tune_translation(Space.load(FOLDER / "es"), *words)
    show("relatedness-tuning", result)
