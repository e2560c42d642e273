"""The manual's `console` commands and `python` examples run, and print what it shows."""

import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

# Figures that a network's int8 arithmetic can move, by kind of processor. Whole numbers must be equal.
FIGURE = re.compile(r"[-+]?\d+\.\d+|\d+%")
TOLERANCE = 0.06


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def shape_and_figures(line):
    line = " ".join(re.sub(r"-{3,}", "---", line.replace("$-$", "-")).split())
    figures = [float(each[:-1]) / 100 if "%" in each else float(each) for each in FIGURE.findall(line)]
    return FIGURE.sub("#", line), figures


def lacking(shown, printed):
    """The shown lines that were not printed. Order is left aside, since near ties may fall either way."""
    found = list(map(shape_and_figures, printed))
    wanted = {line: shape_and_figures(line) for line in shown if line != "..."}
    return [
        line
        for line, (shape, figures) in wanted.items()
        if (shape, pytest.approx(figures, abs=TOLERANCE)) not in found
    ]


def test_shown_lines_match_within_rounding_only():
    shown = ["score  4.10", "...", "3 findings", "risk 40%"]
    assert lacking(shown, ["risk 43%", "score 4.14", "3 findings"]) == []
    assert lacking(shown, ["score 4.2", "4 findings", "risk 50%"]) == [
        "score  4.10",
        "3 findings",
        "risk 40%",
    ]


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console") or blocks(p, "python")], ids=lambda p: p.name
)
def test_a_page_shows_what_its_commands_print(page, tmp_path, examples):
    shutil.copytree(examples, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    steps = re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")))
    runs = [(["bash", "-c", command], output.splitlines()) for command, output in steps]
    for run, shown in [*runs, ([sys.executable, "-c", "".join(blocks(page, "python"))], [])]:
        finished = subprocess.run(
            run, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if "needs eflomal" in finished.stdout and not find_spec("eflomal"):
            pytest.skip("eflomal is not installed")
        printed, whole = finished.stdout.splitlines(), f"{run[-1]}\n{finished.stdout}"
        has_findings = re.search(r"^[1-9]\d* findings? in ", finished.stdout, re.MULTILINE) is not None
        assert (finished.returncode, "cnrc-sts: error:" in finished.stdout) == (has_findings, False), whole
        assert lacking(shown, printed) == [], whole
        assert not shown or "..." in shown or len(shown) == len(printed), whole


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
