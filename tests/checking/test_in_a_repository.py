"""Settings, annotations and the hook."""

import json
import re
from pathlib import Path

import pytest

BROKEN = [("Hello {name}", "Hola {nombre}")]
FORM = ["--only", "placeholder"]


@pytest.mark.parametrize(("name", "header"), [("cnrc-sts.toml", ""), ("pyproject.toml", "[tool.cnrc-sts]\n")])
def test_settings_are_read_and_the_command_line_wins(cli, write_po, project, name, header):
    write_po("es", [*BROKEN, ("Bye", "")], "locale/es.po")
    write_po("es", BROKEN, "other/es.po")
    settings = 'paths = ["locale"]\nformat = "github"\nonly = ["placeholder", "missing"]\ncomplete = true\n'
    (project / name).write_text(f'{header}{settings}fail-on = "error"\nmodel = "fast"\n')
    assert re.findall(r"::error file=(.*?),", cli("check").out) == ["locale/es.po"] * 2
    findings = json.loads(cli("check", "other", "--json", "--no-complete", *FORM).out)["findings"]
    assert [Path(each["file"]).parts for each in findings] == [("other", "es.po")]
    assert "fast has no risk" in cli("check", "--max-risk", "0.5").err
    assert cli("check", "--max-risk", "0.5", "--model", "balanced").code == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("ignor = []", "no setting named 'ignor': did you mean ignore?"),
        ('fail-on = "never"', "fail-on must be one of error, warning"),
        ('max-risk = "high"', "max-risk must be a number"),
        ("paths = [1]", "paths must be a list of strings"),
        ("jobs = true", "jobs must be a whole number"),
        ('plugin = ["a.py"]', "only the command line can name one"),
        ("paths = ", "is not valid TOML"),
    ],
)
def test_bad_settings_are_refused(cli, project, settings, message):
    (project / "cnrc-sts.toml").write_text(settings + "\n")
    outcome = cli("check")
    assert (outcome.code, outcome.out) == (2, "")
    assert "cnrc-sts.toml" in outcome.err
    assert message in outcome.err


def test_annotations_start_at_the_repository_and_keep_text_as_text(cli, write_po, project, monkeypatch):
    (project / ".git").mkdir()
    write_po("es", [("100%0A, {name}\n::error::x", "Hola")], "app/a,b.po")
    (project / "app" / "c.xlf").write_text("<xliff>\n</file>")
    monkeypatch.chdir(project / "app")
    outcome = cli("check", "--format", "github", *FORM)
    failure, finding, totals = outcome.out.splitlines()
    assert failure.startswith("::error file=app/c.xlf,line=2,title=cnrc-sts%3A not checked::")
    assert re.match(
        r"::error file=app/a%2Cb\.po,line=\d+,title=placeholder%3A [^:,]*::A placeholder", finding
    )
    assert finding.endswith("%0A100%250A, {name} ::error::x%0AHola")
    assert (outcome.code, totals) == (2, "1 finding in 1 of 1 units; 1 file could not be checked")


def test_sarif_has_a_rule_a_level_and_a_line_for_each_finding(cli, found, write_po):
    path = write_po("es", [("Hello {0} [here](1)", "Hola [aquí](1)")], "my app/es.po")
    log = json.loads(cli("check", path, "--format", "sarif", *FORM).out)
    (run,) = log["runs"]
    (result,) = run["results"]
    assert (log["version"], run["invocations"][0]["executionSuccessful"]) == ("2.1.0", True)
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "placeholder"
    assert result["level"] == "error"
    assert r"Hello {{0}} \[here\](1)" in result["message"]["text"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/es.po"},
        "region": {"startLine": found(path, *FORM)[0]["line"]},
    }


def test_the_hook_runs_when_a_catalogue_or_the_settings_change():
    hooks = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text(encoding="utf-8")
    files = re.compile(re.search(r"files: '(.*)'", hooks)[1])
    changed = ["po/de.po", "res/values-de/strings.xml", "de.lproj/a.stringsdict", "cnrc-sts.toml", "main.py"]
    assert [bool(files.search(path)) for path in changed] == [True, True, True, True, False]


def test_two_parallel_files_are_annotated_and_accepted_in_the_second(cli, project):
    inputs = project / "en.txt", project / "es.txt"
    for path, text in zip(inputs, BROKEN[0], strict=True):
        path.write_text(f"{text}\n")
    assert " file=es.txt,line=1," in cli("check", *inputs, "--format", "github", *FORM).out
    entry = {"file": "es.txt", "key": "", "flag": "placeholder", "texts": BROKEN[0], "here_only": True}
    (project / "accepted.json").write_text(json.dumps({"findings": [entry]}))
    assert cli("check", *inputs, "--accept", "accepted.json", *FORM).out.endswith("; 1 accepted\n")


def test_excluded_files_are_not_read(cli, found, write_po, project):
    for name in ("app/es.po", "vendor/es.po", "app/old_es.po"):
        write_po("es", BROKEN, name)
    assert [
        Path(each["file"]).parts for each in found(*FORM, "--exclude", "/vendor", "--exclude", "old_*")
    ] == [("app", "es.po")]
    (project / "cnrc-sts.toml").write_text('exclude = ["app/"]\n')
    assert [Path(each["file"]).parts for each in found(*FORM)] == [("vendor", "es.po")]
    assert "--exclude: '!' is no pattern" in cli("check", "--exclude", "!").err
