"""`predict`, `filter` and `threshold` on files."""

import csv
import gzip
import json
import re

import pytest
from openpyxl import load_workbook

GOOD = "El tren llega mañana a Málaga.\tThe train arrives in Málaga tomorrow."
BAD = "La niña dibuja un caballo.\tThe committee approved the budget."
COPY = "Guarde el recibo de la compra.\tGuarde el recibo de la compra."
NUMBER = "Tengo tres gatos.\tI have five cats."


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(*lines, name="in.txt", end="\n"):
        (tmp_path / name).write_bytes("".join(line + end for line in lines).encode())
        return name

    return write


def test_a_submission_has_four_decimals_and_a_line_for_each_line(cli, write):
    outcome = cli("predict", write(GOOD, "", "\tNothing on the left.", BAD))
    assert re.fullmatch(r"4\.\d{4}\n0\.0000\n0\.0000\n0\.\d{4}\n", outcome.out)
    assert re.findall(r"line (\d)", outcome.err) == ["2", "3"]
    assert cli("score", *GOOD.split("\t")).out == outcome.out[:7]


def test_an_empty_file_gives_empty_output(cli, write, tmp_path):
    assert cli("predict", write(), "-o", "out.txt") == (0, "", "")
    assert (tmp_path / "out.txt").read_text() == ""


def test_a_bad_row_stops_the_run_and_spares_the_old_output(cli, write, tmp_path):
    write("earlier", name="out.txt")
    outcome = cli("predict", write(GOOD, "no tab"), "-o", "out.txt")
    assert (outcome.code, "line 2" in outcome.err) == (2, True)
    assert (tmp_path / "out.txt").read_text() == "earlier\n"
    assert {path.name for path in tmp_path.iterdir()} == {"in.txt", "out.txt"}


def test_a_skipped_row_shifts_no_other(cli, write, tmp_path):
    (tmp_path / "in.txt").write_bytes(
        f"{GOOD}\nno tab\n".encode() + b"ma\xf1ana\tday\n" + f"{NUMBER}\n".encode()
    )
    outcome = cli("predict", "in.txt", "--on-error", "skip", "--format", "jsonl")
    good, *skipped, number = map(json.loads, outcome.out.splitlines())
    assert (good["flags"], skipped) == ([], [{"score": None, "flags": []}] * 2)
    assert (number["flags"], number["words"]) == (["number"], {"number": [["tres"], ["five"]]})
    assert (
        cli(
            "filter",
            "in.txt",
            "--on-error",
            "skip",
            "--min-score",
            4,
            "--reject",
            "number",
            "--rejected",
            "no.txt",
        ).out
        == f"{GOOD}\n"
    )
    assert b"ma\xf1ana\tday\n" in (tmp_path / "no.txt").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "in.txt", "-o", "./in.txt"], "also an input"),
        (["predict", "in.txt", "-o", "nowhere/out.txt"], "does not exist"),
        (["predict", "absent.txt"], "cannot read absent.txt"),
        (["predict", "in.txt", "--model", "slow"], "shipped ones are"),
        (["predict", "in.txt", "--resume"], "needs an output file"),
        (["predict", "in.txt", "--languages", "french"], "two ISO 639-1 codes"),
        (["filter", "in.txt", "--min-score", 3, "--reject", "typo"], "no flag named"),
        (["filter", "in.txt", "--min-score", 3, "-o", "a", "--rejected", "a"], "same name"),
        (["filter", "in.txt", "--min-score", 30], "from 0 to 5"),
    ],
)
def test_a_mistake_exits_2_with_its_cause(cli, write, arguments, message):
    write(GOOD)
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert message in outcome.err


def test_filter_splits_rows_unchanged(cli, write, tmp_path):
    name = write("\ufeffes\ten\tnote", f"{GOOD}\t=1 ", BAD, COPY, end="\r\n")
    assert cli("filter", name, "--min-score", 3, "-o", "yes.tsv.gz", "--rejected", "no.tsv").code == 0
    assert (
        gzip.decompress((tmp_path / "yes.tsv.gz").read_bytes()).decode()
        == f"\ufeffes\ten\tnote\r\n{GOOD}\t=1 \r\n"
    )
    assert (tmp_path / "no.tsv").read_bytes().decode() == f"\ufeffes\ten\tnote\r\n{BAD}\r\n{COPY}\r\n"
    assert cli("filter", write(BAD, COPY), "--min-score", 3, "--keep", "untranslated").out == f"{COPY}\n"


def test_parallel_files_are_filtered_to_one_output_or_two(cli, write, tmp_path):
    sides = [
        write(*texts, name=name)
        for name, texts in zip("ab", zip(BAD.split("\t"), GOOD.split("\t"), strict=True), strict=True)
    ]
    assert cli("filter", *sides, "--min-score", 3).out == f"{GOOD}\n"
    cli("filter", *sides, "--min-score", 3, "-o", "c", "-o", "d")
    assert [(tmp_path / name).read_text().strip() for name in "cd"] == GOOD.split("\t")


def test_tables_keep_their_columns_and_formulas_stay_text(cli, write, tmp_path):
    name = write("id,es,en,score", '-3,"=HYPERLINK(""x"")",@SUM(A1)\x01,2')
    cli("predict", name, "-o", "out.csv")
    cli("predict", name, "--format", "table", "-o", "out.xlsx")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, row = csv.reader(file)
    assert header == ["id", "es", "en", "input_score", "score", "flags"]
    assert row[:4] == ["-3", '\'=HYPERLINK("x")', "'@SUM(A1)\x01", "2"]
    cells = load_workbook(tmp_path / "out.xlsx").active[2]
    assert (cells[1].value, cells[1].data_type, cells[4].value) == ('=HYPERLINK("x")', "s", float(row[4]))


def test_the_suggested_threshold_is_what_filter_then_does(cli, write):
    name = write(f"{GOOD}\tyes", f"{BAD}\tNo", "Gracias.\tThank you.\tsí", "Hace frío.\tI like jazz.\tno")
    result = json.loads(cli("threshold", name, "--json").out)
    assert (result["precision"], result["recall"]) == (1, 1)
    assert len(cli("filter", name, "--min-score", result["min_score"]).out.splitlines()) == 2
