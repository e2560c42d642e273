"""What the comparer is taught, and in what shares."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from cnrc_sts.assessment.datasets import read_datasets
from cnrc_sts.features.comparer.edits import Editor
from cnrc_sts.features.comparer.examples import Example, differences, scored, sound
from cnrc_sts.text.cleaning import clean
from experiments.common import STS
from experiments.comparer import corpora, marked, taught
from experiments.comparer.held_out import has_no_reported_string, may_be_tuned_on
from experiments.comparer.near_misses import Source, dates_and_times, wrong_commands
from experiments.comparer.typing_habits import typed_plainly
from experiments.comparer.word_lists import word_lists
from experiments.comparer.word_order import fronted, passives

Corpus = dict[str, list[corpora.Translation]]  # By language.
Editors = Callable[[str, int], Editor]  # By language and side.

_ENGLISH_YEARS = ("sts2012-en-train", "sts2012-en-test", "sts2013-en-test", "sts2014-en-test")
_SPANISH_SHARE = 0.5  # Where there is a choice of language.


def _language(among: Sequence[str], chance: random.Random) -> str:
    return "es" if "es" in among and chance.random() < _SPANISH_SHARE else chance.choice(among)


def _in_some_language(english: str, chance: random.Random, share: float) -> str:
    translations = corpora.benchmark_translations().get(english)
    if translations and chance.random() < share:
        return translations[_language(list(translations), chance)]
    return english


def _across_languages(rows: Sequence[tuple[Sequence[str], float]]) -> Source:
    def draw(chance: random.Random) -> list[Example]:
        texts, score = chance.choice(rows)
        first, second = chance.sample(texts, 2)
        return [scored(_in_some_language(first, chance, 0.9), _in_some_language(second, chance, 0.12), score)]

    return draw


def scored_by_people() -> list[tuple[list[str], float]]:
    """English 2012-2014. The sentences that STS Benchmark has are taught in translation."""
    return [
        ([clean(text) for text in pair], float(gold))
        for dataset in read_datasets([STS / year for year in _ENGLISH_YEARS])
        if "SMTnews" not in dataset.name
        for pair, gold in zip(dataset.pairs, dataset.gold, strict=True)
        if may_be_tuned_on(*pair)
    ]


def _teachers_scores(rows: taught.Rows) -> Source:
    """Each sentence's translation against the other's English; and at times against its own."""

    def draw(chance: random.Random) -> list[Example]:
        row = chance.choice(rows)
        english, foreign = row["english"], row.get("foreign", row["english"])
        own = chance.randrange(len(foreign))
        other = foreign if len(foreign) == 2 and chance.random() < 0.07 else english
        examples = [scored(foreign[own], other[1 - own], row["similarity"])]
        if "foreign" in row and chance.random() < 0.2:
            examples.append(sound(foreign[own], english[own]))
        return examples

    return draw


def minimal_pairs() -> Source:
    """Everyday sentences that differ in a word or two. NLI says whether that matters."""
    rows = list(zip(taught.related_everyday(), taught.everyday_entailment(), strict=True))

    def draw(chance: random.Random) -> list[Example]:
        row, entailment = chance.choice(rows)
        own, score = chance.randrange(2), row["similarity"]
        first, second = row["foreign"][own], row["english"][1 - own]
        if row["foreign"][0] == row["foreign"][1] or ((entailment or 0) > 0.9 and score > 3.9):
            return [Example(first, second, (max(score, 4.4), 5.0), 0.0, (), ())]
        if (entailment or 0) > 0.1:
            return [Example(first, second, (score, score))]
        in_first, in_second = differences(*row["foreign"])[own], differences(*row["english"])[1 - own]
        # Only a small difference is sure to be the one that matters.
        marks = [spans if len(spans) <= 3 else None for spans in (in_first, in_second)]
        examples = [Example(first, second, (min(score, 3.5), min(score, 3.8)), 1.0, *marks)]
        return [*examples, sound(first, row["english"][own])] if chance.random() < 0.6 else examples

    return draw


def _editors(corpus: Corpus) -> Editors:
    @cache
    def editor(language: str, side: int) -> Editor:
        sample = random.Random(0).sample(corpus[language], min(len(corpus[language]), 60_000))
        lists = word_lists("en", language) if side else word_lists(language, "en")
        return Editor([pair[side] for pair in sample], lists)

    return editor


def _side_to_edit(language: str, chance: random.Random) -> int:
    return 1 if language in ("zh", "ja") else chance.randrange(2)


def _edited(corpus: Corpus, editor: Editors) -> Source:
    def draw(chance: random.Random) -> list[Example]:
        language = _language(list(corpus), chance)
        pair, side = chance.choice(corpus[language]), _side_to_edit(language, chance)
        return editor(language, side).examples(pair[side], pair[1 - side], chance)

    return draw


def _swapped(corpus: Corpus, editor: Editors) -> Source:
    """Two names or nouns change places. Word order is what the encoder learns slowest."""

    def draw(chance: random.Random) -> list[Example]:
        language, examples = _language(list(corpus), chance), []
        while not examples:
            pair, side = chance.choice(corpus[language]), _side_to_edit(language, chance)
            examples = editor(language, side).reordered(pair[side], pair[1 - side], chance)
        return examples

    return draw


def _reworded(corpus: Corpus, reword: Callable[[list[corpora.Translation]], list[list[Example]]]) -> Source:
    groups = {language: own for language, pairs in corpus.items() if len(own := reword(pairs)) >= 100}
    return lambda chance: chance.choice(groups[_language(list(groups), chance)])


def everyday_and_captions() -> Corpus:
    captions = corpora.benchmark_translations().items()
    both = {
        language: pairs + [(own[language], english) for english, own in captions if language in own]
        for language, pairs in corpora.everyday().items()
    }
    return {language: [pair for pair in pairs if len(pair[1]) < 90] for language, pairs in both.items()}


def short_prose() -> Corpus:
    """News Commentary is most of the Spanish, so it is thinned to let the other genres show."""
    short = {
        language: [pair for pair in pairs if len(pair[1]) < 170]
        for language, pairs in corpora.prose().items()
    }
    commentary = set(corpora.read_parallel("news-commentary-v11", "es"))
    short["es"] = [
        pair for at, pair in enumerate(short["es"]) if tuple(pair) not in commentary or at % 5 == 0
    ]
    return short


def short_strings() -> Source:
    """An interface string with its translation, and another string's."""
    strings, related = corpora.interface(), defaultdict(list)
    for row in taught.related_strings():
        for own in (0, 1):
            related[row["english"][own]].append((row["english"][1 - own], row["similarity"]))

    def draw(chance: random.Random) -> list[Example]:
        pairs = strings[_language(list(strings), chance)]
        foreign, english = chance.choice(pairs)
        if related[english] and chance.random() < 0.5:
            other, score = chance.choice(related[english])
            return [sound(foreign, english), scored(foreign, other, score)]
        other = min((each for _, each in chance.sample(pairs, 4)), key=lambda e: abs(len(e) - len(english)))
        if set(other.lower().split()) & set(english.lower().split()):
            return [sound(foreign, english)]
        return [sound(foreign, english), Example(foreign, other, (0.0, 1.0), 1.0)]

    return draw


def dictionary_entries() -> Source:
    """Glosses and the lexicon's surest entries, beside near words and unrelated ones."""
    lists = word_lists("en", "es")
    glosses = [row["texts"] for row in taught.dictionary() if row["cosine"] > 0.55]
    back = word_lists("es", "en").translations
    common = [
        (lists.translations[word][0], word)
        for word in lists.near
        if lists.translations[word] and word in back[lists.translations[word][0]][:2]
    ]
    phrases = [pair for pair in corpora.everyday()["es"] if pair[1].count(" ") < 3]
    phrases += [pair for pair in glosses if " " in pair[0]]

    def draw(chance: random.Random) -> list[Example]:
        entries = chance.choice([glosses, common, phrases])
        spanish, english = chance.choice(entries)
        near = lists.opposites.get(english) or lists.near.get(english)
        is_near = bool(near) and chance.random() < 0.4
        other = chance.choice(near) if is_near else chance.choice(entries)[1]
        style = chance.choice([str, lambda text: text[:1].upper() + text[1:]])
        examples = [sound(style(spanish), style(english))]
        if other and not set(other.split()) & set(english.split()):
            examples.append(Example(style(spanish), style(other), (0.5, 2.5) if is_near else (0.0, 0.8), 1.0))
        return examples

    return draw


def crawled() -> Source:
    """Pairs on which the validator and LaBSE agree."""
    wrong, valid = [], []
    for row in taught.crawled():
        if row["label"] in ("A", "E") and row["cosine"] < 0.8:
            highest = max(1.0, 8 * (row["cosine"] - 0.33))
            wrong.append(Example(*row["texts"], (highest - 1, highest), 1.0))
        elif row["label"] in ("V", "F") and row["cosine"] > 0.75:
            valid.append(Example(*row["texts"], (4.5, 5.0), 0.0))
    return lambda chance: [chance.choice(wrong), chance.choice(valid)]


def paws() -> Source:
    pairs = marked.paraphrases(development=False)

    def draw(chance: random.Random) -> list[Example]:
        texts, same = chance.choice(pairs)
        own = chance.randrange(2)
        foreign = texts[_language(list(texts), chance)][own]
        if same:
            return [Example(foreign, texts["en"][1 - own], (4.4, 5.0), 0.0, (), ())]
        wrong = Example(foreign, texts["en"][1 - own], (2.8, 4.3), 1.0)
        return [wrong, sound(foreign, texts["en"][own])] if chance.random() < 0.5 else [wrong]

    return draw


def _balanced(*collections: list[Example]) -> Source:
    """An error, and a sound pair of about its length from the same collection."""
    matches = [match for examples in collections for match in _rematched(examples)]
    return lambda chance: list(chance.choice(matches))


def _rematched(examples: list[Example]) -> list[tuple[Example, Example]]:
    """Three matchings, so that more of the sound pairs are used."""
    tunable = [example for example in examples if may_be_tuned_on(*example[:2])]
    orders = (random.Random(seed).sample(tunable, len(tunable)) for seed in range(3))
    return [match for order in orders for match in marked.matched_by_length(order)]


def marked_by_people() -> dict[str, list[list[Example]]]:
    """The collections of errors that people marked, each by pair of languages."""
    directions = sorted(path.name.split(".")[1] for path in (marked.ERRORS / "bio-mqm").iterdir())
    return {
        "biomedical": [marked.biomedical(False, each) for each in directions],
        "news spans": [marked.news_spans()],
        "assessed": [marked.assessed(each, "train") for each in ("ro-en", "ru-en", "en-de", "en-zh")],
        "critical": list(map(marked.critical, ("de", "zh", "ja"))),
    }


def sources() -> dict[str, tuple[float, Source]]:
    """Each source with how often it is drawn from. A draw gives an example or two."""
    repaired = [(row["english"], row["similarity"]) for row in taught.related_benchmark()]
    wikipedia, perturbed = taught.comparable_wikipedia(), marked.perturbed()
    everyday, prose, strings = corpora.everyday(), short_prose(), corpora.interface()
    short, everyday_editors, prose_editors = everyday_and_captions(), _editors(everyday), _editors(prose)
    errors = marked_by_people()

    def comparable(chance: random.Random) -> list[Example]:
        row = chance.choice(wikipedia)
        return [scored(*row["texts"], row["similarity"])]

    return {
        "people's scores": (11, _across_languages(scored_by_people())),
        "captions and headlines": (9, _across_languages(repaired)),
        "related prose": (9, _teachers_scores(taught.related_prose())),
        "related Wikipedia": (1.5, _teachers_scores(taught.related_wikipedia())),
        "comparable Wikipedia": (3, comparable),
        "shortened": (1.5, _teachers_scores(taught.shortened())),
        "machine translations": (2, _teachers_scores(taught.machine_translations())),
        "minimal pairs": (18, minimal_pairs()),
        "edited everyday": (10, _edited(everyday, everyday_editors)),
        "edited prose": (9, _edited(prose, prose_editors)),
        "reversed roles": (3.5, _swapped(short, everyday_editors)),
        "passives": (2, _reworded(short, passives)),
        "fronted phrases": (2, _reworded({each: short[each] + prose[each] for each in prose}, fronted)),
        "swapped in prose": (2, _swapped(prose, prose_editors)),
        "short strings": (5, short_strings()),
        "edited strings": (2, _edited(strings, _editors(strings))),
        "wrong commands": (4, wrong_commands()),
        "dates and times": (2, dates_and_times()),
        "dictionary": (12, dictionary_entries()),
        "crawled": (0.8, crawled()),
        "reordered": (2, paws()),
        "perturbed": (1.2, lambda chance: [chance.choice(perturbed)]),
        "biomedical": (2.5, _balanced(*errors["biomedical"])),
        "news spans": (0.7, _balanced(*errors["news spans"])),
        "assessed": (1.5, _balanced(*errors["assessed"])),
        "critical": (1, _balanced(*errors["critical"])),
    }


def mixed(weighted: Iterable[tuple[float, Source]]) -> Source:
    """One source that draws from several, each by its share."""
    shares, drawers = zip(*weighted, strict=True)

    def draw(chance: random.Random) -> list[Example]:
        while True:
            examples = chance.choices(drawers, shares)[0](chance)
            if examples and has_no_reported_string(*(text for each in examples for text in each[:2])):
                return typed_plainly(examples, chance)

    return draw


def curriculum() -> Source:
    return mixed(sources().values())
