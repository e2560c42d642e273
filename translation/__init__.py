"""Word alignment, the lexicon, and Spanish-English translators."""
