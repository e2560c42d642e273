"""Make the further languages' lexicons: `python -m experiments.translating.further_lexicons [LANGUAGE...]`.

A word's translations are those of its own links, smoothed by those of its stem. The encoder's nearest English
words count as one more link, so they decide only for a word that the corpus all but lacks.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

import numpy as np

import cnrc_sts
from cnrc_sts.languages.pack import pack_of
from cnrc_sts.translation.further_lexicons import (
    COVERAGES,
    FURTHER_LANGUAGES,
    FURTHER_LEXICONS,
    MAX_TRANSLATIONS,
    FurtherLexicon,
    Stems,
)
from cnrc_sts.translation.lexicon import Entries
from cnrc_sts.translation.lexicon_building import count_links
from experiments.comparer.corpora import benchmark_translations
from experiments.translating.encoder_translations import nearest_english, words_of_encoder
from experiments.translating.further_corpora import aligned_corpus
from experiments.translating.glosses import MAX_GLOSSES, read_glosses

# Chosen on development data.
_OF_STEM = 2.0  # The links that a word's stem counts for.
_OF_ENCODER = 2.0  # And those that the encoder does.
_OF_SPANISH = 0.5
_LEAST_COSINE = 0.45
_LEAST_PROBABILITY = 0.03
_LEAST_REVERSE_PROBABILITY = 0.002  # Below this a rare word has merely collected a very common one.
_USUALLY_TRANSLATED, _OF_USUAL = 0.6, 2  # A share of a word's uses, and the uses that it counts for.
_OF_FUNCTION_WORD = 0.3  # What a link to an English function word counts toward that share.
# Changes that may make a word of the language from a Spanish one.
_FROM_SPANISH = {
    "pt": "ción$>ção ón$>ão dad$>dade ble$>vel aje$>agem ero$>eiro era$>eira miento$>mento ie>e ue>o "
    "ñ>nh ll>l j>lh j>x ^h>f b>v z>ç ía$>ia ario$>ário ncia$>nça (?<=[aeiou])s(?=[aeiou])>ss",
    "it": "ción$>zione ón$>one dad$>tà ble$>bile aje$>aggio miento$>mento (?<=[aeio][lr])$>e "
    "ie>e ue>o ñ>gn ^es(?=[cpt])>s [cp]t>tt x>s ^h> ía$>ia ado$>ato ada$>ata dor>tore nci>nz (?<=[pf])l>i",
}

Counts = dict[str, Counter[str]]


def _shares(counts: Mapping[str, float], total: float = 1.0) -> Counter[str]:
    scale = total / (sum(counts.values()) or 1)
    return Counter({word: count * scale for word, count in counts.items()})


def _links(language: str) -> Counts:
    corpus, alignment = aligned_corpus(language)
    f, e, counts = count_links(corpus.foreign, corpus.english, alignment)
    kept = (counts / np.bincount(e, counts)[e] >= _LEAST_REVERSE_PROBABILITY) | (counts >= 5)
    links: Counts = defaultdict(Counter)
    for foreign, english, count in zip(
        f[kept].tolist(), e[kept].tolist(), counts[kept].tolist(), strict=True
    ):
        links[corpus.foreign.words[foreign]][corpus.english.words[english]] = count
    return links


def _translated_shares(language: str) -> Callable[[str], float]:
    """The share of the uses of a word, or of a stem's words, that have a link."""
    corpus, alignment = aligned_corpus(language)
    f, e, counts = count_links(corpus.foreign, corpus.english, alignment)
    is_function_word = np.array(list(map(pack_of("en").is_function_word, corpus.english.words)))
    uses = np.bincount(corpus.foreign.ids)
    linked = np.bincount(f, counts * np.where(is_function_word[e], _OF_FUNCTION_WORD, 1), len(uses))
    stem_of, totals = (
        Stems(language).entry_for,
        defaultdict(lambda: np.array([_USUALLY_TRANSLATED, 1]) * _OF_USUAL),
    )
    for word, own in zip(corpus.foreign.words, np.column_stack([linked, uses]), strict=True):
        for entry in (word, stem_of(word)):
            totals[entry] += own
    return lambda entry: min(1, totals[entry][0] / totals[entry][1])


def _add_encoders(links: Counts, language: str) -> None:
    nearest = {word.lower(): own for word, own in nearest_english(words_of_encoder(language)).items()}
    for word, own in nearest.items():
        if near := {english: np.exp(20 * cosine) for english, cosine in own if cosine >= _LEAST_COSINE}:
            links[word].update(_shares(near, _OF_ENCODER))


def _likeliest(counts: Counter[str]) -> dict[str, float]:
    ranked = _shares(counts).most_common(MAX_TRANSLATIONS)
    return dict(ranked[:1] + [each for each in ranked[1:] if each[1] >= _LEAST_PROBABILITY])


def _to_english(links: Counts, language: str) -> dict[str, dict[str, float]]:
    """Commonest first. A word is left to its stem where that has the same translations."""
    stem_of, by_stem = Stems(language).entry_for, defaultdict(Counter)
    for word, own in links.items():
        if stem := stem_of(word):
            by_stem[stem].update(_shares(own, own.total() ** 0.5))
    entries, sizes = {stem: _likeliest(own) for stem, own in by_stem.items()}, Counter()
    for word, own in links.items():
        stem = stem_of(word)
        found = _likeliest(own + _shares(by_stem[stem], _OF_STEM) if stem else own)
        sizes.update({word: own.total(), stem: own.total()})
        if not stem or next(iter(found)) != next(iter(entries[stem])) or found.keys() != entries[stem].keys():
            entries[word] = found
    return {
        word: entries[word]
        for word in sorted(entries, key=lambda word: (-int(np.log2(sizes[word] + 1)), word))
    }


def _from_english(
    links: Counts, to_english: Mapping[str, Mapping[str, float]]
) -> dict[str, dict[str, float]]:
    turned: Counts = defaultdict(
        Counter, {english: Counter() for own in to_english.values() for english in own}
    )
    for word, own in links.items():
        for english in own.keys() & turned.keys() if word in to_english else ():
            turned[english][word] = own[english]
    order = sorted(turned, key=lambda word: (-int(np.log2(turned[word].total() + 1)), word))
    return {word: _likeliest(turned[word]) for word in order}


def _entries(own: Mapping[str, Mapping[str, float]], other: Mapping[str, object]) -> Entries:
    numbers = {word: number for number, word in enumerate(other)}
    return Entries(
        list(own),
        np.cumsum([0, *map(len, own.values())], dtype=np.int32),
        np.array([numbers[word] for each in own.values() for word in each], np.int32),
        (np.ceil([64 * chance for each in own.values() for chance in each.values()]) / 64).astype(np.float16),
    )


def _add_spanish_cognates(links: Counts, language: str) -> None:
    """A word that is spelled as a Spanish one, or nearly, gets its glosses."""
    import simplemma

    for spanish, glosses in read_glosses().items():
        english = Counter(word.lower() for word, _ in glosses[:MAX_GLOSSES] if word.isalpha())
        spellings = {spanish}
        for old, new in (rule.split(">") for rule in _FROM_SPANISH[language].split()):
            spellings |= {re.sub(old, new, each) for each in spellings}
        for word in sorted(spellings) if english and spanish.islower() and len(spanish) > 3 else ():
            if word.isalpha() and simplemma.is_known(word, language):
                links[word].update(_shares(english, _OF_SPANISH))


def made(language: str) -> FurtherLexicon:
    links = _links(language)
    _add_encoders(links, language)
    if language in _FROM_SPANISH:
        _add_spanish_cognates(links, language)
    share_of = _translated_shares(language)
    to_english = {word: _shares(own, share_of(word)) for word, own in _to_english(links, language).items()}
    from_english = _from_english(links, to_english)
    return FurtherLexicon(_entries(to_english, from_english), _entries(from_english, to_english), language)


def record_coverages() -> None:
    """On sentences of STS Benchmark train, which every language has and no lexicon has met."""
    languages, model = ("es", *FURTHER_LANGUAGES), cnrc_sts.load("fast")
    rows = [row for row in benchmark_translations().items() if len(row[1]) == len(languages)][::12]
    columns = [model.feature_names.index(f"static_alignment_{side}") for side in ("low", "high")]
    COVERAGES.write_text(json.dumps(dict.fromkeys(FURTHER_LANGUAGES, 1)))
    found = {}
    for each in languages:
        pairs = [(translations[each], english) for english, translations in rows]
        found[each] = model.features(pairs, languages=f"{each},en")[:, columns].mean()
    coverages = {each: round(found[each] / found["es"], 2) for each in FURTHER_LANGUAGES}
    COVERAGES.write_text(json.dumps(coverages) + "\n")


if __name__ == "__main__":
    for language in sys.argv[1:] or FURTHER_LANGUAGES:
        lexicon, path = made(language), FURTHER_LEXICONS / f"{language}.npz"
        lexicon.save(path)
        pairs, entries = aligned_corpus(language)[0].sentences, len(lexicon.foreign_words())
        print(f"{language}: {pairs:,} pairs, {entries:,} entries, {path.stat().st_size:,} bytes")
    record_coverages()
