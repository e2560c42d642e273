"""What all translation files share: units with keys, of which some await translation."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from cnrc_sts.base.errors import InputError, argument, warn
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.contents import malformed
from cnrc_sts.formats.forms import MAX_CHARACTERS, MAX_FORMS, Translation, label
from cnrc_sts.formats.locales import declared, language_in, tag_of
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row, RowWriter, Unit
from cnrc_sts.languages.limits import length_problem
from cnrc_sts.text import icu
from cnrc_sts.text.choices import Pattern, texts_in
from cnrc_sts.text.message import Facts, Fault, Message
from cnrc_sts.text.syntaxes import syntax_of

HEADER = ("file", "line", "key", "source", "target")

Rewrite = Callable[[PathLike | None], RowWriter]


class OtherLanguagesError(InputError):
    """A file lacks the languages that were asked for."""


class Conventions(NamedTuple):
    """How a file writes its placeholders, in the names of `text.syntaxes`."""

    stated: Sequence[str] = ()  # Its format says so.
    likely: Sequence[str] = ()  # They hold for a message whose original has such a placeholder.


class Locales(NamedTuple):
    """The languages of an original and of its translation, as their files spell them."""

    source: str
    target: str

    def unit(self, place: Place, entry: int, state: str = "") -> Unit:
        """A unit in these languages."""
        return Unit(place, entry, declared(*self), state, tag_of(self.target))

    def are_wanted(self, layout: Layout) -> bool:
        """Unless it is asked for, a language into itself is no translation. Into a regional variant it is."""
        own = declared(*self)
        source, target = map(tag_of, self)
        if own and layout.languages:
            named = [set(tag.split("-")) for tag in map(tag_of, layout.tags) if language_in(tag) == own[1]]
            parts = set(target.split("-"))  # pt-BR is not asked for by pt-PT, but is by pt.
            is_named = not named or any(each <= parts or parts <= each for each in named)
            return set(own) == set(layout.languages) and is_named
        return not own or own[0] != own[1] or ("-" in target and target != source)


def unit_rows(
    unit: Unit,
    source: Pattern,
    target: Pattern,
    conventions: Conventions = Conventions(),  # noqa: B008
    faults: Sequence[Fault] = (),
    optional: Sequence[str] = (),
) -> Iterator[Row]:
    """A row for each form of a translation. The first bears the `faults` that its reader found."""
    longest = [max(texts_in(side), key=len, default="") for side in (source, target)]
    if problem := length_problem(*longest):
        yield Row(unit.place.line, (longest[0], longest[1]), (*unit.place, *longest), ("",), problem, unit)
        return
    whole = source, target
    source, target, stated, refusals = _with_choices(source, target, conventions.stated)
    if target is not whole[1]:
        unit = unit._replace(message=(longest[0], longest[1]))
    syntax = syntax_of(list(texts_in(source)), stated, conventions.likely)
    tags = unit.languages[0] if unit.languages else "", unit.tag
    forms = Translation(source, target, tags, syntax).forms()
    if forms is None:
        limits = f"{MAX_FORMS} forms, and {MAX_CHARACTERS:,} characters in all of them"
        raise malformed(*unit.place[:2], f"a message passes the limits of {limits}")
    shared = (*faults, *refusals)
    for form in forms:
        file, line, key = unit.place
        if form.path:
            choice, selector = form.path[-1]
            branch = choice.branches[selector]
            line, key = branch.line or line, branch.key or f"{key}[{label(form.path)}]"
        facts = Facts(
            syntax, True, (*form.optional, *optional), (*shared, *form.faults), unit.state == "fuzzy"
        )
        texts = Message(form.source, Facts(syntax)), Message(form.target, facts)
        own = unit._replace(place=Place(file, line, key), form=label(form.path))
        yield Row(
            line, texts, (file, line, key, form.source, form.target), ("",), length_problem(*texts), own
        )
        shared = ()


def _with_choices(
    source: Pattern, target: Pattern, stated: Sequence[str]
) -> tuple[Pattern, Pattern, Sequence[str], list[Fault]]:
    """Parse ICU's choices, which any format may hold. Also gives the stated syntaxes, and ICU's refusal."""
    texts = [side[0] for side in (source, target) if len(side) == 1 and isinstance(side[0], str)]
    if len(texts) < 2 or not any(map(icu.CHOICE.search, texts)):
        return source, target, stated, []
    dialect = "flutter" if "flutter" in stated else "icu"
    with suppress(icu.MessageError):  # An original that ICU refuses is for some other library.
        source = icu.parse(texts[0], dialect)
        try:
            return source, icu.parse(texts[1], dialect), (dialect, *stated), []
        except icu.MessageError as error:
            return texts[:1], target, ("no-braces",), [Fault("placeholder", f"ICU refuses it: {error}")]
    return source, target, stated, []


def catalogue(sources: Sequence[PathLike], name: str, rows: Iterable[Row], rewrite: Rewrite) -> PairFile:
    """A translation file whose rows are these. `sources` are all the files that were read for it."""
    return PairFile(name, iter(rows), (3, 4), HEADER, sources=sources, rewrite=rewrite)


def check_layout(name: str, layout: Layout) -> None:
    """Refuse the options that only a table takes."""
    if layout.columns or layout.header is not None:
        raise InputError(
            f"{name} is no table, so it takes neither {argument('columns')} nor {argument('header')}"
        )


def translated(file: PairFile, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows that do not await translation. One warning counts the others."""
    total = missing = 0
    for row in rows:
        total += 1
        if row.is_untranslated or not row.texts[0].strip():
            missing += 1
        else:
            yield row
    if missing == total and not file.failures:
        warn(f"{file.name} holds no translation")
    elif missing:
        warn(f"{file.name}: {missing:,} of {total:,} units have no translation and are left out")


def by_leaving_out(rows: Sequence[Row], write: Callable[[PathLike | None, set[int]], None]) -> Rewrite:
    """For a file that is held whole: `write` copies it without the entries that no row was given for."""

    @contextmanager
    def rewrite(path: PathLike | None) -> Iterator[Callable[[Row], object]]:
        unwanted = {row.unit.entry for row in rows if row.unit}
        yield lambda row: unwanted.discard(row.unit.entry) if row.unit else None
        write(path, unwanted)

    return rewrite
