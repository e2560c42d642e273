"""Gold frames, moved from a corpus's own words onto raw text as `tokenize` splits it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from cnrc_sts.features.roles.frames import Filler, Frame
from cnrc_sts.languages.codes import Language
from cnrc_sts.languages.tokens import tokenize
from cnrc_sts.text.cleaning import clean

_NO_SPACE_BEFORE = frozenset(".,;:!?)]}%") | {"...", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m"}
_NO_SPACE_AFTER = frozenset("([{¿¡$")


class GoldSentence(NamedTuple):
    language: Language
    text: str
    tags: tuple[str, ...]  # A part of speech for each token of the text, or "" if unknown.
    frames: tuple[Frame, ...]


class GoldWord(NamedTuple):
    """A corpus's own unit, which may be several of our tokens."""

    text: str
    tag: str
    joins: bool = False  # No space on either side, as with a hyphen.


def five_role(argument: str, *, copula_complement: bool) -> str:
    """ARG0 is the agent, ARG1 the patient, and ARG2 the beneficiary unless it completes a copula."""
    if argument == "2" and not copula_complement:
        return "beneficiary"
    return {"0": "agent", "1": "patient"}.get(argument, "others")


def gold_sentence(language: Language, words: Sequence[GoldWord], frames: Sequence[Frame]) -> GoldSentence:
    """Rebuild the raw text of `words`, and turn the frames' word indices into token indices."""
    text, offsets = _raw_text(words)
    tokens = tokenize(text)
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]
    first = [bisect_right(ends, start) for start, _ in offsets]
    last = [bisect_left(starts, end) for _, end in offsets]
    tags = [""] * len(tokens)
    for word, start, end in zip(words, first, last, strict=True):
        for index in range(start, end):
            tags[index] = word.tag if index == start or not word.tag else f"{word.tag[:2]}+"
    moved = {}
    for frame in frames:
        fillers = [Filler(role, first[start], last[end - 1]) for role, start, end in frame.fillers]
        if first[frame.predicate] < last[frame.predicate]:
            moved[first[frame.predicate]] = tuple(filler for filler in fillers if filler.start < filler.end)
    return GoldSentence(language, text, tuple(tags), tuple(Frame(*item) for item in sorted(moved.items())))


def _raw_text(words: Sequence[GoldWord]) -> tuple[str, list[tuple[int, int]]]:
    text, offsets, attach, quoting = "", [], True, False
    for word in words:
        form = clean(word.text)
        if form == '"':
            quoting = not quoting
        closes = word.joins or form.lower() in _NO_SPACE_BEFORE or (form == '"' and not quoting)
        if form:
            text += form if attach or closes else f" {form}"
            attach = word.joins or form in _NO_SPACE_AFTER or (form == '"' and quoting)
        offsets.append((len(text) - len(form), len(text)))
    return text, offsets
