import json

import pytest

import cnrc_sts

# The line of each planted error in the example, and a flag that it must raise.
PLANTED = {10: "meaning", 14: "placeholder", 17: "number", 33: "negation"}


@pytest.fixture
def catalogue(examples, tmp_path):
    (tmp_path / "es.po").write_bytes((examples / "locale" / "es.po").read_bytes())
    return tmp_path / "es.po"


def test_check_finds_the_planted_errors_errors_first_and_then_by_risk(cli, catalogue):
    outcome = cli("check", catalogue, "--json")
    result = json.loads(outcome.out)
    assert (outcome.code, result["units"], result["flagged"]) == (1, 9, 4)
    assert {(each["line"], each["flag"]) for each in result["findings"]} == set(PLANTED.items())
    assert [each["severity"] for each in result["findings"]] == ["error", "warning", "warning", "warning"]
    risks = [each["risk"] for each in result["findings"][1:]]
    assert risks == sorted(risks, reverse=True)
    lines = cli("check", catalogue).out.splitlines()
    assert f"{catalogue}:17: Your password must have at least 8…: number: 8 / 6" in lines
    assert lines[0] == f"{catalogue}:14: Welcome back, %(name)s!: placeholder: %(name)s / %(nombre)s (error)"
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


def test_only_errors_fail_a_run_that_asks_for_that(cli, catalogue):
    assert cli("check", catalogue, "--fail-on", "error").code == 1
    outcome = cli("check", catalogue, "--fail-on", "error", "--ignore", "placeholder")
    assert (outcome.code, outcome.out.splitlines()[-1]) == (0, "3 findings in 3 of 9 units")


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_malformed_file_stops_no_other(cli, catalogue, as_folder):
    broken = catalogue.with_name("a.xlf")
    broken.write_text('<xliff version="1.2">\n<file>\n</xliff>')
    inputs = [catalogue.parent] if as_folder else [broken, catalogue]
    outcome = cli("check", *inputs)
    assert outcome.code == 2
    assert outcome.out.endswith("4 findings in 4 of 9 units; 1 file could not be checked\n")
    assert f"cnrc-sts: error: {broken}" in outcome.err
    assert "line 3" in outcome.err
    with pytest.raises(cnrc_sts.InputError, match=r"a\.xlf") as raised:
        cnrc_sts.check_files(cnrc_sts.load(), inputs)
    assert len(raised.value.summary["findings"]) == 4


def test_a_bad_row_ends_only_its_own_file(cli, catalogue):
    table = catalogue.with_name("pairs.csv")
    table.write_text('es,en\nHola.,Hello.\n"Adi"ós,Bye\nSí.,Yes.\n', encoding="utf-8")
    outcome = cli("check", table, catalogue, "--json")
    result = json.loads(outcome.out)
    assert (outcome.code, result["units"], len(result["failures"])) == (2, 10, 1)
    assert result["failures"][0].startswith(f"{table}, line 3: ")


def test_the_report_never_replaces_a_file_of_the_folder(cli, catalogue):
    before = catalogue.read_bytes()
    outcome = cli("check", catalogue.parent, "--report", catalogue)
    assert (outcome.code, "is also an input" in outcome.err, catalogue.read_bytes()) == (2, True, before)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--max-risk", "2"], "must be from 0 to 1"),
        (["--max-risk", "0.5", "--model", "fast"], "fast has no risk"),
        (["--ignore", "numbers"], "no flag named 'numbers'"),
        (["--only", "missing"], "the flag missing needs --complete"),
        (["--glossary", __file__], "test_check.py"),
        (["--accept", __file__], "is not a list of accepted findings"),
    ],
)
def test_a_mistake_exits_with_2(cli, catalogue, options, message):
    outcome = cli("check", catalogue, *options)
    assert (outcome.code, outcome.out, message in outcome.err) == (2, "", True)
