"""What worked with release 0.1.0 still does. Add to these tests; never edit them."""

import json

import numpy as np
import observing
import pytest
from observing import EXAMPLES, NEWS, NEWS_GOLD, SAVED, released, run

import cnrc_sts

RELEASED = json.loads((observing.HERE / "released.json").read_text(encoding="utf-8"))

pytestmark = pytest.mark.filterwarnings("error::cnrc_sts.StsWarning")  # As when a resource has drifted.


def assert_scores_hold(scores, recorded):
    """Kinds of processor round int8 products differently, which may also tip a role label or two."""
    shifts = np.abs(np.subtract(scores, recorded))
    assert np.median(shifts) < 0.03
    assert np.mean(shifts < 0.12) > 0.94


def assert_values_hold(model, recorded):
    values = observing.values_of(model)
    assert list(values["features"]) == list(recorded["features"])
    for name, column in recorded["features"].items():
        assert np.isclose(values["features"][name], column, rtol=0.03, atol=0.03).mean() > 0.9, name
    assert_scores_hold(values["scores"], recorded["scores"])


@pytest.mark.parametrize("name", RELEASED["parameters"])
def test_public_names_keep_their_parameters(name):
    now, then = observing.parameters(*name.split(":")), RELEASED["parameters"][name]
    assert now["positional"][: len(then["positional"])] == then["positional"]
    assert set(now["keywords"]) >= set(then["keywords"])
    assert set(now["required"]) <= set(then["required"])
    assert now["defaults"].items() >= then["defaults"].items()


def test_errors_keep_their_bases():
    assert issubclass(cnrc_sts.InputError, ValueError)
    assert issubclass(cnrc_sts.InputError, cnrc_sts.StsError)
    assert issubclass(cnrc_sts.ResourceError, cnrc_sts.StsError)
    assert issubclass(cnrc_sts.StsWarning, UserWarning)


@pytest.mark.parametrize("command", observing.COMMANDS)
def test_commands_keep_their_flags(command):
    assert set(observing.flags_of(command)) >= set(RELEASED["flags"][command])


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["--version"], 0),
        (["score", "", "Hello."], 0),
        *(
            (["score", "Hola.", "Hello.", "--languages", pair], 0)
            for pair in ("es,en", "en,es", "es,es", "EN, en")
        ),
        (["filter", NEWS, "--min-score", "5"], 0),
        (["filter", NEWS, "--min-score", "6"], 2),
        (["score", "Hola."], 2),
        (["score", "Hola.", "Hello.", "--model", "no-such-model"], 2),
        (["score", "Hola.", "Hello.", "--languages", "nonsense"], 2),
        (["predict", EXAMPLES / "no-such-file.txt"], 2),
        (["evaluate", NEWS_GOLD], 2),
    ],
)
def test_exit_codes(arguments, code):
    assert run(*arguments)[0] == code


@pytest.mark.filterwarnings("ignore::cnrc_sts.StsWarning")
def test_json_keeps_its_keys(tmp_path):
    now = observing.json_keys(tmp_path)
    lost = {name: set(keys) - set(now[name]) for name, keys in RELEASED["json_keys"].items()}
    assert not any(lost.values()), lost


@pytest.mark.parametrize("name", observing.MODELS)
def test_shipped_models_keep_their_features_and_scores(name):
    assert_values_hold(released(name), RELEASED["models"][name])


def test_flags_that_were_raised_still_are():
    results = released("balanced").check(observing.example_pairs())
    kept = [
        flag in now["flags"] for now, then in zip(results, RELEASED["raised"], strict=True) for flag in then
    ]
    assert np.mean(kept) > 0.9


def test_a_saved_model_opens_and_can_be_saved_again(tmp_path):
    model = cnrc_sts.load(SAVED / "model")
    assert_values_hold(model, RELEASED["saved_model"])
    assert model.training == json.loads((SAVED / "model" / "model.json").read_text("utf-8"))["training"]
    model.save(tmp_path / "again")
    pairs = observing.example_pairs()[:8]
    assert cnrc_sts.load(tmp_path / "again").predict(pairs).tolist() == model.predict(pairs).tolist()


def test_a_saved_lexicon_translator_and_space_open():
    results = observing.saved_results()
    assert results["lexicon"] == RELEASED["lexicon"]
    assert results["translator"] == RELEASED["translator"]
    assert results["space"] == pytest.approx(RELEASED["space"], abs=1e-4)


def test_a_saved_lexicon_and_translator_serve_spanish_in_training():
    model = cnrc_sts.train(
        EXAMPLES, features="phrase,mt1_phrase", lexicon=SAVED / "lexicon.npz", translator=SAVED / "translator"
    )
    spanish, english = (
        (EXAMPLES / name).read_text("utf-8").splitlines() for name in ("spanish.txt", "english.txt")
    )
    right, wrong = model.features([(spanish[0], english[0]), (spanish[0], english[3])])
    assert (right > wrong + 0.2).all()


def test_a_saved_labeller_opens():
    pairs = [("Ann saw Bob", "Dogs chased cats" if row % 2 else "Ann saw Bob") for row in range(12)]
    data = cnrc_sts.Dataset("clauses", pairs, [5, 1] * 6)
    model = cnrc_sts.train(data, features="xmeant", roles=SAVED / "labeller", languages="en,en")
    side = model.explain("Dogs saw Bob", "Ann saw Bob", languages="en,en")["sides"][0]
    assert side["frames"] == [{"action": ["saw"], "agent": ["Dogs"], "patient": ["Bob"]}]


def test_a_users_feature_sees_what_the_docs_showed():
    from cnrc_sts.features.analysis import Pair, once
    from cnrc_sts.features.registry import feature

    seen = []

    @once
    def looked_at(pair):
        seen.append(pair)
        return len(pair.source.tokens) - len(pair.target.tokens)

    @feature("of_the_release_test", needs=("encoder", "word_weights", "roles"))
    def token_surplus(pair):
        """How many more tokens the Spanish side has."""
        return float(looked_at(pair) + 0 * looked_at(pair))

    pairs = [("The cat sleeps.", "El gato negro duerme.")]
    assert cnrc_sts.PairFeatures("of_the_release_test").transform(pairs).tolist() == [[1.0]]
    (pair,) = seen
    assert isinstance(pair, Pair)
    assert (pair.source.text, pair.target.text) == pairs[0][::-1]
    assert [(token.text, token.start, token.end) for token in pair.source.tokens[:2]] == [
        ("El", 0, 2),
        ("gato", 3, 7),
    ]
    assert pair.source.weights.tolist()[0] < pair.source.weights.tolist()[1]
    assert (pair.source.weights.shape, pair.source.vectors.shape) == ((4,), (4, 384))
    (frame,) = pair.target.frames
    assert (frame.predicate, [filler[1:] for filler in frame.fillers]) == (2, [(0, 2)])
