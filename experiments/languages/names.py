"""Build the shipped list of words that are names even where a sentence starts with them.

A word is listed if Wikipedia capitalises it inside a sentence often enough. Takes about a minute.
"""

import json
import lzma
import re
from collections import Counter

import numpy as np

from experiments.common import CORPORA, RESOURCES, show

CHARACTERS = 3000  # Of each article: more articles bring more names than longer ones do.
AFTER_A_WORD = re.compile(r"(?<=[a-záéíóúñ,] )[^\W\d_]{2,}")

if __name__ == "__main__":
    arrays, sizes = {}, {}
    for language in ("es", "en"):
        counts: Counter[str] = Counter()
        with lzma.open(CORPORA / "wikipedia" / f"{language}.jsonl.xz", "rt", encoding="utf-8") as articles:
            for article in articles:
                counts.update(AFTER_A_WORD.findall(json.loads(article)["text"][:CHARACTERS]))
        capitalised: Counter[str] = Counter()
        for word, count in counts.items():
            if word[0].isupper():
                capitalised[word.lower()] += count
        shares = {word: count / (count + counts[word]) for word, count in capitalised.items() if count >= 3}
        names = sorted(word for word, share in shares.items() if share >= 0.2)
        arrays[f"{language}_words"] = np.frombuffer("\n".join(names).encode(), np.uint8)
        arrays[f"{language}_percent"] = np.array([round(100 * shares[word]) for word in names], np.uint8)
        sizes[language] = len(names)
    np.savez_compressed(RESOURCES / "capitals.npz", allow_pickle=False, format_version=np.array(1), **arrays)
    show("flags_names", sizes)
