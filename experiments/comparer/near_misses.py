"""Near misses that the corpora hardly hold: another verb in a command, and another date or time."""

import datetime
import random
from collections import Counter, defaultdict
from collections.abc import Callable

from babel.dates import format_date, format_time

from cnrc_sts.features.comparer.examples import Example, differences, sound, word_spans
from experiments.comparer import corpora
from experiments.comparer.held_out import may_be_tuned_on
from experiments.comparer.word_lists import word_lists

Source = Callable[[random.Random], list[Example]]

_AFTER_A_VERB = frozenset(["the", "a", "an", "this", "your", "all", "another", "selected"])
_PARTICLES = frozenset(["in", "out", "up", "down", "to", "from", "for", "with", "and", "as", "by", "on"])
_INFINITIVES = ("ar", "er", "ir")
_LEAD_INS = {  # Of a date, and of a time.
    "en": ("on", "at"),
    "es": ("el", "a las"),
    "fr": ("le", "à"),
    "de": ("am", "um"),
    "it": ("il", "alle"),
    "pt": ("em", "às"),
}


def _verbs_with_objects() -> Counter[str]:
    """How often each English word stands between "to" and an article or the like."""
    texts = (english.split() for _, english in corpora.everyday()["es"] + corpora.prose()["es"])
    return Counter(
        verb
        for words in texts
        for before, verb, after in zip(words, words[1:], words[2:], strict=False)
        if before == "to" and after in _AFTER_A_VERB
    )


def wrong_commands() -> Source:
    """A verb is joined to the object of an interface string. A wrong verb shares no translation with it."""
    counts, usages = _verbs_with_objects(), defaultdict(list)
    into_spanish, into_english = (word_lists(*each).translations for each in (("en", "es"), ("es", "en")))
    objects = []
    for spanish, english in corpora.interface()["es"]:
        (infinitive, _, its_object), (verb, _, english_object) = (
            spanish.partition(" "),
            english.partition(" "),
        )
        if infinitive.endswith(_INFINITIVES) and counts[verb.lower()] and english.count(" ") < 6:
            usages[verb.lower()].append(infinitive.lower())
            if its_object and english_object and english_object.split()[0] not in _PARTICLES:
                objects.append((its_object, english_object))
    in_strings = sorted(usages)
    for verb in (verb for verb, count in counts.items() if count > 1):
        infinitives = [each for each in into_spanish.get(verb, ()) if each.endswith(_INFINITIVES)]
        usages[verb] += [each for each in infinitives[:2] if verb in into_english.get(each, ())[:3]]
    verbs = sorted(verb for verb in usages if usages[verb])
    stems = {verb: {each[:5] for each in [*usages[verb], *into_spanish.get(verb, ())]} for verb in verbs}

    def draw(chance: random.Random) -> list[Example]:
        verb, other = chance.sample(chance.choice([verbs, in_strings]), 2)
        spanish_object, english_object = chance.choice(objects) if chance.random() < 0.85 else ("", "")
        spanish = f"{chance.choice(usages[verb]).capitalize()} {spanish_object}".strip()
        right, wrong = (f"{each.capitalize()} {english_object}".strip() for each in (verb, other))
        if not may_be_tuned_on(spanish, right, wrong):
            return []
        if stems[verb] & stems[other]:
            return [sound(spanish, right)]
        marks = word_spans(spanish)[:1], word_spans(wrong)[:1]
        return [
            sound(spanish, right),
            Example(spanish, wrong, (1.0 if english_object else 0, 2.6), 1.0, *marks),
        ]

    return draw


def _written(moment: datetime.datetime, is_time: bool, language: str, chance: random.Random) -> str:
    locale = chance.choice(["en_US", "en_GB"]) if language == "en" else language
    if is_time:
        time = format_time(moment, "short", locale=locale).replace("\u202f", " ")
        return time.replace("AM", "a.m.").replace("PM", "p.m.") if chance.random() < 0.6 else time
    return format_date(moment, chance.choice(["short", "medium", "long", "long"]), locale=locale)


def dates_and_times() -> Source:
    """An everyday sentence gains a date or a time, which each side writes in its own way."""
    corpus = {
        language: [p for p in corpora.everyday()[language] if len(p[1]) < 45 and p[0][-1] == p[1][-1] == "."]
        for language in _LEAD_INS
        if language != "en"
    }

    def draw(chance: random.Random) -> list[Example]:
        language, is_time = chance.choice(["es"] * 4 + list(corpus)), chance.random() < 0.5
        texts = dict(zip((language, "en"), chance.choice(corpus[language]), strict=True))
        moment = datetime.datetime(1990, 1, 1) + datetime.timedelta(minutes=5 * chance.randrange(4_000_000))
        step = chance.choice([{"minutes": 10}, {"hours": 1}] if is_time else [{"days": 1}, {"days": 31}])
        other = moment + chance.choice([-3, -2, -1, 1, 2, 4]) * datetime.timedelta(**step)

        def dated(own: str, when: datetime.datetime, seed: float) -> str:
            written = _written(when, is_time, own, random.Random(seed))
            return f"{texts[own][:-1]} {_LEAD_INS[own][is_time]} {written.removesuffix('.')}."

        foreign, seed = dated(language, moment, chance.random()), chance.random()
        right, wrong = dated("en", moment, seed), dated("en", other, seed)
        examples = [sound(foreign, right)]
        if chance.random() < 0.5:
            examples.append(Example(foreign, wrong, (2.4, 3.9), 1.0, None, differences(right, wrong)[1]))
        return examples

    return draw
