"""A user's text as it is compared: its prose alone, with entities decoded and mojibake mended."""

import html
import html.entities
import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cnrc_sts.text.cleaning import clean
from cnrc_sts.text.marks import Mark
from cnrc_sts.text.markup import take_out_markup
from cnrc_sts.text.message import Facts, facts_of
from cnrc_sts.text.printf import is_date_pattern
from cnrc_sts.text.syntaxes import SIGNS
from cnrc_sts.text.traced import Traced

Span = tuple[int, int]

# Most texts hold none of this, and need only cleaning. A pattern that opens with a class is searched quickly.
_MAY_NEED_WORK = re.compile(
    r"""[<&{`|_*@√\ufffd%$:.\]\x80-\u2122]
    (?: (?<=[<&{`|_*@√\ufffd]) | (?<=%)(?![ ,.;)]|$) | (?<=[$:])[A-Za-z] | (?<=:)// | (?<=www\.) | (?<=\])\(
      | (?<=[ÃÂ])[ ] | (?<=[\x80-\u2122])[\x80-\u2122] )""",
    re.VERBOSE,
)
_MAY_HAVE_MARKUP = re.compile(r"[<&{`|_*@\ufffd%$\]]|:\S|(?i:www)\.")
_ENTITY = re.compile(r"&(?:amp;)?(?:[A-Za-z][A-Za-z\d]{1,31}|#\d{1,7}|#[xX][\dA-Fa-f]{1,6});")
_LONGER_WORD = re.compile(r"[^\W\d_]{4}")
_CHUNK = re.compile("[^ ]+ *")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Prepared(NamedTuple):
    """A text's prose, what was set aside from it, and the way back to the user's own text."""

    text: str  # Cleaned prose. If the user's text has none, that text itself.
    original: str  # What spans point into: the user's text, cleaned if that was all that it needed.
    marks: Sequence[Mark] = ()
    garbled: Sequence[Span] = ()
    forms: int = 1  # Of a message that lists its plural forms between bars. The last is the `text`.
    trace: Traced | None = None
    is_markup_alone: bool = False
    facts: Facts | None = None  # What its catalogue says about it, if it came from one.

    def origin(self, start: int, end: int) -> Span:
        """Where a stretch of `text` stands in `original`."""
        return self.trace.origin(start, end) if self.trace else (start, end)


def prepare(raw: str) -> Prepared:
    """The prose of a text, with the marks that were taken out of it."""
    cleaned, facts = clean(raw), facts_of(raw)
    syntax = facts.syntax if facts else ()
    if not (_MAY_NEED_WORK.search(raw) or (syntax and SIGNS.search(raw))):
        return Prepared(cleaned, cleaned, facts=facts)
    original = _SURROGATE.sub(" ", unicodedata.normalize("NFC", raw))
    if (
        not (syntax or _MAY_HAVE_MARKUP.search(original)) and _mended(original) == original
    ):  # As most Russian.
        return Prepared(cleaned, cleaned, facts=facts)
    text = Traced(original)
    garbled = _mend_mojibake(text)
    text.replace((*match.span(), _decoded(match[0])) for match in _ENTITY.finditer(text.text))
    marks = take_out_markup(text, syntax)
    forms = _keep_last_form(text)
    if text.text == original and not garbled and not (syntax and marks):
        return Prepared(cleaned, cleaned, facts=facts)
    _clean(text)
    if is_markup_alone := not any(map(str.isalnum, text.text)):
        text = Traced(original)
        _clean(text)
    return Prepared(text.text, original, marks, garbled, forms, text, is_markup_alone, facts)


def is_date_format(text: Prepared) -> bool:
    """Whether it is a date pattern with only small words between its directives: "%d de %B de %Y"."""
    return is_date_pattern(text.original) and not _LONGER_WORD.search(text.text)


def _mended(text: str) -> str:
    if text.isascii():
        return text
    import ftfy

    return ftfy.fix_encoding(text)


def _mend_mojibake(text: Traced) -> list[Span]:
    """Mend a wrong decoding. Returns the words that were garbled, or that lost a character."""
    chunks = list(_CHUNK.finditer(text.text))
    garbled = {chunk.span() for chunk in chunks if "\ufffd" in chunk[0]}
    changes = []
    if (mended := _mended(text.text)) != text.text:
        for old, new in _differing([chunk[0] for chunk in chunks], _CHUNK.findall(mended)):
            changes.append((chunks[old.start].start(), chunks[old.stop - 1].end(), new))
    garbled |= {change[:2] for change in changes}
    spans = sorted((start, start + len(text.text[start:end].rstrip(" "))) for start, end in garbled)
    text.replace(changes)
    return spans


def _differing(old: list[str], new: list[str]) -> Iterator[tuple[range, str]]:
    if len(old) == len(new):
        yield from ((range(at, at + 1), word) for at, word in enumerate(new) if word != old[at])
        return
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal" and start < end:
            yield range(start, end), "".join(new[new_start:new_end])


def _decoded(entity: str) -> str:
    """The character of an entity, even one escaped twice. A name that HTML lacks stays as it is."""
    once = entity.replace("&amp;", "&") if entity != "&amp;" else entity
    return html.unescape(once) if once[1] == "#" or once[1:] in html.entities.html5 else entity


def _keep_last_form(text: Traced) -> int:
    """Keep the last of the plural forms in Symfony's "one apple|many apples". Returns their number."""
    forms = [set(re.findall(r"\w{1,4}", form.lower())) for form in text.text.split("|")]
    if len(forms) < 2 or not all(len(form & forms[-1]) >= max(0.6 * len(form), 2) for form in forms):
        return 1
    text.replace([(0, text.text.rindex("|") + 1, "")])
    return len(forms)


def _clean(text: Traced) -> None:
    """What `clean` does, a character at a time."""
    odd = re.finditer(r"[^ -_a-~]", text.text)
    text.replace((*match.span(), clean(f"|{match[0]}|")[1:-1]) for match in odd)
    surplus = re.finditer(r"^ +| +$|(?<= ) +", text.text)
    text.replace((*match.span(), "") for match in surplus)
