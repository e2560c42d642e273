"""The commands of the pages on research run, with the example sets standing in for the public years."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from cnrc_sts.assessment import named_sets
from cnrc_sts.base.storage import checksum

DOCS = Path(__file__).parents[1] / "docs"
# For each year, the example set that stands in for each of its sets.
YEARS = {
    **{
        name: {"past": "everyday"}
        for name in ("sts2012-en-train", "sts2012-en-test", "sts2013-en-test", "sts2014-en-test")
    },
    "sts2016-es-en-trial": {"trial": "news"},
    "sts2016-es-en-test": {"news": "news", "multisource": "news"},
}


@pytest.fixture
def mirrored(examples, tmp_path, monkeypatch):
    """The stand-ins are fetched into a cache of their own, so that none is left under a public name."""
    known = {}
    for year, sets in YEARS.items():
        folder = tmp_path / "mirror" / year
        folder.mkdir(parents=True)
        for name, example in sets.items():
            for role in ("input", "gs"):
                shutil.copy(examples / f"STS.{role}.{example}.txt", folder / f"STS.{role}.{name}.txt")
        files = {path.name: {"sha256": checksum(path)} for path in folder.iterdir()}
        known[year] = named_sets.KnownSet("es-en", 24 * len(sets), (0, 5), "MIT", year, files)

    def fetched(name, fill):
        if not (folder := tmp_path / name).exists():
            folder.mkdir(parents=True)
            fill(folder)
        return folder

    monkeypatch.setattr(named_sets, "known_sets", lambda: known)
    monkeypatch.setattr(named_sets, "cached_folder", fetched)
    monkeypatch.setenv("CNRC_STS_MIRROR", str(tmp_path / "mirror"))
    shutil.copytree(examples, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def printed_by(page, cli):
    blocks = re.findall(r"(?ms)^```sh\n(.*?)^```", (DOCS / page).read_text(encoding="utf-8"))
    printed = ""
    for command in "".join(blocks).replace("\\\n", "").splitlines():
        outcome = cli(*shlex.split(command)[1:])
        assert outcome.code == 0, (command, outcome.err)
        printed += outcome.out
    return printed


def test_the_way_from_the_data_to_a_table_of_systems_and_table_2(mirrored, cli):
    printed = printed_by("research.md", cli)
    assert re.findall(r"(?m)^\| (\w+) .*\d", printed) == ["cosine", "mine", "yisi"]
    assert "|holm:6" in printed
    assert re.search(r"top feature & +linear & +isotonic", printed)
    assert Path("ablation.pdf").read_bytes().startswith(b"%PDF")


def test_the_papers_tables_and_figure(mirrored, cli):
    printed = printed_by("paper.md", cli)
    assert re.search(r"(?m)^trial( +0\.\d{4}){3}$", printed)
    assert re.findall(r"(?m)^(mt1|mt2|emap) ", printed) == ["mt1", "mt2", "emap"]
    assert Path("figure-1.png").read_bytes().startswith(b"\x89PNG")
