"""Make the shipped table of Spanish two- and three-word runs, from the text that the word weights count."""

from word_weights import sentences

from cnrc_sts.features.fluency import SHIPPED_NGRAMS, save_ngrams
from cnrc_sts.text import lower_tokens

if __name__ == "__main__":
    save_ngrams(SHIPPED_NGRAMS, map(lower_tokens, sentences("es")))
