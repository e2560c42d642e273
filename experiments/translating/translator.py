"""Make the shipped translator: estimate its tables, tune its weights, and set the strength of its bias."""

import re
from dataclasses import replace

from cnrc_sts.translation.corpus import Text, number_text, split_tokens
from cnrc_sts.translation.phrase_based.building import TUNING_ROUNDS, estimate_tables
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator
from cnrc_sts.translation.phrase_based.tuning import tune
from experiments.common import RESOURCES, show
from experiments.translating.bias import choose_strength
from experiments.translating.corpus import aligned_corpus, news
from experiments.translating.glosses import wikipedia

# BLEU hardly minds a dropped word, but similarity does. This costs under 0.2 BLEU on the tuning slice.
CONTENT_LOST = -2.5


def wikipedia_sentences() -> Text:
    sentences = (
        each for text in wikipedia("en") for each in re.split(r"\n|(?<=[a-z)]{2}\.) (?=[A-Z])", text)
    )
    return number_text(split_tokens(sentence) for sentence in sentences if sentence.endswith("."))


if __name__ == "__main__":
    corpus, alignment = aligned_corpus()
    tables = estimate_tables(corpus, alignment, [wikipedia_sentences()])
    weights, scores = tune(PhraseBasedTranslator(tables), news(tuning=True), TUNING_ROUNDS)
    tables = replace(tables, weights=weights | {"content_lost": CONTENT_LOST})
    replace(tables, bias_strength=choose_strength(tables)).save(RESOURCES / "translator")
    show(
        "translator",
        {
            "phrase_pairs": len(tables.phrases.lengths),
            "ngrams": len(tables.language_model.words),
            "tuning_bleu": scores,
            "bytes": sum(file.stat().st_size for file in (RESOURCES / "translator").iterdir()),
        },
    )
