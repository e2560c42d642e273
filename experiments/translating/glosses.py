"""Turn Wiktionary's free-text glosses into word pairs, with the inflected forms that the corpus lacks."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

import simplemma

from cnrc_sts.formats.lines import read_lines
from experiments.common import CORPORA

RARE = 20  # A form seen this often in the parallel text needs no help.
MAX_GLOSSES = 4

WORD = re.compile(r"[^\W\d_]+")
REMARK = re.compile(r"\(.*?\)|\[.*?\]|\{.*?\}")
POINTER = re.compile(r"\b(?:form|spelling|plural|participle|diminutive|superlative) of (\w+)\W*$", re.I)
PLACEHOLDER = re.compile(r"\b(?:oneself|someone|somebody|something|one's|etc|used|of|or|who|which|that)\b")
VERB_ENDINGS = {
    "ing": r"ndo(?:se|l[aeo]s?)?$",
    "ed": r"(?:[aií]d[ao]s?|ó|ron|aban?|ían?|é|í)$",
    "s": r"[^rsl][ae]$",
}


def translations(gloss: str, verb: bool) -> Iterator[str]:
    """The parts of a gloss that translate the word, as opposed to those that define it."""
    for part in re.split(r"[,;]", REMARK.sub("", gloss).split(". ")[0]):
        part = re.sub(r"^(?:to|an?|the) ", "", part.strip(" ."), flags=re.I)
        if not re.fullmatch(r"[A-Za-z][A-Za-z' -]*", part) or len(part.split()) > 2 + verb:
            return  # What follows a definition's comma is seldom a translation.
        if not PLACEHOLDER.search(part):
            yield part


def read_glosses() -> dict[str, list[tuple[str, str]]]:
    """Each headword's translations, with their parts of speech."""
    entries, pointers = defaultdict(list), []
    for line in read_lines(CORPORA / "dictionaries" / "wiktionary-glosses.es-en.tsv.xz"):
        word, gloss, notes = line.split("\t")
        if re.search(r"fix\}|obsolete|archaic|vulgar|letter", notes) or len(word.split()) > 4:
            continue
        kind = "verb" if notes.startswith("{v") else "noun" if re.match(r"\{(m|f|mf|n)\}", notes) else "other"
        if pointer := POINTER.search(gloss):
            pointers.append((word, pointer[1]))
        else:
            entries[word] += [(english, kind) for english in translations(gloss, kind == "verb")]
    for word, other in pointers:
        entries[word] += entries.get(other, [])[:2]
    for word in [word for word in entries if re.fullmatch(r"\w+[aeií]rse", word)]:
        entries[word[:-2]] += entries[word][:2]
    return {word: list(dict.fromkeys(found)) for word, found in entries.items()}


def count_words(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(WORD.findall(text))
    return counts


def wikipedia(language: str) -> Iterator[str]:
    return (json.loads(line)["text"] for line in read_lines(CORPORA / "wikipedia" / f"{language}.jsonl.xz"))


def english_forms() -> dict[tuple[str, str], str]:
    """The commonest form of each English base form in -ing, in -s, and in -ed or irregular."""
    forms: dict[tuple[str, str], str] = {}
    for word, _ in count_words(islice(wikipedia("en"), 0, None, 2)).most_common():
        if word.islower() and (base := simplemma.lemmatize(word, "en")) != word:
            ending = "ing" if word.endswith("ing") else "s" if word.endswith("s") else "ed"
            forms.setdefault((base, ending), word)
    return forms


def inflect(english: str, kind: str, form: str, forms: dict[tuple[str, str], str]) -> str:
    """Give a translation the inflection that the Spanish form's ending shows."""
    words = english.split()
    if kind == "noun" and form.endswith("s"):
        words[-1] = forms.get((words[-1], "s"), words[-1])
    elif kind == "verb":
        ending = next((ending for ending, pattern in VERB_ENDINGS.items() if re.search(pattern, form)), "")
        words[0] = forms.get((words[0], ending), words[0])
    return " ".join(words)


def word_pairs(spanish_side: Iterable[str]) -> Iterator[tuple[str, str]]:
    entries, forms = read_glosses(), english_forms()
    for word, found in entries.items():
        yield from ((word, english) for english, _ in found)
    seen = count_words(map(str.lower, spanish_side))
    for form, count in (count_words(wikipedia("es")) + seen).items():
        if count > 1 and form.islower() and seen[form] < RARE and not entries.get(form):
            for english, kind in entries.get(simplemma.lemmatize(form, "es"), [])[:MAX_GLOSSES]:
                yield form, inflect(english, kind, form, forms)
