"""A document as a list of sentences: from running text, a sentence a line, or subtitles."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from statistics import median

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.kinds import SUBTITLES, is_text
from cnrc_sts.formats.lines import display_name, format_ending, read_lines
from cnrc_sts.formats.subtitles import Cue, has_timings, read_cues
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.languages.sentences import starts_sentence
from cnrc_sts.languages.tokens import Token, tokenize
from cnrc_sts.text.cleaning import clean

_LONGEST_SPEECH = 300  # Characters of cues that are joined. Automatic captions have no full stops.
_NARROWEST_WRAP, _WIDEST_WRAP = 25, 140  # Characters.
_MARKED_UP = (".html", ".htm", ".xhtml", ".xml", ".epub", ".rtf", ".odt", ".doc")
_ENDS_SENTENCE = re.compile(r"""[.?!…؟।。！？][\s"'”’»」』)）]*$""")
_UNSPACED = "\u0e00-\u0eff\u3000-\u9fff\uff00-\uffef"
_PLAIN_QUOTES = str.maketrans("‘’‚“”„«»‹›", "'''" + '"' * 7)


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


def joined(sentences: Iterable[str]) -> str:
    """With single spaces, and none between sentences of a script that has none."""
    text = "\n".join(" ".join(sentence.split()) for sentence in sentences if sentence.strip())
    return re.sub(f"(?<=[{_UNSPACED}])\n(?=[{_UNSPACED}“])|(?<=[。！？]”)\n", "", text).replace("\n", " ")


def split_sentences(text: str) -> list[str]:
    text = joined([text])
    # French sets its quotation marks apart, and a closing one would open the next sentence.
    tokens = tokenize(re.sub(r"(?<=[.?!…]) »(?= |$)", "» ", text).translate(_PLAIN_QUOTES))
    starts = [tokens[at].start for at in range(1, len(tokens)) if _opens(tokens, at, text)]
    return [part for start, end in pairwise([0, *starts, len(text)]) if (part := text[start:end].strip())]


def _opens(tokens: list[Token], at: int, text: str) -> bool:
    if text[tokens[at - 1].start] in "“「『" and at > 1 and tokens[at - 2].text in "。！？":
        return False  # The mark before it has opened the sentence.
    if text[tokens[at].start] in "“「『" and tokens[at - 1].text in "。！？":
        return True
    if not starts_sentence(tokens, at) and not (tokens[at].text == "-" and tokens[at - 1].text in ".?!"):
        return False
    is_ordinal = at > 1 and tokens[at - 1].text == "." and re.fullmatch(r"\d{1,2}", tokens[at - 2].text)
    opens_item = is_ordinal and (at == 2 or tokens[at - 3].text.lower() in ("am", "im", "vom", "zum", "der"))
    word = next((token.text for token in tokens[at : at + 3] if token.text[0].isalnum()), "")
    return not opens_item and not word[:1].islower()


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """In a file that was wrapped to a width, a full line runs on. In any other, each line stands alone."""
    filled = [line for line in lines if line.strip()]
    runs_on = [
        len(line) for line, after in pairwise(lines) if after.strip() and not _ENDS_SENTENCE.search(line)
    ]
    width = median([length for length in runs_on if length] or [0])
    is_wrapped = (
        0 < width <= _WIDEST_WRAP and sum(len(line) > 1.6 * width for line in filled) <= len(filled) / 20
    )
    for has_text, block in groupby(lines, lambda line: bool(line.strip())):
        paragraph: list[str] = []
        for line, after in pairwise([*block, ""] if has_text else []):
            paragraph.append(line)
            is_full = is_wrapped and len(line) >= max(0.6 * width, _NARROWEST_WRAP) and line[0] != "#"
            if not after or not (
                is_full or (after.lstrip()[0].islower() and not _ENDS_SENTENCE.search(line))
            ):
                yield joined([re.sub(r"(?<=[^\W\d]-)\n(?=[a-zà-ÿ])", "", "\n".join(paragraph))])
                paragraph = []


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
