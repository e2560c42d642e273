"""What release 0.2.0 saved still opens and gives the same, and its names still work."""

import json

import numpy as np
import observing
import pytest
from observing import EXAMPLES, HERE, run
from test_release import assert_scores_hold

import cnrc_sts
from cnrc_sts.features.roles.labeller import RoleLabeller

RELEASED = json.loads((HERE / "released-0.2.json").read_text(encoding="utf-8"))
SAVED = HERE / "saved-0.2"

pytestmark = pytest.mark.filterwarnings("error::cnrc_sts.StsWarning")  # As when a resource has drifted.


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_public_names_keep_their_parameters(name):
    now, then = observing.parameters(*name.split(":")), RELEASED["parameters"][name]
    assert now["positional"][: len(then["positional"])] == then["positional"]
    assert set(now["keywords"]) >= set(then["keywords"])
    assert set(now["required"]) <= set(then["required"])
    assert now["defaults"].items() >= then["defaults"].items()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_commands_keep_their_flags(command):
    assert set(observing.flags_of(command)) >= set(RELEASED["flags"][command])


@pytest.mark.parametrize("name", RELEASED["results"])
def test_a_saved_model_keeps_its_scores_risks_and_flags(name):
    recorded, results = (
        RELEASED["results"][name],
        cnrc_sts.load(SAVED / name).check(observing.example_pairs()[::3]),
    )
    assert_scores_hold([each["score"] for each in results], recorded["scores"])
    risks = [each["risk"] for each in results if "risk" in each]
    assert risks == pytest.approx(recorded["risks"], abs=0.1)
    flags = zip(results, recorded["flags"], strict=True)
    assert np.mean([flag in now["flags"] for now, then in flags for flag in then.split(",") if flag]) > 0.8


@pytest.mark.parametrize("name", RELEASED["results"])
def test_a_saved_model_is_saved_again_whole(name, tmp_path):
    cnrc_sts.load(SAVED / name).save(tmp_path / "again")
    then, now = (
        json.loads((each / "model.json").read_bytes()) for each in (SAVED / name, tmp_path / "again")
    )
    if name == "comparer":  # It is its own encoder, wherever it was made.
        then["resources"]["encoder"]["name"] = str(SAVED / name)
    assert {key: now[key] for key in then} == then | {"written_by": cnrc_sts.__version__}


def test_accepted_findings_stay_quiet():
    code, printed = run("check", EXAMPLES / "locale" / "es.po", "--accept", SAVED / "accepted.json")
    assert (code, printed) == (0, "0 findings in 0 of 9 units; 4 accepted\n")


def test_a_finding_accepted_on_a_whole_icu_message_stays_quiet_on_its_branches(tmp_path):
    texts = [
        f"{{n, plural, one {{# {noun} {days}}} other {{# {noun}s {days}}}}}"
        for noun, days in [("file", "in 7 days"), ("archivo", "en 9 días")]
    ]
    for name, text in zip(("en.json", "es.json"), texts, strict=True):
        (tmp_path / name).write_text(json.dumps({"due": text}), encoding="utf-8")
    command = ["check", tmp_path / "es.json", "--only", "number"]
    assert run(*command)[0] == 1
    (tmp_path / "accepted").write_text(json.dumps({"findings": [{"flag": "number", "texts": texts}]}))
    assert run(*command, "--accept", tmp_path / "accepted") == (0, "0 findings in 0 of 2 units; 2 accepted\n")


def test_a_saved_model_keeps_the_rounding_that_it_was_fitted_with():
    saved, shipped = (cnrc_sts.load(each).resources for each in (SAVED / "trained-best", "best"))
    for kind in ("encoder", "cross_encoder", "vectors"):
        assert "rounding" not in saved.identity(kind)
        assert shipped.identity(kind)["rounding"] == "paired"


def test_a_saved_model_keeps_the_comparer_that_it_was_fitted_with(tmp_path):
    cnrc_sts.load("balanced").save(tmp_path / "new")
    old, new = (cnrc_sts.load(each).resources for each in (SAVED / "trained-balanced", tmp_path / "new"))
    assert (old.comparer_name, new.comparer_name) == ("first-comparer", "comparer")
    for kind in ("encoder", "comparer"):
        assert old.identity(kind)["checksum"] == old.recorded[kind]["checksum"]
        assert new.identity(kind)["checksum"] == new.recorded[kind]["checksum"]
        assert old.identity(kind)["checksum"] != new.identity(kind)["checksum"]


def test_a_labeller_keeps_the_comparer_that_it_was_trained_on(tmp_path):
    labeller, path = RoleLabeller.load(), tmp_path / "own" / "labeller.json"
    labeller.encoder_name = "comparer"
    labeller.save(path.parent)
    assert RoleLabeller.load(path.parent).encoder_name == "comparer"
    content = json.loads(path.read_bytes())
    del content["comparer"]  # Release 0.2.0 recorded only the name.
    path.write_text(json.dumps(content))
    assert RoleLabeller.load(path.parent).encoder_name == "first-comparer"
