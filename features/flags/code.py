"""`placeholder`, where an option, a path, a variable or a command in plain prose was translated."""

import re

from cnrc_sts.features.analysis import Pair, Sentence
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.languages.word_weights import rarity
from cnrc_sts.text.preparation import Span

_MAY_HOLD_CODE = re.compile(r"""[ "(]-|^-|\(\)|[/\\_"'$]|\w\.\w""")
_VARIABLE = re.compile(r"(?<![A-Za-z\dÀ-ÞА-Я_])[A-ZÀ-ÞА-Я][A-Z\dÀ-ÞА-Я]*+(?:_[A-Z\dÀ-ÞА-Я]++)++")  # DATA_DIR
_SHAPES = (
    re.compile(r"(?<![A-Za-z\d-])--[^\W\d_][\w-]*+"),  # --dry-run
    re.compile(
        r"(?<=[ \"'(])-[^\W\d_]{3,}+(?=[ .,\"')=]|$)(?![^-]{0,80}\w-(?!\w))"
    ),  # -verbose, but no -aside-
    re.compile(r"(?<![\w.])[^\W\d]\w*+\(\)"),  # getUser()
    re.compile(r"\$[A-Z]{3,}+(?![\w$])"),  # $PATH
    re.compile(r"(?<![A-Za-z\d/.:~>-])(?:~|\.\.?)?(?:/[\w.-]*\w){2,}+"),  # /var/log, but not and/or
    re.compile(r"(?<![A-Za-z])[A-Z]:(?:\\[\w.-]*\w)++"),  # C:\Users
    _VARIABLE,
    re.compile(r"(?<![A-Za-z\dà-ɏ_])[a-zà-ɏ][a-z\dà-ɏ]*+(?:_[a-z\dà-ɏ]++)++"),  # max_size
    re.compile(
        r"(?<![\w.-])[\w-]++\.(?:json|ya?ml|toml|ini|cfg|conf|xml|txt|log|py|js|sh|md|exe)(?![A-Za-z])"
    ),
)
_COMMAND = re.compile(r"""(?<![A-Za-z])["'「](?P<program>[a-z]{2,12}) (?P<rest>[^"'」]{1,60})["'」]""")
_RARE = -5.0  # A program's name is no common English word.
_MOST = 50  # Of a shape on a side.


def locate(pair: Pair) -> Finding | None:
    """Each side has a piece of one shape that the other lacks, or a variable is missing."""
    source, target = pair.source, pair.target
    if source.language == target.language or not _MAY_HOLD_CODE.search(target.text):
        return None
    for shape in _SHAPES:
        theirs = _lacking(shape, target, source)
        ours = _lacking(shape, source, target) if theirs else []
        if ours or (theirs and shape is _VARIABLE):
            return Finding("placeholder", *pair.in_input_order(ours, theirs))
    return _translated_command(pair)


def _lacking(shape: re.Pattern[str], own: Sentence, other: Sentence) -> list[Span]:
    matches = list(shape.finditer(own.text))[:_MOST]
    return [own.prepared.origin(*each.span()) for each in matches if each[0] not in other.prepared.original]


def _translated_command(pair: Pair) -> Finding | None:
    """Both sides quote a command of one program, and its next word differs: "git status", "git stato"."""
    ours, theirs = (list(_COMMAND.finditer(side.text))[:_MOST] for side in (pair.source, pair.target))

    def opening(command: re.Match[str]) -> str:
        return " ".join(command[0][1:-1].split()[:2])

    for command in theirs:
        if opening(command) in pair.source.text or rarity(command["program"], ENGLISH) < _RARE:
            continue
        for other in ours:
            if other["program"] == command["program"] and opening(other) not in pair.target.text:
                spans = (
                    [pair.source.prepared.origin(*other.span())],
                    [pair.target.prepared.origin(*command.span())],
                )
                return Finding("placeholder", *pair.in_input_order(*spans))
    return None
