"""The shipped models, end to end."""

import functools
import json
import subprocess
import sys

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts import InputError, ResourceError
from cnrc_sts.assessment.datasets import read_datasets
from cnrc_sts.base.correlation import pearson
from cnrc_sts.networks.encoder import Encoder
from cnrc_sts.networks.word_pieces import WordPieces
from cnrc_sts.scoring.loading import FITTED_MODELS

pytestmark = pytest.mark.filterwarnings("error::cnrc_sts.StsWarning")  # As when a resource has drifted.


@functools.cache
def shipped(name):
    return cnrc_sts.load(name)


def teardown_module():
    shipped.cache_clear()  # The models take gigabytes together.


@pytest.fixture(scope="module")
def news(examples):
    return read_datasets(examples / "STS.input.news.txt")[0]


@pytest.mark.parametrize("name", [name for name in FITTED_MODELS if name != "qa"])
def test_scores_follow_the_gold(name, news):
    assert pearson(shipped(name).predict(news.pairs), news.gold) > 0.8


def test_qa_prefers_a_good_translation_to_a_garbled_one():
    english = "The company has decided to close its oldest factory next spring."
    good = "La empresa ha decidido cerrar su fábrica más antigua la próxima primavera."
    garbled = "El empresa tiene decidido a cerca su oldest fábrica siguiente muelle."
    assert shipped("qa").score(english, good) > shipped("qa").score(english, garbled) + 0.5


@pytest.mark.parametrize("name", FITTED_MODELS)
def test_a_score_depends_on_its_pair_alone(name, news):
    model = shipped(name)
    pairs = [
        *news.pairs[:6],
        ("El gato duerme en la cama.", "Un gato descansa sobre la cama."),
        ("A dog runs.", "The dog is running."),
    ]
    together = model.predict(pairs).tolist()
    assert [model.score(second, first) for first, second in pairs] == together
    assert model.predict(pairs[::-1]).tolist() == together[::-1]


@pytest.mark.parametrize("name", FITTED_MODELS)
def test_odd_texts_score_within_the_scale(name):
    odd = ["???", "🙂", "12345", "\ufffd", "\u0301", "İSTANBUL VE ANKARA", "<s> </s>", "a" * 3000, "日本語"]
    scores = shipped(name).predict(
        [*((text, "Hola, mundo.") for text in odd), *zip(odd, odd, strict=True), ("", "x"), (" \u200b", "")]
    )
    assert ((scores >= 0) & (scores <= 5)).all()
    assert list(scores[-2:]) == [0, 0]


@pytest.mark.parametrize("name", ["balanced", "fast", "best", "emap", "mt1"])
def test_same_language_pairs_and_copies(name):
    spanish = "El banco central subió los tipos de interés."
    copy, close, far = shipped(name).predict(
        [
            (spanish, other)
            for other in (
                spanish,
                "El banco central elevó las tasas de interés.",
                "Mi perro duerme en el jardín.",
            )
        ]
    )
    assert copy > 4.2
    assert min(copy, close) > far + 2
    if name == "fast":  # Its features are at their ceiling for both, and its released scores must stay.
        assert copy == pytest.approx(close)
    else:
        assert copy > close > far + 1 or name == "emap"  # Its released scores are kept too.
    assert copy == 5 or name not in ("balanced", "best")


def test_an_exact_copy_scores_five_in_qa():
    assert shipped("qa").score("The factory will close.", "The factory will close.") == 5


def test_the_end_of_a_long_text_counts(news):
    start = "The committee met on Monday to discuss the budget. " * 15
    spanish = (
        "El comité se reunió el lunes para hablar del presupuesto. " * 15
        + "Los lobos cazan ciervos en el bosque. " * 8
    )
    same, other = (
        shipped("balanced").score(spanish, start + end * 8)
        for end in ("Wolves hunt deer in the forest. ", "Planes land at the airport. ")
    )
    assert same > other + 0.2


def test_capitals_and_missing_accents_change_little():
    score = functools.partial(shipped("balanced").score, "The doctor will arrive tomorrow.")
    assert score("EL MÉDICO LLEGARÁ MAÑANA.") > 4.5
    assert min(score("EL MÉDICO LLEGARÁ MAÑANA."), score("El medico llegara manana.")) > 4


def test_emap_has_the_twelve_features_of_table_1(cli, examples):
    header, *rows = cli("features", examples / "STS.input.news.txt", "--model", "emap").out.splitlines()
    roles = ["action", "agent", "patient", "beneficiary", "others"]
    assert header.split("\t") == [
        "phrase",
        "xmeant",
        *(f"{role}_{way}" for role in roles for way in ("precision", "recall")),
    ]
    values = np.loadtxt(rows)
    assert values.shape == (24, 12)
    assert ((values >= 0) & (values <= 1)).all()


def test_a_second_cell_of_translations_is_a_note():
    pair, model = ("The cat sleeps.", "El gato duerme."), shipped("mt1")
    plain, noted = model.predict(
        [pair] * 2, translations=["The cat sleeps soundly.", "The cat sleeps soundly.\t0.93"]
    )
    assert noted == plain > 3


def test_the_users_translations_replace_the_translators(cli, tmp_path):
    (tmp_path / "pairs.txt").write_text(
        "El gato duerme.\tThe cat sleeps.\nThe cat sleeps.\tEl gato duerme.\n"
    )
    (tmp_path / "english.txt").write_text("The cat sleeps.\nInterest rates rose.\n")
    command = [
        "predict",
        tmp_path / "pairs.txt",
        "--model",
        "mt1",
        "--translations",
        tmp_path / "english.txt",
    ]
    right, wrong = map(float, cli(*command).out.split())
    assert right > wrong + 2
    (tmp_path / "english.txt").write_text("The cat sleeps.\n")
    assert "has 2 rows but" in cli(*command).err
    assert "uses no translation" in cli(*command, "--model", "balanced").err


@pytest.mark.parametrize("pairs", [["ab"], [("a", None)], [("a", "b", "c")], [("a" * 20_001, "b")]])
def test_what_is_not_a_pair_is_refused(pairs):
    with pytest.raises(InputError, match="pair 1"):
        shipped("balanced").predict(pairs)


def test_scoring_imports_no_heavy_library():
    shipped("balanced"), shipped("fast")  # Setting up may.
    program = (
        "import cnrc_sts, json, sys\n"
        "for name in ('balanced', 'fast'): cnrc_sts.load(name).score('Dos gatos.', 'Two cats.')\n"
        "print(json.dumps(list(sys.modules)))"
    )
    modules = json.loads(
        subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    )
    assert not {"torch", "spacy", "transformers", "sklearn", "numba"} & set(modules)


def test_the_quick_tokeniser_gives_the_whole_ones_pieces():
    path = Encoder().folder / "tokenizer.json"
    for text in ["¿Qué pasó en São Paulo, señor Müller?", "Pesa 5 µg … ½ €", "Он сказал hola 日本語 🙂"]:
        pieces = WordPieces(path)  # Anew, since another script drops the Latin copy.
        quick, whole = pieces.encode(text), pieces._whole.encode(text)
        assert (quick.ids, quick.offsets) == (whole.ids, whole.offsets)


@pytest.mark.parametrize(
    "damage", ["[" * 100_000, '{"format_version": ' + "9" * 5000 + "}"], ids=["deep", "huge"]
)
def test_a_hostile_model_file_is_called_damaged(tmp_path, damage):
    (tmp_path / "model.json").write_text(damage)
    with pytest.raises(ResourceError, match="is damaged"):
        cnrc_sts.load(tmp_path)
