"""From word alignments to a lexicon."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike, check_output_file
from cnrc_sts.languages.codes import SPANISH, checked_language
from cnrc_sts.languages.tokens import is_word
from cnrc_sts.translation.alignment import Alignment, align, partner_indices, require_aligner
from cnrc_sts.translation.corpus import (
    ParallelCorpus,
    Source,
    Text,
    other_language_of,
    read_corpus,
    source_files,
)
from cnrc_sts.translation.lexicon import Entries, Lexicon

MAX_TRANSLATIONS = 10

_ONE_WAY = 0.1  # What a link counts when only one direction proposes it.
_MIN_PROBABILITY = 0.005
_MIN_REVERSE_PROBABILITY = 0.0005  # Below this a rare word has merely collected a very common one.

Indices = NDArray[np.int64]


def build_lexicon(
    corpora: Sequence[Source],
    output: PathLike,
    *,
    dictionaries: Sequence[Source] = (),
    language: str | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Align parallel text, and save each word's likeliest translations in the file `output`.

    A corpus or dictionary is a file of `foreign TAB English` lines, or a tuple of two parallel files.
    `language` is the foreign language's code; without it, the language is identified from the corpus.
    """
    language = language and checked_language(language)
    check_output_file(output, source_files([*corpora, *dictionaries]))
    require_aligner()
    corpus = read_corpus(corpora, dictionaries, encoding)
    lexicon = estimate_lexicon(corpus, align(corpus))
    lexicon.language = language or other_language_of(corpus, SPANISH) or SPANISH
    lexicon.save(output)
    return lexicon


def estimate_lexicon(corpus: ParallelCorpus, alignment: Alignment) -> Lexicon:
    """p(e | f) = c(f, e) / sum of c(f, e') over e', and likewise p(f | e).

    c counts 1 for a link that both directions make and 0.1 for a link that one makes. A pair that the two
    never agree on is left out: such links are how a rare word collects its sentence's untranslated words.
    """
    foreign, english = corpus.foreign.lowercased(), corpus.english.lowercased()
    f, e, counts = count_links(foreign, english, alignment)
    (foreign_words, f), (english_words, e) = _renumber(foreign, f), _renumber(english, e)
    return Lexicon(_entries(foreign_words, f, e, counts), _entries(english_words, e, f, counts))


def count_links(
    foreign: Text, english: Text, alignment: Alignment
) -> tuple[Indices, Indices, NDArray[np.number]]:
    """The foreign word, the English word and the count c of each pair of words that is kept."""
    of_foreign = partner_indices(alignment.of_foreign, foreign, english)
    of_english = partner_indices(alignment.of_english, english, foreign)
    linked_foreign, linked_english = np.flatnonzero(of_foreign >= 0), np.flatnonzero(of_english >= 0)
    f_tokens = np.concatenate([linked_foreign, of_english[linked_english]])
    e_tokens = np.concatenate([of_foreign[linked_foreign], linked_english])
    agreed = (of_foreign[f_tokens] == e_tokens) & (of_english[e_tokens] == f_tokens)  # Listed twice.

    keys = foreign.ids[f_tokens].astype(np.int64) * len(english.words) + english.ids[e_tokens]
    pairs, pair_of_link = np.unique(keys, return_inverse=True)
    counts = np.bincount(pair_of_link, np.where(agreed, 0.5, _ONE_WAY))
    f, e = np.divmod(pairs, len(english.words))
    kept = (np.bincount(pair_of_link, agreed) > 0) & _are_words(foreign)[f] & _are_words(english)[e]
    if not kept.any():
        raise InputError("no words could be aligned: the corpus is too small, or is not parallel text")
    return f[kept], e[kept], counts[kept]


def _are_words(text: Text) -> NDArray[np.bool_]:
    """Numbers stand for themselves, so they stay out along with punctuation."""
    return np.array([is_word(word) and not word[0].isdigit() for word in text.words])


def _renumber(text: Text, ids: Indices) -> tuple[list[str], Indices]:
    """The words that `ids` uses, commonest first, and `ids` as indices into them."""
    used, positions = np.unique(ids, return_inverse=True)
    order = np.argsort(-np.bincount(text.ids)[used], kind="stable")
    return [text.words[number] for number in used[order]], np.argsort(order)[positions]


def _entries(words: list[str], own: Indices, other: Indices, counts: NDArray[np.number]) -> Entries:
    reverse = counts / np.bincount(other, counts)[other]
    order = np.lexsort((-reverse, -counts.round(6), own))
    own, other, counts, reverse = own[order], other[order], counts[order], reverse[order]
    probabilities = counts / np.bincount(own, counts)[own]
    ranks = np.arange(len(own)) - np.searchsorted(own, own)
    plausible = (probabilities >= _MIN_PROBABILITY) & ((reverse >= _MIN_REVERSE_PROBABILITY) | (counts >= 5))
    kept = (ranks == 0) | (plausible & (ranks < MAX_TRANSLATIONS))
    starts = np.searchsorted(own[kept], np.arange(len(words) + 1))
    return Entries(
        words, starts.astype(np.int32), other[kept].astype(np.int32), probabilities[kept].astype(np.float16)
    )
