"""Make the shipped Spanish-English lexicon."""

from cnrc_sts.translation.lexicon_building import estimate_lexicon
from experiments.common import RESOURCES, show
from experiments.translating.corpus import aligned_corpus

if __name__ == "__main__":
    corpus, alignment = aligned_corpus()
    lexicon = estimate_lexicon(corpus, alignment)
    lexicon.save(RESOURCES / "lexicon.npz")
    show(
        "lexicon",
        {
            "sentence_pairs": corpus.sentences,
            "dictionary_pairs": len(corpus.foreign.starts) - 1 - corpus.sentences,
            "spanish_words": len(lexicon.foreign_words()),
            "english_words": len(lexicon.english_words()),
            "bytes": (RESOURCES / "lexicon.npz").stat().st_size,
        },
    )
