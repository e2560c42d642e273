"""Every way of asking gives a pair the same flags."""

import csv
import json

import pytest

import cnrc_sts
from cnrc_sts.scoring.loading import SHIPPED_MODELS

PAIRS = [
    ("El gato duerme en el sofá.", "The cat is asleep on the sofa."),
    ("Los precios subieron mucho.", "Dogs bark at night."),
    ("No me gusta el café.", "I like coffee."),
    ("Compró tres libros.", "The 8 trains left early."),
    ("", "Nothing was said."),
]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "pairs.txt").write_text("".join(f"{first}\t{second}\n" for first, second in PAIRS), "utf-8")
    return tmp_path / "pairs.txt"


def rejected_for(model, table, **options):
    reasons = table.with_name("reasons.tsv")
    cnrc_sts.filter_file(model, table, table.with_name("kept.txt"), min_score=0, reasons=reasons, **options)
    with reasons.open(encoding="utf-8") as file:
        causes = {int(row["line"]): row["cause"].split(",") for row in csv.DictReader(file, delimiter="\t")}
    return [set(causes.get(line, ())) for line in range(1, len(PAIRS) + 1)]


@pytest.mark.filterwarnings("ignore:.*a side is empty")
@pytest.mark.parametrize("name", SHIPPED_MODELS)
def test_check_filter_predict_and_explain_agree(name, table):
    model = cnrc_sts.load(name)
    flags = [set(each["flags"]) for each in model.check(PAIRS)]
    assert (flags[0], flags[1], flags[4]) == (set(), {"meaning"}, {"empty"})
    assert [{flag["name"] for flag in model.explain(*pair)["flags"]} for pair in PAIRS] == flags
    findings = cnrc_sts.check_files(model, table)["findings"]
    assert [{each["flag"] for each in findings if each["line"] == line} for line in range(1, 6)] == flags
    assert rejected_for(model, table, reject=["all"]) == flags
    assert rejected_for(model, table, reject=["meaning"]) == [each & {"meaning", "empty"} for each in flags]
    cnrc_sts.predict_file(model, table, table.with_name("out.jsonl"))
    with table.with_name("out.jsonl").open(encoding="utf-8") as lines:
        assert [set(json.loads(line)["flags"]) for line in lines] == flags


def test_a_header_states_the_languages_for_every_command(tmp_path):
    table = tmp_path / "named.tsv"
    table.write_text(
        "spanish\tenglish\nThe children are playing in the garden.\tThe kids play outside in the yard.\n",
        "utf-8",
    )
    model = cnrc_sts.load("balanced")
    assert "language" in {each["flag"] for each in cnrc_sts.check_files(model, table)["findings"]}
    assert cnrc_sts.filter_file(model, table, tmp_path / "kept.tsv", min_score=0).causes == {"language": 1}
