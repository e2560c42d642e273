"""ICU's MessageFormat, and Java's from which it grew. They differ in what an apostrophe does."""

import re
from collections.abc import Iterator

from cnrc_sts.text.choices import Branch, Choice, Pattern
from cnrc_sts.text.pieces import Piece, escape, invalid
from cnrc_sts.text.templates import UNPAIRED_BRACE

OFFSET_COUNT = "{#}"  # Stands for # where an offset makes that differ from the variable.
CHOICE = re.compile(r"\{\s*+(?P<name>[\w.]++)\s*+,\s*+(?P<kind>plural|selectordinal|select)\s*+,")

_DEEPEST = 20
_QUOTED_REST = r"(?:[^']|'')*+'?"
_QUOTING = {"icu": rf"''|'[{{}}]{_QUOTED_REST}", "java": rf"''|'{_QUOTED_REST}", "flutter": "(?!)"}
_ARGUMENT = (
    r"\{\s*+(?P<name>[\w.]++|#)\s*+"
    r"(?:,\s*+(?P<type>[A-Za-z]++)\s*+(?:,(?P<style>(?:[^{}]|\{[^{}]{0,100}+\}){0,500}+))?)?\}"
)
_TYPES = ("number", "date", "time", "spellout", "ordinal", "duration", "choice")
_FLAT = {name: re.compile(rf"(?P<quoted>{quoted})|{_ARGUMENT}|[{{}}]") for name, quoted in _QUOTING.items()}
_OFFSET = re.compile(r"\s*+offset:\s*+(\d{1,9})")
_SELECTOR = re.compile(r"\s*+(=\d{1,9}(?:\.\d+)?|[\w-]++)\s*+\{")
_CLOSING = re.compile(r"\s*+\}")


class MessageError(ValueError):
    """A message that ICU would refuse."""


def scan(text: str, dialect: str, is_typed: bool = False) -> Iterator[Piece]:
    """The arguments and quoted stretches of a message that has no choice left.

    If it `is_typed`, {0} and {0,number} differ, as they do for gettext.
    """
    for match in _FLAT[dialect].finditer(text):
        if match["quoted"] == "''":
            yield escape(match.span(), "'")
        elif match["quoted"]:
            if re.search(r"\{\w+[,}]", match[0]):
                yield invalid(
                    *match.span(), text, "an apostrophe quotes a placeholder, so it must be doubled"
                )
            elif dialect == "java" and not re.match("'[{}]", match[0]):
                yield invalid(*match.span(), text, "an apostrophe is not shown unless it is doubled")
            else:
                yield escape(match.span(), match[0].strip("'").replace("''", "'"))
        elif not match["name"]:
            yield invalid(*match.span(), text, UNPAIRED_BRACE)
        elif dialect == "java" and not re.match(r"\{[\w.]++[,}]", match[0]):
            yield invalid(*match.span(), text, "Java allows no space beside an argument's number")
        elif match["type"] and match["type"].lower() not in _TYPES:
            yield invalid(*match.span(), text, f"{match['type']} is no type of argument")
        else:
            yield Piece(*match.span(), "placeholder", _key(match, is_typed))
            for inner in re.findall(r"\{(\w+)[,}]", match["style"] or ""):  # In Java's choice.
                if inner != match["name"]:
                    yield Piece(*match.span(), "placeholder", f"{{{inner}}}")


def _key(argument: re.Match[str], is_typed: bool) -> str:
    """A number is one however it is written, but a date or a percentage is another thing."""
    kind = (argument["type"] or "").lower()
    if is_typed:
        kind = {"choice": "number", "time": "date"}.get(kind, kind)
    elif kind not in ("date", "time"):
        unit = re.search("percent|currency", argument["style"] or "") if kind == "number" else None
        kind = unit[0] if unit else ""
    return f"{{{argument['name']}, {kind}}}" if kind else f"{{{argument['name']}}}"


def parse(text: str, dialect: str) -> Pattern:
    """The message's choices, and the text around them as it is written. Each # becomes an argument."""
    pattern, end = _pattern(text, 0, dialect, "", 0)
    assert end == len(text)
    return pattern


def _pattern(text: str, start: int, dialect: str, count: str, depth: int) -> tuple[Pattern, int]:
    """From `start` to the end of the text, or of the branch if it is nested."""
    quoted_count = f"'#{_QUOTED_REST}|" if count and dialect == "icu" else ""
    tokens = re.compile(f"{quoted_count}{_FLAT[dialect].pattern}|#")
    parts: list[str | Choice] = []
    at = start
    while token := tokens.search(text, at):
        at = token.end()
        if token[0] == "}" and depth:
            return [*parts, text[start : token.start()]], at
        if token[0] == "#" and count:
            parts += [text[start : token.start()], count]
            start = at
        elif heading := CHOICE.match(text, token.start()):
            choice, at = _choice(text, heading, dialect, count, depth + 1)
            parts += [text[start : token.start()], choice]
            start = at
        elif token[0] == "{":
            raise MessageError(UNPAIRED_BRACE)
    if depth:
        raise MessageError("a branch is not closed")
    return [*parts, text[start:]], len(text)


def _choice(text: str, heading: re.Match[str], dialect: str, count: str, depth: int) -> tuple[Choice, int]:
    if depth > _DEEPEST:
        raise MessageError(f"choices are nested more than {_DEEPEST} deep")
    name, kind, at, offset = heading["name"], heading["kind"], heading.end(), 0
    if kind != "select":
        if stated := _OFFSET.match(text, at):
            offset, at = int(stated[1]), stated.end()
        count = OFFSET_COUNT if offset else f"{{{name}}}"
    branches: dict[str, Branch] = {}
    while selector := _SELECTOR.match(text, at):
        pattern, at = _pattern(text, selector.end(), dialect, count, depth)
        branches.setdefault(selector[1], Branch(pattern))
    if dialect == "flutter" and "one" not in branches:  # To Flutter they are the same.
        branches = {"one" if each == "=1" else each: branch for each, branch in branches.items()}
    if not branches or not (closing := _CLOSING.match(text, at)):
        raise MessageError(f"the branches of {name} are not each a selector and a text in braces")
    return Choice(kind, branches, name, "" if kind == "select" else count, offset), closing.end()
