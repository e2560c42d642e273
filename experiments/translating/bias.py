"""The grid search for the strength of the bias, on the 103 trial pairs, and what it does to `mt1`."""

from dataclasses import replace

from sacrebleu import BLEU

import cnrc_sts
from cnrc_sts.base.correlation import pearson
from cnrc_sts.features.analysis.orientation import analyse
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.languages.identification import assign
from cnrc_sts.translation.bias import RATIOS
from cnrc_sts.translation.phrase_based.tables import Tables, load_tables
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator
from cnrc_sts.translation.translators import SHIPPED_TRANSLATOR
from experiments.common import show
from experiments.models.data import trial

STRENGTHS = [0, 0.5, 1, 1.5, 2, 2.5, 3, 4, 6, 8]

# BLEU against the very sentences that the search leans toward rewards any strength, so there is a guard:
# leaning toward an unrelated sentence must leave the translation nearly as it was.
MIN_STEADINESS = 90


def bleu(translations: list[str], references: list[str]) -> float:
    return round(BLEU(lowercase=True).corpus_score(translations, [references]).score, 2)


def unrelated(sentences: list[str]) -> list[str]:
    """Each sentence's opposite number, half the list away."""
    return sentences[len(sentences) // 2 :] + sentences[: len(sentences) // 2]


def grid(tables: Tables) -> list[dict[str, float]]:
    pairs = trial()[0].pairs
    pairs = [pair if assign(*pair, USUAL)[0] == "es" else pair[::-1] for pair in pairs]
    spanish, english = map(list, zip(*pairs, strict=True))
    unbiased, rows = PhraseBasedTranslator(tables).translate(spanish), []
    for strength in STRENGTHS:
        translator = PhraseBasedTranslator(replace(tables, bias_strength=strength))
        misled = translator.translate(spanish, unrelated(english))
        rows.append(
            {
                "strength": strength,
                **{name: bleu(translator.translate(spanish, english, name), english) for name in RATIOS},
                "against_unrelated": bleu(misled, unrelated(english)),
                "steadiness": bleu(misled, unbiased),
            }
        )
    return rows


def choose_strength(tables: Tables) -> float:
    rows = grid(tables)
    show("bias", rows)
    allowed = [row for row in rows if row["steadiness"] >= MIN_STEADINESS]
    return max(allowed, key=lambda row: row["mt1"] + row["mt2"])["strength"]


def correlations() -> tuple[float, float]:
    """Pearson of the shipped `mt1` on the trial pairs, with its bias and without."""
    (dataset,), model = trial(), cnrc_sts.load("mt1")
    spanish = [pair.source.text for pair in analyse(dataset.pairs, model.resources)]
    unbiased = model.predict(dataset.pairs, translations=model.resources.translator.translate(spanish))
    return pearson(model.predict(dataset.pairs), dataset.gold), pearson(unbiased, dataset.gold)


if __name__ == "__main__":
    print("strength:", choose_strength(load_tables(SHIPPED_TRANSLATOR)[0]))
    print("mt1 on the trial pairs: {:.3f} with its bias, {:.3f} without".format(*correlations()))
