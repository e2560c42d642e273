"""Make the shipped table of Spanish two- and three-word runs, from the text that the word weights count."""

from cnrc_sts.languages.ngrams import SHIPPED_NGRAMS, save_ngrams
from cnrc_sts.languages.tokens import lower_tokens
from experiments.languages.word_weights import sentences

if __name__ == "__main__":
    save_ngrams(SHIPPED_NGRAMS, map(lower_tokens, sentences("es")))
