"""The grid search for the strength of the bias, on the 103 trial pairs."""

from dataclasses import replace

from sacrebleu import BLEU

from cnrc_sts.formats.lines import read_lines
from cnrc_sts.languages.expectation import USUAL
from cnrc_sts.languages.identification import assign
from cnrc_sts.translation.bias import RATIOS
from cnrc_sts.translation.phrase_based.tables import Tables, load_tables
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator
from cnrc_sts.translation.translators import SHIPPED_TRANSLATOR
from experiments.common import STS, show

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
    pairs = [
        line.split("\t")[:2]
        for line in read_lines(STS / "sts2016-es-en-trial" / "STS.input.crosslingual-trial.txt")
    ]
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


if __name__ == "__main__":
    print("strength:", choose_strength(load_tables(SHIPPED_TRANSLATOR)[0]))
