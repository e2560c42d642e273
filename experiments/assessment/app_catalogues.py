"""The readers and the rules of form on real projects, one for each format that apps use.

    python -m experiments.assessment.app_catalogues [--show]

It counts each project's texts beside other parsers, and its errors, which `--show` prints. Then it
plants faults in the files, one at a time, and counts those that become errors. It runs no network.
"""

import json
import lzma
import plistlib
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from cnrc_sts.base.errors import InputError
from cnrc_sts.formats.originals import original_of
from cnrc_sts.formats.rows import Layout, Row
from experiments.assessment.form_checks import errors_in, rows_of
from experiments.common import DATA

PROJECTS = DATA / "localisation" / "catalogues"

_EACH = 6  # The most faults of one kind that are planted in one file.
_FORM = r"(?:one|few|many|other)"
# Written apart from the product's scanners.
_PLACEHOLDER = re.compile(
    r"%\{\w+\}|\{\{\w+\}\}|\{ ?[$-]?[\w-]+ ?\}|\$[A-Z]+\$|%(?:\d\$)?l{0,2}[ds@](?![A-Za-z])|%[1-9n](?![\d$#])"
)
_NEEDED_FORM = re.compile(
    r'<item quantity="few".*?</item>|<key>few</key>\s*<string>.*?</string>|^ *few: [^\n]*\n'
    r'|"few" : \{\s*"stringUnit" : \{[^{}]*?"value" : "[^\n]*"\s*\}\s*\},|^ *"\w+_few": [^\n]*,\n'
    r"|few ?\{(?:[^{}]|\{\w+\})*\}|<numerusform>[^<]*</numerusform>(?=\s*<numerusform>)",
    re.DOTALL | re.MULTILINE,
)


def unpacked(project: Path, folder: Path) -> Path:
    for path in project.rglob("*.xz"):
        copy = folder / path.relative_to(project).with_suffix("")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(lzma.decompress(path.read_bytes()))
    return folder


def _leaves(tree: Any, route: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(tree, str):
        yield route, tree
    elif isinstance(tree, dict | list):
        for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from _leaves(value, f"{route}.{key}")


def _keys(path: Path) -> set[str]:
    """Of the messages that have a text, by Translate Toolkit, ruamel.yaml or Python's own modules."""
    from ruamel.yaml import YAML
    from translate.storage import properties, resx, ts2

    def named(store: Any) -> set[str]:
        units = store.parsestring(path.read_bytes()).units
        return {unit.getid() for unit in units if unit.getid() and (unit.target or unit.source or "").strip()}

    match path.suffix:
        case ".xml":  # Translate Toolkit does not read arrays.
            own = [each for each in ElementTree.parse(path).getroot() if each.get("translatable") != "false"]
            items = [
                (each, at, item) for each in own for at, item in enumerate(each) if each.tag == "string-array"
            ]
            items += [(each, 0, each) for each in own if each.tag in ("string", "plurals")]
            texts = {
                f"{each.tag} {each.get('name')} {at}": "".join(item.itertext()) for each, at, item in items
            }
            return {key for key, text in texts.items() if text.strip('" \n') and text[0] != "@"}
        case ".ftl":  # Translate Toolkit refuses one of the files, for a repeated term.
            return set(re.findall(r"(?m)^([\w-]+) *=", path.read_text("utf-8")))
        case ".strings":
            return named(properties.stringsutf8file)
        case ".properties":
            return named(properties.javautf8file)
        case ".resw":
            return named(resx.RESXFile)
        case ".stringsdict":
            return set(plistlib.loads(path.read_bytes()))
        case ".ts":
            units = ts2.tsfile.parsestring(path.read_bytes()).units
            return {str(at) for at, unit in enumerate(units) if unit.target and not unit.isobsolete()}
        case ".xcstrings":
            strings = json.loads(path.read_bytes())["strings"].items()
            return {f"{tag} {key}" for key, each in strings for tag in each["localizations"] if tag != "en"}
        case ".yml":
            (tree,) = YAML(typ="safe").load(path).values()
        case _:
            tree = json.loads(path.read_bytes())
    keys = [key for key, text in _leaves(tree) if text.strip() and text[0] != ":" and key[:2] != ".@"]
    if path.name == "messages.json":
        return {key for key in keys if key.endswith(".message")}
    # Some keys only end like plural forms, as has_one and has_many do.
    stems = {key: re.sub(rf"[._](?:zero|two|{_FORM})$", "", key) for key in keys}
    plurals = {stem for key, stem in stems.items() if key[len(stem) + 1 :] in ("other", "few")}
    return {stem if stem in plurals else key for key, stem in stems.items()}


def counts(rows: list[Row]) -> tuple[int, int]:
    """The translated messages by our readers and by the others. A plural counts once."""
    units = [row.unit for row in rows if row.unit]
    ours = len({(each.place.file, each.entry, "" if each.form else each.place.key) for each in units})
    theirs = 0
    for name in {each.place.file for each in units}:
        original = original_of(name, Layout()) if not name.endswith(".ts") else None
        theirs += len(_keys(Path(name)) & _keys(original.path) if original else _keys(Path(name)))
    return ours, theirs


def _changes(content: str, rows: list[Row]) -> Iterator[tuple[str, int, int, str]]:
    """Each fault that could be planted: its kind, the stretch of the file, and what replaces that."""
    starts = [0, *(match.end() for match in re.finditer("\n", content)), len(content)]
    for row in rows:
        assert row.unit
        line = content[starts[row.line - 1] : starts[row.line]]
        if ".resw" in row.unit.place.file:  # The value is on the next line.
            line += content[starts[row.line] : starts[row.line + 1]]
        for found in set(_PLACEHOLDER.findall(row.texts[1])) & set(_PLACEHOLDER.findall(row.texts[0])):
            written = found if found in line else found.replace(" ", "")
            is_date = re.search("%-?[BbYmH]", row.texts[0])
            if row.texts[1].count(found) > 1 or written not in line or is_date:
                continue
            if row.unit.form and line.count(written) > 1:  # Several branches share the line.
                continue
            start = starts[row.line - 1] + line.rindex(written)
            span = start, start + len(written)
            if not re.search("zero|one|two|=|^0$", row.unit.form):  # Those may spell their number out.
                yield "lost", *span, "x"
            if re.fullmatch(r"%(?:\d\$)?l*[ds@]", written):
                yield "retyped", *span, re.sub("l*[ds@]", "s" if "d" in written else "d", written)
            else:
                renamed = "%9" if re.fullmatch("%.", written) else re.sub(r"\w+", r"\g<0>X", written, count=1)
                yield "renamed", *span, renamed
    lines = {row.line for row in rows if row.unit and row.unit.form}
    for form in _NEEDED_FORM.finditer(content):
        first = content.count("\n", 0, form.start()) + 1
        if lines.intersection(range(first, first + form[0].strip().count("\n") + 1)):
            yield "missing form", *form.span(), ""


def planted(path: Path, chance: random.Random) -> Counter[tuple[str, bool]]:
    """For each kind of fault, how many gave a new error and how many did not."""

    def errors(rows: list[Row]) -> Counter[tuple[object, ...]]:
        return Counter((*row.texts, *finding[:1], finding.note) for row, finding in errors_in(rows))

    content, rows = path.read_text("utf-8"), rows_of(path)
    known, before = {(row.texts, row.texts[1].facts) for row in rows}, errors(rows)  # type: ignore[attr-defined]
    changes, outcomes = sorted(set(_changes(content, rows))), Counter[tuple[str, bool]]()
    for kind in ("lost", "renamed", "retyped", "missing form"):
        own = [change[1:] for change in changes if change[0] == kind]
        for start, end, new in chance.sample(own, min(len(own), _EACH)):
            path.write_text(content[:start] + new + content[end:], "utf-8")
            try:
                changed = [row for row in rows_of(path) if (row.texts, row.texts[1].facts) not in known]  # type: ignore[attr-defined]
                is_caught = bool(errors(changed) - before)
            except InputError:
                is_caught = False
            outcomes[kind, is_caught] += 1
            if not is_caught:
                print("Missed:", kind, path.name, repr(content[max(start - 80, 0) : end + 20]))
    path.write_text(content, "utf-8")
    return outcomes


def main() -> None:
    chance, outcomes = random.Random(0), Counter[tuple[str, bool]]()
    print("project, pairs, messages, by other parsers, errors")
    for project in sorted(path for path in PROJECTS.glob("*/*") if path.is_dir()):
        with tempfile.TemporaryDirectory() as folder:
            rows = rows_of(unpacked(project, Path(folder)))
            errors = errors_in(rows)
            print(project.relative_to(PROJECTS), len(rows), *counts(rows), len(errors), sep=", ")
            for row, finding in errors if "--show" in sys.argv else ():
                print("   ", *row.values[2:], finding.flag, finding.note, sep=" | ")
            for name in sorted({row.unit.place.file for row in rows if row.unit}):
                outcomes += planted(Path(name), chance)
    for kind in dict.fromkeys(kind for kind, _ in outcomes):
        print(f"{kind}: {outcomes[kind, True]} of {outcomes[kind, True] + outcomes[kind, False]} are errors")


if __name__ == "__main__":
    main()
