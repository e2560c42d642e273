"""A first and a second run of `check`, as the units grow.

python -m experiments.speed.checking [all:UNITS | form:UNITS]...
Times are the processor's, for the whole command on one core.
"""

import os
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from cnrc_sts.base.storage import cache_folder
from experiments.assessment.interface import projects, strings_of, write_catalogue
from experiments.assessment.reporting import print_table
from experiments.speed.measuring import measure

LANGUAGES = ("ar", "de", "fr", "ja", "ru")
FLAGS = {"all": "all", "form": "placeholder,plural"}
RUNS = ("all:5000", "all:50000", "form:5000", "form:50000")


def write_project(folder: Path, units: int) -> None:
    """Distinct interface strings, in a file for each language."""
    strings = defaultdict(list)
    for project in projects():
        for language, pairs in strings_of(project).items():
            strings[language] += pairs if language in LANGUAGES else []
    for language in LANGUAGES:
        pairs = random.Random(0).sample(strings[language], units // len(LANGUAGES))
        write_catalogue(folder / f"{language}.po", language, pairs)


def runs(flags: str, units: int, converted: Path) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        project, cache = Path(scratch, "project"), Path(scratch, "cache")
        write_project(project, units)
        cache.mkdir()
        (cache / "encoders").symlink_to(converted / "encoders")
        os.environ["CNRC_STS_CACHE"] = str(cache)
        # Findings give the status 1, and `measure` takes only 0.
        command = ["sh", "-c", '"$@"; [ $? -lt 2 ]', "sh", sys.executable, "-m", "cnrc_sts", "check", project]
        command += ["--only", FLAGS[flags], "--jobs", 1]
        first, second = (measure(command) for _ in range(2))
        stored = (cache / "results" / "results.sqlite").stat().st_size
    usages = [f"{each.processor_seconds:.1f} s, {each.megabytes:.0f} MB" for each in (first, second)]
    return [flags, f"{units:,}", *usages, first.output == second.output, f"{stored / 2**20:.1f} MB"]


if __name__ == "__main__":
    converted = cache_folder()
    rows = []
    for flags, units in (each.split(":") for each in sys.argv[1:] or RUNS):
        rows.append(runs(flags, int(units), converted))
        print(*rows[-1], file=sys.stderr)
    print_table(["Flags", "Units", "First run", "Second run", "Same output", "Cache"], rows)
