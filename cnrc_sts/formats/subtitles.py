"""SRT and WebVTT."""

import html
import re
from typing import NamedTuple

from cnrc_sts.base.errors import InputError

_PAUSE = 2500  # Milliseconds between cues, after which a sentence does not go on.
_TIMING = re.compile(r"\d:\d\d[.,]\d+ +--> +\d")
_WORD_TIME = re.compile(r"<[\d:.]+>")
_SPEAKER = "\ue000"  # Stands for a voice tag, which pysubs2 would drop.


class Cue(NamedTuple):
    lines: list[str]
    starts_anew: bool  # After a pause, or with another speaker.


def has_timings(lines: list[str]) -> bool:
    return any(map(_TIMING.search, lines[:4]))


def read_cues(lines: list[str], name: str) -> list[Cue]:
    import pysubs2

    blocks = re.split(r"\n\s*\n", "\n".join(lines).strip())
    spoken = (block for block in blocks if not block.startswith(("NOTE", "STYLE", "REGION")))
    # pysubs2 would take a cue's name for text of the cue before, and two word times for a cue's timing.
    content = "\n\n".join(re.sub(r"\A(?!.*-->).*\n(?=.*-->)", "", block) for block in spoken) + "\n"
    content, word_times = _WORD_TIME.subn("", re.sub(r"<v[ .][^>]*>", _SPEAKER, content))
    try:
        events = pysubs2.SSAFile.from_string(content, "vtt" if "WEBVTT" in lines[0] else "srt").events
    except (pysubs2.Pysubs2Error, ValueError) as error:
        raise InputError(f"{name} is not a readable subtitle file: {error}") from error
    cues, end, last_line = [], 0, ""
    for event in events:
        text = html.unescape(event.plaintext)
        own = [line.strip() for line in text.replace(_SPEAKER, " ").split("\n")]
        # Automatic captions roll: each cue shows the last line again.
        is_rolled = word_times and own[0] == last_line and event.start <= end
        starts_anew = event.start - end > _PAUSE or text.startswith((_SPEAKER, "-", "[", "(", "♪"))
        cues.append(Cue(own[1:] if is_rolled else own, starts_anew))
        end, last_line = event.end, own[-1]
    return cues
