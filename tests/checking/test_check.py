import json

import pytest

import cnrc_sts

# The line of each planted error in the example, and a flag that it must raise.
PLANTED = {10: "meaning", 14: "placeholder", 17: "number", 33: "negation"}


@pytest.fixture
def catalogue(examples, tmp_path):
    (tmp_path / "es.po").write_bytes((examples / "locale" / "es.po").read_bytes())
    return tmp_path / "es.po"


def test_check_finds_the_planted_errors_worst_first(cli, catalogue):
    outcome = cli("check", catalogue, "--json")
    result = json.loads(outcome.out)
    assert (outcome.code, result["units"], result["flagged"]) == (1, 9, 4)
    assert {(each["line"], each["flag"]) for each in result["findings"]} == set(PLANTED.items())
    risks = [each["risk"] for each in result["findings"]]
    assert risks == sorted(risks, reverse=True)
    lines = cli("check", catalogue).out.splitlines()
    assert f"{catalogue}:17: Your password must have at least 8…: number: 8 / 6" in lines
    assert lines[-1] == "4 findings in 4 of 9 units"


def test_a_wrong_verb_of_the_same_field_raises_meaning():
    pair = ("Elimine sus cambios antes de salir.", "Save your changes before you leave.")
    assert cnrc_sts.load().check([pair])[0]["flags"] == ["meaning"]


def test_accepted_findings_stay_quiet_until_their_text_changes(cli, catalogue, tmp_path):
    (tmp_path / "accepted.json").write_text(cli("check", catalogue, "--json").out, encoding="utf-8")
    command = ["check", catalogue, "--accept", tmp_path / "accepted.json"]
    assert cli(*command)[:2] == (0, "0 findings in 0 of 9 units; 4 accepted\n")
    catalogue.write_text(catalogue.read_text("utf-8").replace("menos 6", "menos 7"), encoding="utf-8")
    outcome = cli(*command)
    assert (outcome.code, outcome.out.splitlines()[-1]) == (1, "1 finding in 1 of 9 units; 3 accepted")


def test_flags_can_be_ignored_and_the_threshold_moved(catalogue):
    def raised(**options):
        findings = cnrc_sts.check_files(cnrc_sts.load(), catalogue, **options)["findings"]
        return sorted(each["flag"] for each in findings)

    assert raised(ignore=["number", "negation"]) == ["meaning", "placeholder"]
    assert raised(max_risk=1) == ["negation", "number", "placeholder"]
    flagged = cnrc_sts.check_files(cnrc_sts.load(), catalogue, max_risk=0)
    assert flagged["flagged"] == flagged["units"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--max-risk", "2"], "must be from 0 to 1"),
        (["--max-risk", "0.5", "--model", "fast"], "fast has no risk"),
        (["--ignore", "numbers"], "no flag named 'numbers'"),
        (["--accept", __file__], "is not a list of accepted findings"),
    ],
)
def test_a_mistake_exits_with_2(cli, catalogue, options, message):
    outcome = cli("check", catalogue, *options)
    assert (outcome.code, outcome.out, message in outcome.err) == (2, "", True)
