"""Make the shipped salience of English words, so that `balanced` needs no static vectors."""

import numpy as np

from cnrc_sts.features.resources import Resources
from cnrc_sts.languages.word_weights import SHIPPED_SALIENCE, shipped_word_weights

if __name__ == "__main__":
    salience = Resources().vectors.salience(shipped_word_weights("en").words)
    np.savez_compressed(SHIPPED_SALIENCE, of_english_words=salience.astype(np.float16))
