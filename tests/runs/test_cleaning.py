"""What `filter` does beyond scores and flags, and its place in OpusFilter."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cnrc_sts
from cnrc_sts.runs.duplicates import Seen

ROWS = [
    "El gato duerme en el sofá.\tThe cat is asleep on the sofa.",
    "The train leaves at nine from the station.\tEl tren sale a las nueve de la estación.",
    "¡EL GATO duerme en el sofá!\tThe cat is asleep on the sofa",
    "Inicio\tHome",
    "La tienda cierra los domingos.\tOur newsletter comes out every month.",
    "La garantía del coche dura 24 meses.\tThe warranty of the car lasts 12 months.",
    "Mi hermana vive en una casa grande.\tMy sister lives in a big house.",
]
OPTIONS = ["--model", "fast", "--min-score", 2.5, "--reject", "all", "--min-words", 2]


def test_one_command_cleans_a_corpus_and_says_why(cli, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(ROWS) + "\n", encoding="utf-8")
    reasons = tmp_path / "reasons.jsonl"
    outcome = cli("filter", tmp_path / "in.txt", *OPTIONS, "--dedupe", "--orient", "--reasons", reasons)
    assert outcome.out.splitlines() == [ROWS[0], "\t".join(ROWS[1].split("\t")[::-1]), ROWS[6]]
    assert outcome.err.splitlines() == [
        "Expected Spanish and English, as most rows are.",
        "Kept 3 of 7 rows. Rejected: 1 duplicate, 1 short, 1 score, 1 number. Turned 1.",
    ]
    rejected = [json.loads(line) for line in reasons.read_text().splitlines()]
    causes = [(row["line"], row["cause"].split(",")[0]) for row in rejected]
    assert causes == [(3, "duplicate"), (4, "short"), (5, "score"), (6, "number")]


def test_duplicates_are_still_known_after_a_resumed_run(tmp_path, monkeypatch):
    rows = [
        f"Tengo {number % 600} gatos en casa.\tI have {number % 600} cats at home.\n"
        for number in range(1100)
    ]
    (tmp_path / "in.txt").write_text("".join(rows))
    run = cnrc_sts.load("fast"), tmp_path / "in.txt", tmp_path / "out.txt"
    is_new = Seen.is_new

    def stopping(seen, texts):
        if "590" in texts[0]:
            raise KeyboardInterrupt
        return is_new(seen, texts)

    monkeypatch.setattr(Seen, "is_new", stopping)
    with pytest.raises(KeyboardInterrupt):
        cnrc_sts.filter_file(*run, min_score=0, dedupe=True, jobs=1)
    monkeypatch.undo()
    assert cnrc_sts.filter_file(*run, min_score=0, dedupe=True, jobs=1, resume=True) == (600, 500)
    assert (tmp_path / "out.txt").read_text() == "".join(rows[:600])


@given(st.text("abcñ ", min_size=1), st.text("xyz ", min_size=1))
def test_case_punctuation_and_order_make_no_new_pair(first, second):
    seen = Seen()
    assert seen.is_new((first, second))
    assert not seen.is_new((f"{second.upper()}.", f"¿{first}?"))
    assert [seen.is_new((first, f"{second} {number}")) for number in ("1.5", "15", "-15")] == [True] * 3


def test_fast_warns_once_when_flags_cost_the_time(cli, tmp_path):
    (tmp_path / "in.txt").write_text(f"{ROWS[5]}\n" * 120, encoding="utf-8")
    command = ["predict", tmp_path / "in.txt", "--model", "fast", "--format", "jsonl"]
    assert cli(*command).err.count("the flags run an encoder") == 1
    for flags, raised in (("none", []), ("number", ["number"])):
        outcome = cli(*command, "--flags", flags)
        assert (outcome.err, json.loads(outcome.out.splitlines()[0])["flags"]) == ("", raised)


def test_opusfilter_keeps_what_filter_does(cli, tmp_path):
    for name, side in zip(
        ("in.es", "in.en"), zip(*(row.split("\t") for row in ROWS), strict=True), strict=True
    ):
        (tmp_path / name).write_text("\n".join(side) + "\n", encoding="utf-8")
    ours = {"CnrcStsFilter": {"model": "fast", "min_score": 2.5, "reject": ["all"], "min_words": 2}}
    step = {
        "inputs": ["in.es", "in.en"],
        "outputs": ["out.es", "out.en"],
        "filters": [ours | {"module": "cnrc_sts.opusfilter"}],
    }
    (tmp_path / "steps.yaml").write_text(json.dumps({"steps": [{"type": "filter", "parameters": step}]}))
    program = f"{sys.prefix}/bin/opusfilter"
    subprocess.run([sys.executable, program, "steps.yaml"], cwd=tmp_path, check=True, capture_output=True)
    kept = cli("filter", tmp_path / "in.es", tmp_path / "in.en", *OPTIONS).out.splitlines()
    assert len(kept) == 4
    assert (tmp_path / "out.es").read_text("utf-8").splitlines() == [row.split("\t")[0] for row in kept]
