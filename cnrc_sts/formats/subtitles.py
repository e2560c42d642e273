"""SRT and WebVTT. A cue's text runs from its timing to the next blank line."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from cnrc_sts.base.errors import InputError

_PAUSE = 2500  # Milliseconds between cues, after which a sentence does not go on.
_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"\s*{_TIME} *--> *{_TIME}")
_WORD_TIME = re.compile(r"<\d[\d:.]{4,15}>")
_VOICE = re.compile(r"<v[ .]")
# Other angle brackets are text, as in "x < y". Braces with a backslash place a cue.
_TAG = re.compile(
    rf"</?(?:b|i|u|s|c|ruby|rt)(?:\.[\w.-]{{1,100}})?>|</?(?:font|v|lang)(?:[ .][^<>]{{0,200}})?>"
    rf"|\{{\\[^{{}}]{{0,100}}\}}|{_WORD_TIME.pattern}",
    re.IGNORECASE,
)
_OTHER_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


class Cue(NamedTuple):
    """The lines that are shown together."""

    lines: list[str]
    starts_anew: bool  # After a pause, or with another speaker.


def has_timings(lines: list[str]) -> bool:
    """Whether a text starts as subtitles do."""
    return any(map(_TIMING.match, lines[:4]))


def read_cues(lines: list[str], name: str) -> list[Cue]:
    """The cues of a file, without their tags."""
    is_rolling = any(map(_WORD_TIME.search, lines))  # Automatic captions show each last line again.
    cues, last_end, last_line = [], 0, ""
    for timing, raw in _timed(lines):
        start, end = _milliseconds(timing.groups()[:4]), _milliseconds(timing.groups()[4:])
        texts = (_TAG.sub("", line).replace("\\h", " ").replace("\\N", " ") for line in raw)
        own = [html.unescape(text).strip() for text in texts] or [""]
        is_rolled = is_rolling and own[0] == last_line and start <= last_end
        is_new_speech = own[0].startswith(("-", "[", "(", "♪")) or any(map(_VOICE.match, raw[:1]))
        cues.append(Cue(own[1:] if is_rolled else own, start - last_end > _PAUSE or is_new_speech))
        last_end, last_line = end, own[-1]
    if not cues and any(line.strip() for line in lines[1:]):
        raise InputError(f"{name} is not a readable subtitle file: no line has a timing")
    return cues


def _timed(lines: list[str]) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each timing with its text. In SRT, a blank line that no timing follows is a slip within a cue."""
    is_vtt = lines[0].startswith("WEBVTT")
    starts = [(at, timing) for at, line in enumerate(lines) if (timing := _TIMING.match(line))]
    for (at, timing), end in zip(starts, [*(at for at, _ in starts[1:]), len(lines)], strict=False):
        own = lines[at + 1 : end]
        if end < len(lines) and own[1:] and (not own[-2].strip() or own[-1].strip().isdecimal()):
            own.pop()  # The next cue's name or number.
        if is_vtt:
            opening = (at for at in range(1, len(own)) if not own[at - 1] and _OTHER_BLOCK.match(own[at]))
            own = own[: next(opening, len(own))]
        yield timing, [line for line in own if line.strip()]


def _milliseconds(parts: tuple[str | None, ...]) -> int:
    hours, minutes, seconds = (int(part or 0) for part in parts[:3])
    return ((hours * 60 + minutes) * 60 + seconds) * 1000 + int((parts[3] or "").ljust(3, "0"))
