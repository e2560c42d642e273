"""Cutting running text into sentences and joining them again, in scripts with spaces and without."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import Token, tokenize, word_set

_SPACES = re.compile(r"[^\S\u3000]+")  # An ideographic one stays as it is.
_UNSPACED_PAIR = re.compile("[\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef]{2}")
_HAN_OR_KANA = re.compile("[\u3001-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U0003ffff]")
_SPACED_WORD = re.compile("[A-Za-zÀ-\u06ff\uac00-\ud7af]+")
_NEAR = 40  # Characters on each side of a join.
_PLAIN_MARKS = str.maketrans("‘’‚“”„«»‹›。！？", "'''" + '"' * 7 + ",,,")
_UNSPACED_END = re.compile(
    r"""
    (?: [。｡！？]
      | (?<=[\u3040-\u9fff」』])[.．!?](?![.．A-Za-z0-9])
      | (?<=[\u3040-\u9fff])…++(?=[”’」』]) )
    [。！？!?…]*+ (?P<closers>[”’」』）)】》]*+)
    """,
    re.VERBOSE,
)
_GOES_ON = re.compile("[，、；：,;:]")
_GOES_ON_AFTER_SPEECH = re.compile("と(?!ころ|にかく|ても|つぜん|きどき)|って|など|[をがの]|的(?!确)")
_TITLES = word_set("dott frl hrn mlle mme mmes sig")
_BEFORE_ORDINALS = word_set("ab am beim bis das dem den der des die im ins seit vom zum zur")


def joined(sentences: Iterable[str]) -> str:
    """With single spaces, and none between sentences of Chinese or Japanese."""
    parts = [part for sentence in sentences if (part := _SPACES.sub(" ", sentence).strip())]
    return "".join([*(before + _gap(before, after) for before, after in pairwise(parts)), *parts[-1:]])


def _gap(before: str, after: str) -> str:
    """The space between two sentences or lines. Their script decides, and not the marks at the join."""
    if before.rstrip("\"'”’»)]").endswith(tuple("。！？")) or _UNSPACED_PAIR.match(before[-1] + after[0]):
        return ""
    near = f"{before[-_NEAR:]} {after[:_NEAR]}"
    is_unspaced = len(_HAN_OR_KANA.findall(near)) > 2 * len(_SPACED_WORD.findall(near))
    parts_two_words = re.match("[A-Za-z0-9]{2}", before[-1] + after[0])
    return "" if is_unspaced and not parts_two_words else " "


def split_sentences(text: str) -> list[str]:
    text = joined([text])
    starts = sorted({*_spaced_starts(text), *_unspaced_starts(text)})
    return [part for start, end in pairwise([0, *starts, len(text)]) if (part := text[start:end].strip())]


def _unspaced_starts(text: str) -> Iterator[int]:
    """Where sentences of Chinese or Japanese start, after the marks that close the one before."""
    quotes = counted = 0
    for ending in _UNSPACED_END.finditer(text):
        end = ending.end()
        quotes, counted = quotes + text.count('"', counted, end), end
        end += text[end : end + 1] == '"' and quotes % 2  # A plain mark closes only what is open.
        ends_speech = end > ending.start("closers")
        if not _GOES_ON.match(text, end) and not (ends_speech and _GOES_ON_AFTER_SPEECH.match(text, end)):
            yield end


def _spaced_starts(text: str) -> list[int]:
    # French sets its quotation marks apart. Each is moved up to its sentence, and no offset changes.
    tight = re.sub(r"(?<!\S)« ", " «", re.sub(r"(?<=[.?!…]) »(?= |$)", "» ", text))
    tokens = tokenize(tight.translate(_PLAIN_MARKS))
    starts = (tokens[at].start for at in range(1, len(tokens)) if _opens(tokens, at))
    return [start - (text[start - 1 : start + 1] == "« ") for start in starts]


def _opens(tokens: list[Token], at: int) -> bool:
    if not starts_sentence(tokens, at) and not (tokens[at].text == "-" and tokens[at - 1].text in ".?!"):
        return False
    before = tokens[at - 2].text.lower() if at > 1 and tokens[at - 1].text == "." else ""
    is_ordinal = re.fullmatch(r"\d{1,2}", before) and (
        at == 2 or tokens[at - 3].text.lower() in _BEFORE_ORDINALS
    )
    word = next((token.text for token in tokens[at : at + 3] if token.text[0].isalnum()), "")
    return not is_ordinal and before not in _TITLES and not word[:1].islower()
