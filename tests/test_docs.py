"""The manual's `console` commands and `python` examples run as they are shown."""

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


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "console") or blocks(p, "python")], ids=lambda p: p.name
)
def test_what_a_page_shows_runs(page, tmp_path, examples):
    shutil.copytree(examples, tmp_path / "examples")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    commands = re.findall(r"^\$ ((?:.*\\\n)*.*)", "".join(blocks(page, "console")), re.MULTILINE)
    runs = [["bash", "-c", command] for command in commands] + [
        [sys.executable, "-c", "".join(blocks(page, "python"))]
    ]
    for run in runs:
        finished = subprocess.run(run, cwd=tmp_path, env=environment, capture_output=True, text=True)
        for library in ("eflomal", "gensim"):
            if f"needs {library}" in finished.stderr and not find_spec(library):
                pytest.skip(f"{library} is not installed")
        assert (finished.returncode, "error:" in finished.stderr) == (0, False), (
            f"{run[-1]}\n{finished.stderr}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
