"""Documents made from parallel text, with the troubles of real ones, so that their links are known."""

import random
import re
from collections.abc import Iterator

from cnrc_sts.aligning.sentences import joined, split_sentences
from experiments.aligning.documents import Aligned
from experiments.comparer.corpora import read_parallel

Groups = list[list[str]]  # A link's sentences in each document.

_CLAUSE_END = re.compile(r"(?<=.{6})(?:[,;:] |[，；：、،])(?=.{8})")
_COLON = re.compile(r"(?<=.{8})(?:[;:] |[；：])(?=.{8})")
_WORD = re.compile(r"[\u3040-\u9fff]{2}|[^\W\u3040-\u9fff]{4,}")
_FULL_WIDTH = str.maketrans(".:;", "。：；")


def made_up(corpus: str, language: str, start: int, count: int, freedom: float) -> Aligned:
    """Consecutive lines of a corpus. `freedom` is the share of words that a free translation would change."""
    lines, sides, links = read_parallel(corpus, language), ([], []), set()
    maker = _Maker(lines, random.Random(f"{corpus} {language} {start}"), freedom)
    for groups in maker.links(iter(lines[start : start + count])):
        links.add(tuple(tuple(range(len(s), len(s) + len(g))) for s, g in zip(sides, groups, strict=True)))
        for side, group in zip(sides, groups, strict=True):
            side += group
    return Aligned(*sides, links)


class _Maker:
    def __init__(self, lines: list[tuple[str, str]], chance: random.Random, freedom: float) -> None:
        self._lines, self._chance, self._freedom = lines, chance, freedom

    def links(self, pairs: Iterator[tuple[str, str]]) -> Iterator[Groups]:
        for pair in pairs:
            yield from self._strays()
            for groups in self._regrouped(pair, pairs):
                yield self._with_other_endings([list(map(self._freer, group)) for group in groups])

    def _regrouped(self, pair: tuple[str, str], following: Iterator[tuple[str, str]]) -> list[Groups]:
        chance, groups = self._chance, [[text] for text in pair]
        side, draw = chance.randrange(2), chance.random()
        sentences, halves = list(map(split_sentences, pair)), [_cut(text, _COLON) for text in pair]
        if min(map(len, sentences)) == 1 < max(map(len, sentences)) <= 5:
            return [sentences]  # The translator's own.
        if all(len(own) == 2 for own in halves):
            return [[[first], [second]] for first, second in zip(*halves, strict=True)]
        if draw < 0.21:
            for _ in range(chance.choice([1, 1, 1, 1, 2])):
                for group, text in zip(groups, next(following, ()), strict=False):
                    group.append(text)
            groups[side] = self._shifted(groups[side]) if draw < 0.1 else [joined(groups[side])]
        elif draw < 0.39:
            groups[side] = self._clauses(pair[side], chance.choice([2, 2, 2, 3, 5]))
        elif draw < 0.42:
            groups[side] = self._cut_at_an_abbreviation(pair[side])
        elif draw < 0.44:
            groups[side] = []
        return [groups]

    def _shifted(self, sentences: list[str]) -> list[str]:
        """The end of the first sentence moves by a clause or by a few words, in either direction."""
        chance, text, end = self._chance, joined(sentences), len(sentences[0])
        breaks = _CLAUSE_END if chance.random() < 0.5 else _WORD
        cuts = [each.end() for each in breaks.finditer(text[:-8]) if abs(each.end() - end) > 2]
        if not cuts:
            return [text]
        cut = chance.choice(sorted(cuts, key=lambda each: abs(each - end))[1:9] or cuts)
        text = text[: end - 1] + " " + text[end:]
        return [_ended(joined([text[:cut]]), chance.choice("...:;")), joined([text[cut:]])]

    def _clauses(self, text: str, most: int) -> list[str]:
        """The cuts are made to look like the ends of sentences."""
        cuts = [match.end() for match in _CLAUSE_END.finditer(text)]
        cuts = sorted(self._chance.sample(cuts, min(len(cuts), most - 1)))
        parts = [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]
        for at in range(len(parts) - 1):
            parts[at] = _ended(parts[at], mark := self._chance.choice("......:;"))
            if mark == ".":
                parts[at + 1] = parts[at + 1][0].upper() + parts[at + 1][1:]
        return parts

    def _cut_at_an_abbreviation(self, text: str) -> list[str]:
        cuts = [match.start() for match in re.finditer(r"(?<=\w) (?=[A-Z\d])", text)]
        cut = self._chance.choice(cuts) if cuts else 0
        return [f"{text[:cut]}.", text[cut + 1 :]] if cut else [text]

    def _with_other_endings(self, groups: Groups) -> Groups:
        """A whole sentence may end in a colon or a semicolon too, on one side or on both."""
        if self._chance.random() < 0.1:
            for group in filter(None, groups):
                if self._chance.random() < 0.7:
                    group[-1] = _ended(group[-1], self._chance.choice("::;"))
        return groups

    def _freer(self, text: str) -> str:
        """With some words replaced or lost, and at times a clause."""
        chance = self._chance
        share = self._freedom * chance.choice([0, 0.5, 1, 2.5])
        if len(clauses := _cut(text, _CLAUSE_END)) > 2 and chance.random() < 2 * self._freedom:
            del clauses[chance.randrange(len(clauses) - 1)]
            text = joined(clauses)
        others = [
            word for pair in chance.sample(self._lines, 3) for own in pair for word in _WORD.findall(own)
        ]

        def changed(word: re.Match[str]) -> str:
            alike = [each for each in others if each.isascii() == word[0].isascii()] or [word[0]]
            return chance.choice(alike) if chance.random() < share else word[0]

        return _WORD.sub(changed, text)

    def _strays(self) -> Iterator[Groups]:
        """Captions, headings, and what a scanner makes of a page number or a picture."""
        chance, side = self._chance, self._chance.randrange(2)
        for _ in range(chance.choices([0, 1, 2, 4], [93, 5, 1, 1])[0]):
            text = chance.choice(self._clauses(chance.choice(self._lines)[side], 4))
            if chance.random() < 0.3:
                text = "".join(chance.choices('0123456789  .,*"!-^/iIlJjfrh', k=chance.randint(1, 10))) + "."
            yield [[text], []] if side == 0 else [[], [text]]
        if chance.random() < 0.04:  # Each document has something of its own at one place.
            yield [[chance.choice(self._lines)[0]], []]
            yield [[], [chance.choice(self._lines)[1]]]


def _cut(text: str, pattern: re.Pattern[str]) -> list[str]:
    cuts = [match.end() for match in pattern.finditer(text)]
    return [text[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def _ended(text: str, mark: str) -> str:
    bare = text.rstrip(".,:;。，：；、،") or text
    return bare + (mark.translate(_FULL_WIDTH) if bare[-1] >= "\u3000" else mark)
