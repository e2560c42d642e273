"""Whether `check` calls an error what `msgfmt --check` refuses, on PO entries that a seed makes up.

    python -m experiments.assessment.msgfmt_agreement [SEED] [--show]

It needs gettext's msgfmt.
"""

import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import polib

from experiments.assessment.form_checks import errors_in, rows_of

# For each flag: the directives that an original may have together, and what a translator may write instead.
DIRECTIVES = {
    "c": (["%d", "%s", "%lu", "%.2f", "%c", "%*d"], "%i %u %x %ld %1$d %2$s %3$s %g %lf %% % %m %-5s %zu"),
    "objc": (["%d", "%@", "%s"], "%i %1$d %2$@ %ld %% %"),
    "python": (["%(n)d", "%(name)s", "%(size).1f"], "%(n)s %(n)i %(name)r %(nom)s %(name) %s %% %"),
    "python ": (["%d", "%s", "%r"], "%i %f %x %(n)d %% %"),
    "python-brace": (["{n}", "{name}", "{size:.1f}", "{0}"], "{nom} {n:d} {size} {1} { } {{ }} {{n}} {name"),
    "java": (["{0}", "{1}", "{2,number}", "{3,date}"], "{4} {2} {3} {0,number} {1,date} ' '' { } {0,nombre}"),
    "java-printf": (["%d", "%s", "%.2f"], "%1$d %2$s %x %S %n %% % %b"),
    "csharp": (["{0}", "{1}", "{2:N2}"], "{3} {2} {0,5} { } {{ }} {name}"),
    "qt": (["%1", "%2", "%L3"], "%3 %4 %L1 % %%"),
    "qt-plural": (["%n"], "%Ln %"),
    "kde": (["%1", "%2", "%3"], "%4 % %%"),
    "ruby": (["%<n>d", "%<name>s", "%{size}"], "%<n>s %{name} %<nom>s %s %% %"),
    "php": (["%d", "%s", "%.2f"], "%1$d %2$s %u %% % %'x5s"),
    "javascript": (["%d", "%s", "%f"], "%1$d %2$s %x %j %% %"),
    "sh": (["$n", "$name", "${size}"], "${n} $nom $size $ $1"),
    "perl-brace": (["{n}", "{name}"], "{nom} { }"),
}
RULES = {
    "de": (2, "n != 1"),
    "fr": (2, "n > 1"),
    "ja": (1, "0"),
    "ru": (3, "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"),
}
_EACH = 60  # Entries for each flag and language.


def _text(parts: list[str]) -> str:
    return " word ".join(["Text", *parts, "ends"])


def _translated(parts: list[str], others: list[str], chance: random.Random) -> str:
    own, at = list(parts), chance.randrange(len(parts))
    change = chance.choice(["none"] * 5 + ["lose", "replace", "replace", "add", "shuffle", "line break"])
    if change in ("lose", "replace"):
        own[at : at + 1] = [chance.choice(others)] if change == "replace" else []
    elif change == "add":
        own.insert(at, chance.choice(others))
    elif change == "shuffle":
        chance.shuffle(own)
    return _text(own) + ("\n" if change == "line break" else "")


def made_up(language: str, chance: random.Random) -> polib.POFile:
    """A catalogue in which about half the translations have had a directive or a form changed."""
    forms, formula = RULES[language]
    file = polib.POFile(wrapwidth=0)
    file.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    file.metadata["Plural-Forms"] = f"nplurals={forms}; plural=({formula});"
    for flag, (usual, others) in DIRECTIVES.items():
        for _ in range(_EACH):
            parts = usual[: chance.randint(1, len(usual))]
            entry = polib.POEntry(
                msgctxt=str(len(file)), msgid=_text(parts), flags=[f"{flag.strip()}-format"]
            )
            if chance.random() < 0.5:
                entry.msgstr = _translated(parts, others.split(), chance)
            else:
                entry.msgid, entry.msgid_plural = _text(chance.choice([parts, parts[1:]])), _text(parts) + "s"
                count = max(1, forms + chance.choice([0] * 10 + [-1, 1]))
                entry.msgstr_plural = dict.fromkeys(range(count), _text(parts))
                entry.msgstr_plural[chance.randrange(count)] = _translated(parts, others.split(), chance)
            file.append(entry)
    return file


def is_refused(file: polib.POFile, entry: polib.POEntry) -> bool:
    """Whether msgfmt refuses a file of this entry alone. It names only one wrong count of forms in a file."""
    content = f"{file.metadata_as_entry()}\n{entry}".encode()
    return bool(
        subprocess.run(["msgfmt", "--check", "-o", "-", "-"], input=content, capture_output=True).returncode
    )


def main() -> None:
    seed = next((int(each) for each in sys.argv[1:] if each.isdecimal()), 0)
    chance, counts = random.Random(seed), Counter[tuple[bool, bool]]()
    for language in RULES:
        file = made_up(language, chance)
        with tempfile.TemporaryDirectory() as folder:
            file.save(str(path := Path(folder, f"{language}.po")))
            errors = {
                re.split(r"\|", row.unit.place.key)[0] for row, _ in errors_in(rows_of(path)) if row.unit
            }
        for entry in file:
            verdicts = is_refused(file, entry), entry.msgctxt in errors
            counts[verdicts] += 1
            if "--show" in sys.argv and verdicts[0] != verdicts[1]:
                texts = entry.msgid, entry.msgid_plural, entry.msgstr or list(entry.msgstr_plural.values())
                print("missed" if verdicts[0] else "stricter", language, *entry.flags, *texts, sep=" | ")
    for refused, name in ((True, "refuses"), (False, "takes")):
        total = counts[refused, True] + counts[refused, False]
        print(f"Of {total:,} entries that msgfmt {name}, {counts[refused, True]:,} have an error")


if __name__ == "__main__":
    main()
