"""A document as a list of sentences: from running text, a sentence a line, or subtitles."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from unicodedata import east_asian_width

from cnrc_sts.aligning.sentences import joined, split_sentences
from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.kinds import SUBTITLES, is_text
from cnrc_sts.formats.lines import display_name, format_ending, read_lines
from cnrc_sts.formats.subtitles import Cue, has_timings, read_cues
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.text.cleaning import clean

_LONGEST_SPEECH = 300  # Characters of cues that are joined. Automatic captions have no full stops.
_NARROWEST_WRAP, _WIDEST_WRAP = 24, 160  # Columns.
_MARKED_UP = (".html", ".htm", ".xhtml", ".xml", ".epub", ".rtf", ".odt", ".doc")
_HYPHENATED = re.compile(r"(?<=[^\W\d]-)\n(?=[a-zà-ÿ])")
_ENDS_SENTENCE = re.compile(r"""[.?!…؟।。！？][\s"'”’»」』)）]*$""")


def read_sentences(path: PathLike, by_lines: bool, encoding: str | None) -> list[str]:
    """With `by_lines`, each line or cue is one, even if blank, so that their numbers are the file's."""
    name = display_name(path)
    if format_ending(path) in _MARKED_UP or not (is_text(path) or format_ending(path) in SUBTITLES):
        raise InputError(f"{name}: `align` reads plain text, SRT and WebVTT; save the document as text")
    lines = [part for line in read_lines(path, encoding) for part in line.split("\r")]
    if lines and (format_ending(path) in SUBTITLES or has_timings(lines)):
        cues = read_cues(lines, name)
        parts = [joined(cue.lines) for cue in cues] if by_lines else _speeches(cues)
    else:
        parts = lines if by_lines else _paragraphs(lines)
    sentences = [each for part in parts for each in ([part.strip()] if by_lines else split_sentences(part))]
    for number, sentence in enumerate(sentences, 1):
        if problem := length_problem(sentence):
            raise InputError(f"{name}, sentence {number}: {problem}")
    if not any(map(clean, sentences)):
        raise InputError(f"{name} holds no text")
    return sentences


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """In a file that was wrapped to a width, a full line runs on. In any other, each line stands alone."""
    width = _wrapping_width(lines)
    for has_text, block in groupby(lines, lambda line: bool(line.strip())):
        paragraph: list[str] = []
        for line, after in pairwise([*block, ""] if has_text else []):
            paragraph.append(line)
            if not after or not _runs_on(line, after, width):
                yield joined(_HYPHENATED.sub("", "\n".join(paragraph)).split("\n"))
                paragraph = []


def _wrapping_width(lines: list[str]) -> float | None:
    """The usual width of the lines that break off inside a sentence, if few others are much wider."""
    filled = [_width(line) for line in lines if line.strip()]
    broken = [
        _width(line)
        for line, after in pairwise(lines)
        if line.strip() and after.strip() and not _ENDS_SENTENCE.search(line)
    ]
    if len(broken) < max(2, len(filled) / 10):  # Headings alone.
        return None
    width = median(broken)
    is_wrapped = width <= _WIDEST_WRAP and sum(each > 1.6 * width for each in filled) <= len(filled) / 20
    return width if is_wrapped else None


def _runs_on(line: str, after: str, width: float | None) -> bool:
    if after.lstrip()[0].islower() and not _ENDS_SENTENCE.search(line):
        return True
    if width is None or line[0] == "#":
        return False
    if _width(line) > len(line):  # Often wrapped by characters, so that Latin ones make a line narrower.
        return _width(line) >= max(0.55 * width, _NARROWEST_WRAP)
    return len(line) + len(after.split()[0]) >= max(0.8 * width, _NARROWEST_WRAP)


def _width(line: str) -> int:
    """In columns, of which a character of Chinese or Japanese takes two."""
    return len(line) + (0 if line.isascii() else sum(east_asian_width(each) in "WF" for each in line))


def _speeches(cues: list[Cue]) -> Iterator[str]:
    speech: list[str] = []
    for text, is_new in ((joined(cue.lines), cue.starts_anew) for cue in cues if cue.lines):
        is_over = speech and (_ENDS_SENTENCE.search(speech[-1]) or speech[-1].endswith(("]", "♪")))
        goes_on = speech and speech[-1].endswith(("...", "…")) and text.lstrip(".… ")[:1].islower()
        if is_new or (is_over and not goes_on) or sum(map(len, speech)) > _LONGEST_SPEECH:
            yield joined(speech)
            speech = []
        speech.append(text)
    yield joined(speech)
