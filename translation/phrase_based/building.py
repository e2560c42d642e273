"""From a parallel corpus to a phrase-based translator."""

from collections.abc import Sequence
from dataclasses import replace

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike, check_output_folder
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.languages.codes import SPANISH, language_of, name_of
from cnrc_sts.translation.alignment import Alignment, align, require_aligner
from cnrc_sts.translation.corpus import (
    MAX_TOKENS,
    ParallelCorpus,
    Source,
    Text,
    number_text,
    other_language_of,
    read_corpus,
    read_pairs,
    split_tokens,
)
from cnrc_sts.translation.phrase_based.extraction import NO_ORIENTATION, extract, symmetrise
from cnrc_sts.translation.phrase_based.faithfulness import keep_faithful
from cnrc_sts.translation.phrase_based.language_model import estimate_language_model
from cnrc_sts.translation.phrase_based.phrase_table import score_phrases
from cnrc_sts.translation.phrase_based.tables import FEATURES, KIND, Tables
from cnrc_sts.translation.phrase_based.translator import PhraseBasedTranslator
from cnrc_sts.translation.phrase_based.tuning import tune
from cnrc_sts.translation.phrase_based.vocabulary import find_capitals, make_vocabulary, renumber

# These keep a translator under 35 MB.
MAX_PHRASE_PAIRS = 960_000
MAX_NGRAMS = 2_700_000

TUNING_ROUNDS = 6

# Where tuning starts, and what an untuned translator keeps.
_WEIGHTS = [0.5, 0.5, 0.3, 0.3, 0.5, 1.0, 0.0, -0.5, -0.3, *[0.5] * 6, 1.0, 0.4]
_BIAS_STRENGTH = 3.0


def build_translator(
    corpora: Sequence[Source],
    output: PathLike,
    *,
    dictionaries: Sequence[Source] = (),
    english: Sequence[PathLike] = (),
    tuning: Source | None = None,
    language: str = SPANISH,
    encoding: str | None = None,
) -> None:
    """Learn a translator into English and save it in the folder `output`.

    Corpora and dictionaries are as for `build_lexicon`. `english` files are more text for the language
    model. `tuning` is a small corpus, apart from the others, on which the feature weights are tuned.
    `language` is the foreign language's code. Models use the translator for that language alone.
    """
    language = language_of(language) or language
    check_output_folder(output, KIND)
    require_aligner()
    pairs = [] if tuning is None else list(read_pairs(tuning, encoding))
    pairs = [pair for pair in pairs if len(split_tokens(pair[0])) in range(1, MAX_TOKENS + 1)]
    if tuning is not None and not pairs:
        raise InputError(f"the tuning corpus holds no sentence pair of up to {MAX_TOKENS} tokens")
    texts = [number_text(filter(None, map(split_tokens, read_lines(path, encoding)))) for path in english]
    corpus = read_corpus(corpora, dictionaries, encoding)
    if language == SPANISH and (other := other_language_of(corpus, language)):
        warn(
            f"the corpus seems to be {name_of(other)}, not Spanish: if so, say {argument('language', other)}"
        )
    tables = estimate_tables(corpus, align(corpus), [text for text in texts if text.words], language)
    if pairs:
        tables = replace(tables, weights=tune(PhraseBasedTranslator(tables), pairs, TUNING_ROUNDS)[0])
    tables.save(output)


def estimate_tables(
    corpus: ParallelCorpus, alignment: Alignment, more_english: Sequence[Text] = (), language: str = SPANISH
) -> Tables:
    foreign = renumber(corpus.foreign, make_vocabulary(corpus.foreign))
    english = renumber(corpus.english, make_vocabulary(corpus.english, more_english))
    spellings, capitals = find_capitals(corpus.english, english, corpus.sentences)
    links = symmetrise(foreign, english, alignment)
    found = keep_faithful(extract(foreign, english, links), corpus.foreign, corpus.english, language)
    if not len(found.before):
        raise InputError("no phrases could be aligned: the corpus is too small, or is not parallel text")
    from_dictionary = found.foreign_start >= foreign.starts[corpus.sentences]
    found.before[from_dictionary] = found.after[from_dictionary] = NO_ORIENTATION
    phrases = score_phrases(found, foreign, english, links, capitals, MAX_PHRASE_PAIRS)
    del found
    texts = [english.head(corpus.sentences), *(renumber(text, english.words) for text in more_english)]
    language_model = estimate_language_model(texts, MAX_NGRAMS)
    weights = dict(zip(FEATURES, _WEIGHTS, strict=True))
    return Tables(language, foreign.words, spellings, phrases, language_model, weights, _BIAS_STRENGTH)
