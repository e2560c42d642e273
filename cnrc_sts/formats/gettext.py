"""gettext PO files. Each plural form is a pair of its own, and a fuzzy entry is read like any other."""

import gettext
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import polib

from cnrc_sts.base.errors import InputError
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats import plurals
from cnrc_sts.formats.catalogues import Conventions, Locales, by_leaving_out, catalogue, unit_rows
from cnrc_sts.formats.contents import malformed
from cnrc_sts.formats.lines import plain_name
from cnrc_sts.formats.locales import is_known, language_in, tag_of
from cnrc_sts.formats.originals import original_of
from cnrc_sts.formats.po_files import PoFile
from cnrc_sts.formats.rows import Layout, PairFile, Place, Row
from cnrc_sts.languages.codes import ENGLISH
from cnrc_sts.text.choices import Branch, Choice, Pattern
from cnrc_sts.text.message import Fault
from cnrc_sts.text.syntaxes import SYNTAXES, syntax_of

_NO_TRANSLATIONS = ("translator-credits", "Your names", "Your emails")  # GNOME's and KDE's credits.
_KEY = re.compile(r"[^\W\d][\w-]*(?:[._][\w-]+)+")
# The syntax of each X-format flag.
_SYNTAXES = {
    **{"c": "c", "objc": "objective-c", "python": "python", "python-brace": "python-braces"},
    **{"java": "typed-java", "java-printf": "java-printf", "csharp": "dotnet", "ruby": "ruby", "php": "php"},
    **{"qt": "qt", "qt-plural": "qt", "kde": "qt", "kde-kuit": "qt", "boost": "boost", "sh": "shell"},
    **{
        "perl-brace": "perl-braces",
        "javascript": "javascript",
        "c++": "python-braces",
        "rust": "python-braces",
    },
    **{"perl": "perl", "elisp": "emacs-lisp", "gcc-internal": "gcc", "gfc-internal": "fortran"},
    **{"lisp": "lisp", "scheme": "lisp", "smalltalk": "qt", "ycp": "qt"},
    **dict.fromkeys(("awk", "lua", "tcl", "go", "librep"), "other-printf"),
}


class _Rule(NamedTuple):
    """A header's Plural-Forms: the numbers that each form serves, and what is wrong with it."""

    numbers: Mapping[str, Sequence[int]]
    forms: int | None  # As it states.
    fault: Fault | None = None


_USUAL = {"0": [1], "1": [0, *plurals.NUMBERS[2:]]}


def read(path: PathLike, layout: Layout) -> PairFile:
    """The entries of a PO file. Where its msgids are keys, the English file has the originals."""
    file = PoFile(path, layout.encoding)
    locales, originals = _locales(file), _originals(file, layout)
    rule, seen = _rule(file, tag_of(locales.target)), set()
    rows: list[Row] = []
    for number, (entry, block) in enumerate(zip(file.entries, file.blocks, strict=True)):
        if (entry.msgctxt, entry.msgid) in seen:
            raise malformed(path, block.msgid + 1, "this msgid is defined twice, which gettext refuses")
        seen.add((entry.msgctxt, entry.msgid))
        if entry.msgid in _NO_TRANSLATIONS:
            continue
        sources = (
            originals.get(_key(entry)) or [entry.msgid, entry.msgid_plural][: 2 if entry.msgid_plural else 1]
        )
        faults = [*_faults(entry, sources, rule), *_directive_faults(entry, sources)]
        if rule.fault and any(entry.msgstr_plural.values()) and not entry.fuzzy:  # Once is enough.
            faults, rule = [rule.fault, *faults], rule._replace(fault=None)
        place = Place(str(path), block.msgid + 1, _key(entry))
        unit = locales.unit(place, number, "fuzzy" if entry.fuzzy else "")
        rows += unit_rows(unit, *_patterns(entry, sources, rule), _conventions(entry), faults)
    return catalogue([path], str(path), rows, by_leaving_out(rows, file.write_without))


def _key(entry: polib.POEntry) -> str:
    return f"{entry.msgctxt}|{entry.msgid}" if entry.msgctxt else entry.msgid


def _texts(entry: polib.POEntry) -> list[str]:
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def _locales(file: PoFile) -> Locales:
    """The header's, or else those of a path such as es.po or es/LC_MESSAGES/app.po."""
    folder = Path(file.path).resolve().parent
    named = folder.parent.name if folder.name == "LC_MESSAGES" else Path(plain_name(file.path)).stem
    target = tag_of(file.header.get("language", "")) or (tag_of(named) if is_known(named) else "")
    if "-" not in target and tag_of(named).startswith(f"{target}-"):  # The name may add the script or region.
        target = tag_of(named)
    source = tag_of(file.header.get("x-source-language", "")) or ENGLISH
    changed = sum(_texts(entry)[0] not in ("", entry.msgid) for entry in file.entries)
    if target == source == ENGLISH and 2 * changed > len(file.entries) and not _has_keys(file):
        return Locales(source, "")  # A template's header was left as it was.
    return Locales(source, target)


def _has_keys(file: PoFile) -> bool:
    """Whether most msgids are keys such as login.title, and no texts."""
    return 2 * sum(bool(_KEY.fullmatch(entry.msgid)) for entry in file.entries) > len(file.entries)


def _originals(file: PoFile, layout: Layout) -> dict[str, list[str]]:
    """By key, the texts of the English file, if the msgids only stand for those."""
    if 2 * sum(" " not in entry.msgid for entry in file.entries) <= len(file.entries):
        return {}
    if original := original_of(file.path, Layout()):
        entries = PoFile(original.path, layout.encoding).entries
        texts = {_key(entry): _texts(entry) for entry in entries if any(_texts(entry))}
        if 2 * sum(_texts(entry)[0] not in ("", entry.msgid) for entry in entries) > len(entries):
            return texts
    if _has_keys(file) and language_in(_locales(file).target) != ENGLISH and len(file.entries) > 2:
        raise InputError(
            f"{file.path} has keys for msgids, and no English PO file was found that has their texts"
        )
    return {}


def _rule(file: PoFile, tag: str) -> _Rule:
    stated = file.header.get("plural-forms", "")
    forms, formula = re.search(r"nplurals\s*=\s*(\d{1,2})\b", stated), re.search(r"plural\s*=([^;]+)", stated)
    numbers = defaultdict(list)
    try:
        form_of = gettext.c2py(formula[1].strip() if formula else "")
        for number in plurals.NUMBERS:
            numbers[str(form_of(number))].append(number)
    except (ValueError, ZeroDivisionError):  # As with a template's plural=EXPRESSION.
        forms = None
    if not forms:
        return _Rule(_USUAL, None, Fault("plural", "the header has no valid Plural-Forms"))
    count, needed = int(forms[1]), len(plurals.categories(tag))
    if not all(0 <= int(form) < count for form in numbers):
        return _Rule(numbers, count, Fault("plural", "the header's Plural-Forms picks a form past nplurals"))
    if count < 3 <= needed and language_in(tag) != "he":  # Hebrew's dual is rare.
        note = f"the header's Plural-Forms has {count} of the language's {needed} forms"
        return _Rule(numbers, count, Fault("plural", note, "error" if _usual_forms(tag) > 2 else "warning"))
    return _Rule(numbers, count)


def _usual_forms(tag: str) -> int:
    """The number of forms that gettext's catalogues have by custom, which may be fewer than CLDR's."""
    from babel.messages.plurals import get_plural

    return get_plural(language_in(tag)).num_plurals


def _patterns(entry: polib.POEntry, sources: Sequence[str], rule: _Rule) -> tuple[Pattern, Pattern]:
    source: Pattern = sources[:1]
    if sources[1:]:
        source = [Choice("plural", {"0": Branch(sources[:1]), "1": Branch(sources[-1:])}, numbers=_USUAL)]
    if not entry.msgstr_plural:
        return source, [entry.msgstr]
    branches = {str(form): Branch([text]) for form, text in sorted(entry.msgstr_plural.items())}
    return source, [Choice("plural", branches, numbers=rule.numbers)]


def _conventions(entry: polib.POEntry) -> Conventions:
    """An entry's flags say which directives it has, and which it has not."""
    names = [flag.strip().removesuffix("-format") for flag in entry.flags]
    stated = [
        _SYNTAXES[name] for name in (each.removeprefix("possible-") for each in names) if name in _SYNTAXES
    ]
    denied = {
        SYNTAXES[_SYNTAXES[name[3:]]].sign for name in names if name[:3] == "no-" and name[3:] in _SYNTAXES
    }
    if "ruby" in stated:
        stated.insert(0, "ruby-names")
    return Conventions(
        [*stated, *(name for sign, name in (("%", "no-printf"), ("{", "no-braces")) if sign in denied)]
    )


def _faults(entry: polib.POEntry, sources: Sequence[str], rule: _Rule) -> Iterator[Fault]:
    """What msgfmt refuses in a translation, apart from its directives."""
    texts = [text for text in _texts(entry) if text]
    if not texts:
        return
    if entry.msgid_plural and rule.forms and sorted(entry.msgstr_plural) != list(range(rule.forms)):
        yield Fault(
            "plural", f"it has {len(entry.msgstr_plural)} plural forms, and the header says {rule.forms}"
        )
    elif bool(entry.msgid_plural) != bool(entry.msgstr_plural):
        yield Fault("plural", "msgid_plural and msgstr[0] go together")
    for edge, has in (("begin", str.startswith), ("end", str.endswith)):
        if any(has(text, "\n") != has(sources[0], "\n") for text in texts):
            yield Fault("placeholder", f"the two texts do not both {edge} with a line break")


def _directive_faults(entry: polib.POEntry, sources: Sequence[str]) -> Iterator[Fault]:
    """Faults of directives that only gettext's rules make: other formats would allow them."""
    texts = [text for text in _texts(entry) if text]
    if (
        "qt-format" in entry.flags
        and "%L" not in sources[-1]
        and any(re.search(r"%L\d", text) for text in texts)
    ):
        yield Fault("placeholder", "gettext allows %L only where the original has it")
    stated = _conventions(entry).stated
    if not (stated and entry.msgstr_plural and set(stated) <= set(syntax_of(sources, stated))):
        return

    def keys(text: str) -> set[str]:
        return {
            piece.key for name in stated for piece in SYNTAXES[name].scan(text) if piece.kind == "placeholder"
        }

    singular, plural, forms = keys(sources[0]), keys(sources[-1]), list(map(keys, texts))
    if singular in forms and not singular <= plural:
        yield Fault("placeholder", "a form has a directive that msgid_plural lacks, or has in another place")
    takes_tuple = "python" in stated and singular == plural and any("$" in key for key in plural)
    if (takes_tuple or "qt-format" in entry.flags) and any(form < plural for form in forms):
        yield Fault("placeholder", "in this format every form must use every argument")
