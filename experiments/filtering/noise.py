"""Corpora of people's translations, with noise of known kinds that is made from them in varied ways."""

import base64
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from cnrc_sts.formats.lines import read_lines
from cnrc_sts.translation.further_lexicons import FURTHER_LANGUAGES
from experiments.common import CORPORA
from experiments.comparer.corpora import read_parallel
from experiments.translating.corpus import news
from experiments.translating.further_corpora import development_everyday, development_news

Pair = tuple[str, str]  # Foreign, then English.

SOUND = "sound"
LANGUAGES = ("es", "de", "ja")
WITH_A_LEXICON = ("es", *FURTHER_LANGUAGES)
_MISTAKEN_FOR = {
    "es": ("pt", "it", "fr", "ca", "de"),
    "de": ("fr", "it", "es", "ru"),
    "ja": ("zh", "zh", "ru", "de"),
    "fr": ("es", "it", "ca", "pt", "de"),
    "it": ("es", "fr", "pt", "ro", "de"),
    "pt": ("es", "es", "it", "ca", "fr"),
    "ru": ("de", "ro", "zh", "ar"),
    "zh": ("ja", "ja", "ru", "de"),
}
_OLD_ENCODINGS = {"ja": "shift_jis", "zh": "gbk", "ru": "cp1251"}


class Labelled(NamedTuple):
    kind: str
    pair: Pair


def _flores(language: str, is_report: bool) -> list[Pair]:
    """The first half is for development and the second for reports, so that they share no article."""
    lines = read_parallel("flores-devtest", language)
    return lines[len(lines) // 2 :] if is_report else lines[: len(lines) // 2]


def _sources(language: str, is_report: bool) -> list[list[Pair]]:
    """Text that no lexicon has met."""
    if language == "es" and is_report:
        lines = read_lines(CORPORA / "parallel" / "heldout" / "newstest2013.es-en.tsv.xz")
        return [[(foreign, english) for foreign, english in (line.split("\t") for line in lines)]]
    if language == "es":
        return [news(tuning=True), news(tuning=True), read_parallel("xnli", "es"), read_parallel("ted", "es")]
    if is_report:
        return [_flores(language, True)]
    prose = _flores(language, False)
    return [prose, prose, development_news(language) or prose, development_everyday(language)]


class _Noise:
    """Each method spoils the pair at a place of a text."""

    def __init__(self, language: str, is_report: bool, chance: random.Random) -> None:
        self._language, self._is_report, self._chance = language, is_report, chance
        self._short = [pair for pair in read_parallel("tatoeba", language) if 25 < len(pair[1]) < 60]

    def _on_a_side(self, pair: Pair, spoil: Callable[[str, int], str]) -> Pair:
        side = self._chance.randrange(2)
        return (pair[0], spoil(pair[1], 1)) if side else (spoil(pair[0], 0), pair[1])

    def _parts(self, text: str, side: int) -> tuple[list[str], str]:
        """Words and the space between them; or characters, in a script that has no spaces."""
        return (list(text), "") if self._language in ("ja", "zh") and not side else (text.split(), " ")

    def misaligned(self, lines: Sequence[Pair], at: int) -> Pair:
        other = self._chance.choice([at - 1, at - 1, at - 2, self._chance.randrange(at)])
        return lines[at][0], lines[other][1]

    def copied(self, lines: Sequence[Pair], at: int) -> Pair:
        text = self._chance.choice(lines[at])
        return text, self._chance.choice([text, text, text.lower(), text.rstrip(".。")])

    def half_cut_off(self, lines: Sequence[Pair], at: int) -> Pair:
        def cut(text: str, side: int) -> str:
            parts, space = self._parts(text, side)
            count = max(1, round(len(parts) * self._chance.uniform(0.4, 0.6)))
            start, end = space.join(parts[:count]), space.join(parts[-count:])
            return self._chance.choice([start, start, start, start + text[-1], end])

        return self._on_a_side(lines[at], cut)

    def padded(self, lines: Sequence[Pair], at: int) -> Pair:
        def pad(text: str, side: int) -> str:
            space = self._parts(text, side)[1]
            others = [lines[at - 1], self._chance.choice(lines), self._chance.choice(self._short)]
            added = space.join(
                pair[side] for pair in self._chance.sample(others, self._chance.choice([1, 1, 2]))
            )
            return space.join(self._chance.choice([(text, added), (text, added), (added, text)]))

        return self._on_a_side(lines[at], pad)

    def looping(self, lines: Sequence[Pair], at: int) -> Pair:
        def loop(text: str, side: int) -> str:
            parts, space = self._parts(text, side)
            size = self._chance.choice([1, 2, 3, 4, len(parts)]) * (1 if space else 2)
            end = self._chance.choice([len(parts), self._chance.randint(min(size, len(parts)), len(parts))])
            again = parts[max(end - size, 0) : end] * (
                1 if size >= len(parts) else self._chance.randint(3, 8)
            )
            return space.join(parts[:end] + again + self._chance.choice([parts[end:], []]))

        return self._on_a_side(lines[at], loop)

    def garbled(self, lines: Sequence[Pair], at: int) -> Pair:
        """The foreign side through a wrong encoding; or, where that does no harm, with shuffled letters."""
        text, english = lines[at]
        own = _OLD_ENCODINGS.get(self._language, "cp1252")
        ways = [
            ("utf-8", "cp1252"),
            ("utf-8", "latin-1"),
            ("utf-8", "mac_roman"),
            (own, "utf-8"),
            ("utf-8", own),
        ]
        written, read = self._chance.choice([*ways, ("ascii", "ascii")])
        spoiled = text.encode(written, "replace").decode(read, "replace").replace("\x85", " ")
        if spoiled == text:
            spoiled = " ".join("".join(self._chance.sample(word, len(word))) for word in text.split())
        return spoiled, english

    def no_text(self, lines: Sequence[Pair], at: int) -> Pair:
        def number(digits: int) -> int:
            return self._chance.randrange(10**digits)

        def junk(kind: int) -> str:
            return [
                " ".join(str(number(4)) for _ in range(self._chance.randint(1, 8))),
                " ".join(self._chance.choices(["***", "---", "|", ">>", "...", "#", "©", "•", "=="], k=6)),
                f"https://www.example.org/{number(4)}/index.php?id={number(5)}",
                f'<td class="c{number(2)}"><img src="/i/{number(5)}.png"/></td>',
                f"201{number(1)}-10-1{number(1)} {number(1)}:3{number(1)} | {number(3)} KB",
                self._chance.randbytes(16).hex(),
                base64.b64encode(self._chance.randbytes(30)).decode(),
                f"IMG_{number(4)}.JPG {number(3)}x{number(3)} ${number(2)}.99",
            ][kind]

        kind = self._chance.randrange(8)
        one, other = junk(kind), junk(kind)
        return self._chance.choice([(one, one), (one, one), (one, other), (one, lines[at][1])])

    def wrong_language(self, lines: Sequence[Pair], at: int) -> Pair:
        """A sound translation from another language; or like texts that are both in one of the two."""
        if self._chance.random() < 0.6:
            other = self._chance.choice(_MISTAKEN_FOR[self._language])
            return self._chance.choice(_flores(other, self._is_report))
        side = self._chance.choice([0, 1, 1])
        parts, space = self._parts(lines[at][side], side)
        others = self._parts(lines[at - 1][side], side)[0]
        reworded = [self._chance.choice(others) if self._chance.random() < 0.2 else part for part in parts]
        return space.join(reworded), lines[at][side]


KINDS = {
    "misaligned": _Noise.misaligned,
    "copied": _Noise.copied,
    "half cut off": _Noise.half_cut_off,
    "padded": _Noise.padded,
    "looping": _Noise.looping,
    "garbled": _Noise.garbled,
    "no text": _Noise.no_text,
    "wrong language": _Noise.wrong_language,
}


def noisy_corpus(language: str, *, is_report: bool, sound: int = 400, each: int = 50) -> list[Labelled]:
    """So many sound rows, and so many of each kind of noise, shuffled."""
    chance = random.Random(f"{language} {is_report}")
    sources, noise = _sources(language, is_report), _Noise(language, is_report, chance)
    unique = list(dict.fromkeys(pair for lines in sources for pair in chance.sample(lines, sound)))
    rows = [Labelled(SOUND, pair) for pair in chance.sample(unique, sound)]
    for kind, spoil in KINDS.items():
        for lines in chance.choices(sources, k=each):
            rows.append(Labelled(kind, spoil(noise, lines, chance.randrange(2, len(lines)))))
    return chance.sample(rows, len(rows))
