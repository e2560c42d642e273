"""A year of STS: a folder of sets, each with an input file, perhaps its gold, and an official output name."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from cnrc_sts.assessment import named_sets
from cnrc_sts.base.errors import InputError, argument
from cnrc_sts.base.storage import PathLike
from cnrc_sts.formats.lines import format_ending, plain_name
from cnrc_sts.languages.codes import language_of
from cnrc_sts.languages.expectation import LanguagePair

_OFFICIAL = re.compile(r"(sts.*?)\.(input|gs|output|sys)\.(.+?)(?:\.txt)?(?:\.gz|\.xz|\.bz2)?", re.IGNORECASE)


class YearSet(NamedTuple):
    """One set of a year: its name, its input file, and its gold file if it has one."""

    name: str
    input: Path
    gold: Path | None

    @property
    def output_name(self) -> str:
        return f"STS.output.{self.name}.txt"

    @property
    def languages(self) -> LanguagePair | None:
        """As in track2.ar-en."""
        codes = re.search(r"(?:^|\.)([a-z]{2})-([a-z]{2})(?:\.|$)", self.name)
        first, second = map(language_of, codes.groups()) if codes else (None, None)
        return (first, second) if first and second else None


def role_and_set(path: PathLike) -> tuple[str, str] | None:
    """Of an official name: "input", "gs" or "output", and the set in lower case. 2017 says "sys"."""
    name = plain_name(path)
    match = _OFFICIAL.fullmatch(name.replace("_scores.txt", ".txt"))
    return match and ("gs" if name.endswith("_scores.txt") else match[2].replace("sys", "output"), match[3])


def set_answered(output: PathLike, names: Collection[str]) -> str | None:
    """Which of the sets, named in lower case, an output is for. 2016 puts the team and the run before it."""
    role, own = role_and_set(output) or ("", "")
    matches = [name for name in names if role == "output" and (own == name or own.endswith(f".{name}"))]
    return max(matches, key=len, default=None)


def set_name(path: PathLike) -> str | None:
    match = _OFFICIAL.fullmatch(Path(path).name.replace("_scores.txt", ".txt"))
    return match and match[3]


def gold_file(path: Path) -> Path | None:
    name = plain_name(path)
    wanted = {name.removesuffix(".txt") + "_scores.txt"}
    if (match := _OFFICIAL.fullmatch(name)) and match[2] == "input":
        wanted.add(f"{match[1]}.gs{name[match.end(2) :]}")
    return next((other for other in sorted(path.parent.iterdir()) if plain_name(other) in wanted), None)


def sets_in(folder: Path) -> list[YearSet]:
    sets = []
    for path in sorted(folder.iterdir()):
        if path.is_file() and format_ending(path) == ".txt" and not plain_name(path).endswith("_scores.txt"):
            match, gold = _OFFICIAL.fullmatch(path.name), gold_file(path)
            if gold or (match and match[2].lower() == "input"):
                sets.append(YearSet(match[3] if match else path.name.partition(".txt")[0], path, gold))
    return sets


def sets_of(year: PathLike) -> list[YearSet]:
    """The sets of a public year's name, a folder, or either with /SET. Empty for anything else."""
    text = os.fspath(year)
    if os.path.exists(text) and (text not in named_sets.known_sets() or not os.path.isdir(text)):
        return sets_in(Path(text)) if os.path.isdir(text) else []
    if text in named_sets.known_sets():
        path = Path(text) if os.path.isdir(text) and sets_in(Path(text)) else named_sets.fetch(text)
        return sets_in(path) if path.is_dir() else [YearSet(path.stem, path, path)]
    whole, wanted = os.path.split(text)
    is_year = whole in named_sets.known_sets() or (os.path.isdir(whole) and format_ending(wanted) != ".txt")
    sets = sets_of(whole) if is_year else []
    found = [each for each in sets if each.name.lower() == wanted.lower()]
    found = found or [each for each in sets if wanted.lower() in each.name.lower().split(".")]
    if sets and len(found) != 1 and (whole in named_sets.known_sets() or "." not in wanted):
        names = ", ".join(each.name for each in sets)
        raise InputError(f"{wanted!r} does not name one set of {whole}: choose from {names}")
    return found if len(found) == 1 else []


def one_set(source: PathLike) -> PathLike:
    """The input file of NAME/SET, or of a year that has one set. Any other source is left as it is."""
    sets = sets_of(source)
    if len(sets) > 1:
        raise InputError(f"{source} has several sets: choose one, as in {Path(source, sets[0].name)}")
    return sets[0].input if sets else source


def outputs_for(sets: Sequence[YearSet], run: PathLike) -> list[PathLike]:
    """Each set's file in a folder of system outputs. For one set, the file itself will do."""
    if not os.path.isdir(run):
        if len(sets) > 1:
            raise InputError(f"{run} is not a folder of outputs, as predicting a year writes")
        return [run]
    found: list[PathLike] = []
    names = {each.name.lower() for each in [*sets, *sets_in(sets[0].input.parent)]}
    for each in sets:
        own = [path for path in Path(run).iterdir() if set_answered(path, names) == each.name.lower()]
        if len(own) != 1:
            raise InputError(f"{run} has {'more than one' if own else 'no'} {each.output_name}")
        found += own
    return found


def paired(files: Sequence[str]) -> list[tuple[str, str]]:
    """(gold, system) for each set: by their official names where those settle it, and else in twos."""
    gold_names = [key[1] for key in map(role_and_set, files) if key and key[0] == "gs"]
    answered = ((set_answered(path, gold_names), path) for path in files)
    named = {("output", name) if name else role_and_set(path): path for name, path in answered}
    golds, outputs = ([key[1] for key in named if key and key[0] == role] for role in ("gs", "output"))
    if sorted(golds) == sorted(outputs) and 2 * len(golds) == len(files):
        return [(named["gs", name], named["output", name]) for name in golds]
    if (
        len(files) > 2
        and golds
        and outputs
        and len(golds) + len(outputs) == len(files)
        and {*golds} & {*outputs}
    ):
        raise InputError(f"the set {min({*golds} ^ {*outputs})} does not have both a gold file and an output")
    if len(files) % 2:
        raise InputError(
            f"files come in twos, GOLD SYSTEM, and {files[-1]} has no partner; "
            f"for several runs on one gold file, name a {argument('baseline')}"
        )
    return list(zip(files[::2], files[1::2], strict=True))


def is_year_and_runs(arguments: Sequence[str]) -> bool:
    """Whether the first is a year, or a set of one, and the others are several runs on it."""

    def is_year(path: str) -> bool:
        return any(each.gold for each in sets_of(path))

    def is_gold(path: str) -> bool:
        return (role_and_set(path) or [""])[0] == "gs" or is_year(path)

    return len(arguments) > 2 and is_year(arguments[0]) and not any(map(is_gold, arguments[1:]))
