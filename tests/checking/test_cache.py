"""A second run scores only what has changed, and a run of form alone loads no encoder."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import cnrc_sts
from cnrc_sts.checking import cache, scorer
from cnrc_sts.features import registry
from cnrc_sts.features.flags.finding import Finding
from cnrc_sts.languages.expectation import Expectation
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.scoring.result import Result
from cnrc_sts.text.message import Facts, Message

PAIRS = [("Open the window", "Cerrar la ventana"), ("Hello {name}", "Hola {nombre}"), ("Sign in", "Entrar")]


@pytest.fixture(scope="module")
def model():
    return cnrc_sts.load()


@pytest.fixture
def store(project, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: project / ".cache")
    return project / ".cache" / "results" / "results.sqlite"


@pytest.fixture
def scored(store, monkeypatch):
    """The pairs that are given a score, as that happens."""
    pairs, results = [], cnrc_sts.Model.results

    def noted(self, texts, expectation, translations, flags, with_scores):
        pairs.extend(texts if with_scores else ())
        return results(self, texts, expectation, translations, flags, with_scores)

    monkeypatch.setattr(cnrc_sts.Model, "results", noted)
    return pairs


def test_only_changed_units_are_scored_and_the_result_is_the_same(model, write_po, scored):
    first = cnrc_sts.check_files(model, write_po("es", [*PAIRS, PAIRS[0]]))
    assert scored == PAIRS
    assert cnrc_sts.check_files(model, write_po("es", [*PAIRS, PAIRS[0]])) == first
    cnrc_sts.check_files(model, write_po("es", [("Sign out", "Salir"), *PAIRS]), ignore=["number"])
    assert scored == [*PAIRS, ("Sign out", "Salir")]


def test_nothing_is_served_across_languages_models_or_code(model, write_po, scored, monkeypatch):
    path = write_po("es", PAIRS[:1])
    cnrc_sts.check_files(model, path)
    cnrc_sts.check_files(model, write_po("gl", PAIRS[:1]))
    cnrc_sts.check_files(model, path, max_risk=0.99)
    fit = model.fits[0]
    refitted = replace(model, fits=[fit._replace(layer=replace(fit.layer, baseline=1.0)), *model.fits[1:]])
    cnrc_sts.check_files(refitted, path)
    cnrc_sts.check_files(model, path, cache=False)
    monkeypatch.setattr(cache, "code_checksum", lambda: "other")
    cnrc_sts.check_files(model, path)
    assert len(scored) == 6


def test_a_text_with_other_facts_is_another_query(model, scored):
    plain, expectation = PAIRS[2], Expectation.of("en,es")
    with_facts = Message(plain[0]), Message(plain[1], Facts(is_translation=True))
    queries = [scorer.Query(texts, expectation) for texts in (plain, with_facts, plain)]
    scorer.Scorer(model, 1, uses_cache=True).results(queries, ["meaning"])
    assert len(scored) == 2


def test_a_users_feature_is_never_served(model, write_po, scored, monkeypatch):
    own = registry.all_features()["cosine"]._replace(module="a_plugin")
    monkeypatch.setitem(registry.all_features(), "cosine", own)
    for _ in range(2):
        cnrc_sts.check_files(model, write_po("es", PAIRS[:1]))
    assert len(scored) == 2


def test_the_cache_holds_no_text(model, write_po, store):
    cnrc_sts.check_files(model, write_po("es", PAIRS))
    cache.ResultCache().put({b"key": Result(1.0, None, [Finding("plural", (), (), "error", "a secret")])})
    content = store.read_bytes()
    assert [word for word in (b"window", b"ventana", b"nombre", b"secret") if word in content] == []


def test_the_results_used_longest_ago_go_first(store, monkeypatch):
    monkeypatch.setattr(cache, "MOST_RESULTS", 2)
    results = cache.ResultCache()
    results.put({b"a": Result(1.0)})
    results.put({b"b": Result(2.0)})
    results.get([b"a"])
    results.put({b"c": Result(3.0)})
    assert list(results.get([b"a", b"b", b"c"])) == [b"a", b"c"]


def test_a_damaged_cache_is_started_again(model, write_po, store, scored):
    store.parent.mkdir(parents=True)
    store.write_bytes(b"no database" * 100)
    first = cnrc_sts.check_files(model, write_po("es", PAIRS))
    with closing(sqlite3.connect(store)) as database, database:
        database.execute("UPDATE results SET result = '[1' WHERE rowid = 1")
    assert cnrc_sts.check_files(model, write_po("es", PAIRS)) == first
    assert len(scored) == len(PAIRS) + 1


def test_a_cache_that_cannot_be_written_is_one_warning(model, write_po, store):
    store.parents[1].write_text("A file is in the way.")
    with pytest.warns(cnrc_sts.StsWarning, match="results are not kept") as warned:
        assert cnrc_sts.check_files(model, write_po("es", PAIRS))["flagged"] == 2
    assert len(warned) == 1


@pytest.mark.parametrize(
    "options", [["--only", "placeholder,plural"], ["--ignore", "meaning,negation,name,roles,omission"]]
)
def test_form_alone_loads_no_encoder(found, write_po, store, monkeypatch, options):
    monkeypatch.setattr(Encoder, "__init__", lambda *_, **__: pytest.fail("an encoder was loaded"))
    (finding,) = found(write_po("es", PAIRS), *options, "--report", "review.html")
    assert (finding["flag"], finding["score"], "risk" in finding) == ("placeholder", None, False)


def test_a_second_run_loads_no_encoder(found, write_po, store, monkeypatch):
    first = found(write_po("es", PAIRS))
    monkeypatch.setattr(Encoder, "__init__", lambda *_, **__: pytest.fail("an encoder was loaded"))
    assert found(write_po("es", PAIRS)) == first


def test_a_note_is_written_again_though_the_cache_lacks_it(model, project, store, scored):
    messages = {"en": "one {# file} other {# files}", "pl": "one {# plik} other {# pliku}"}
    for language, forms in messages.items():
        (project / f"app_{language}.arb").write_text(f'{{"files": "{{count, plural, {forms}}}"}}')
    first, count = cnrc_sts.check_files(model, project), len(scored)
    (note,) = [each["note"] for each in first["findings"] if each["flag"] == "plural"]
    assert ("few" in note, b"few" in store.read_bytes()) == (True, False)
    assert (cnrc_sts.check_files(model, project), len(scored)) == (first, count)


@pytest.mark.parametrize(
    "options", [["--ignore", "meaning", "--model", "fast"], ["--ignore", "meaning,negation,roles,omission"]]
)
def test_rules_that_are_quiet_on_a_language_load_no_encoder(found, write_po, store, monkeypatch, options):
    monkeypatch.setattr(Encoder, "__init__", lambda *_, **__: pytest.fail("an encoder was loaded"))
    (finding,) = found(write_po("de", [("Hello {name}", "Hallo {Name}")]), *options)
    assert (finding["flag"], finding["score"]) == ("placeholder", None)
