"""The shipped models on languages that they were not fitted on."""

import functools
import itertools
import json

import numpy as np
import pytest

import cnrc_sts
from cnrc_sts import InputError, StsWarning
from cnrc_sts.translation.lexicon import Lexicon

ENGLISH = "The children are playing football in the park."
UNRELATED = "The central bank raised interest rates again."
TRANSLATIONS = {
    "fr": "Les enfants jouent au football dans le parc.",
    "tr": "Çocuklar parkta futbol oynuyor.",
    "zh": "孩子们正在公园里踢足球。",
    "th": "เด็กๆ กำลังเล่นฟุตบอลในสวนสาธารณะ",
    "hi": "बच्चे पार्क में फुटबॉल खेल रहे हैं।",
    "ar": "الأطفال يلعبون كرة القدم في الحديقة.",
}

SUBJECTS = {
    "le chien": "the dog",
    "la femme": "the woman",
    "un oiseau": "a bird",
    "notre voisin": "our neighbour",
}
VERBS = {"mange": "eats", "regarde": "watches", "cherche": "seeks", "achète": "buys"}
OBJECTS = {
    "du pain": "some bread",
    "une pomme": "an apple",
    "leur fromage": "their cheese",
    "cette clé": "this key",
}

shipped = functools.cache(cnrc_sts.load)


def teardown_module():
    shipped.cache_clear()  # The models take gigabytes together.


@pytest.fixture(scope="module")
def french(tmp_path_factory, aligner):
    """A folder with a French corpus, and the lexicon and the translator that the commands make of it."""
    folder = tmp_path_factory.mktemp("french")
    parts = [table.items() for table in (SUBJECTS, VERBS, OBJECTS)]
    rows = [
        *itertools.product(*parts),
        *itertools.product(*parts[:2]),
        *([each] for part in parts for each in part),
    ]
    lines = ["\t".join(map(" ".join, zip(*row, strict=True))) + "\n" for row in rows]
    phrases = (phrase for table in (SUBJECTS, OBJECTS) for phrase in table.items())
    lines += [
        f"{own}\t{english}\n"
        for phrase in phrases
        for own, english in zip(*map(str.split, phrase), strict=True)
    ]
    (folder / "corpus.tsv").write_text("".join(lines * 3), encoding="utf-8")
    for command in (["lexicon"], ["translator", "--language", "fr"]):
        assert (
            cnrc_sts.cli.main(["build", *command, f"{folder}/corpus.tsv", "-o", f"{folder}/{command[0]}"])
            == 0
        )
    return folder


@pytest.mark.parametrize("name", ["balanced", "best"])
@pytest.mark.parametrize("language", TRANSLATIONS)
def test_any_pair_is_scored_explained_and_flagged(name, language):
    model, text, languages = shipped(name), TRANSLATIONS[language], f"{language},en"
    right, wrong = model.check([(text, ENGLISH), (text, UNRELATED)], languages=languages)
    assert (right["score"] > 3.8, right["flags"], wrong["score"] < 1) == (True, [], True)
    explanation = model.explain(text, ENGLISH, languages=languages)
    assert [side["language"] for side in explanation["sides"]] == [language, "en"]
    assert explanation["score"] == round(right["score"], 4)
    assert len(explanation["aligned"]) >= 3
    assert (
        model.score(ENGLISH, text, languages=f"en+{language}") == model.score(text, ENGLISH) == right["score"]
    )


def test_a_pairs_score_does_not_depend_on_the_languages_of_its_neighbours():
    model = shipped("balanced")
    pairs = [
        (TRANSLATIONS["zh"], ENGLISH),
        ("Los niños juegan.", ENGLISH),
        (TRANSLATIONS["fr"], TRANSLATIONS["hi"]),
    ]
    assert model.predict(pairs).tolist() == [model.score(*pair) for pair in pairs]


@pytest.mark.parametrize(
    ("name", "lacking"),
    [
        ("balanced", ["linked_words", "salient_words"]),
        ("untuned", ["linked_words", "negation_mismatch", "role_mismatch"]),
    ],
)
def test_a_feature_that_a_language_lacks_is_nan_and_never_zero(name, lacking, examples):
    model = cnrc_sts.train(examples, preset=name) if name == "untuned" else shipped(name)
    (row,) = model.features([(TRANSLATIONS["fr"], ENGLISH)], languages="fr,en")
    values = dict(zip(model.feature_names, row, strict=True))
    assert np.isnan([values[feature] for feature in lacking]).all()
    assert values["cosine"] > 0.8


@pytest.mark.parametrize(
    ("name", "kind"), [("fast", "lexicon"), ("emap", "lexicon"), ("mt1", "translator"), ("mt2", "translator")]
)
def test_a_model_that_lacks_a_language_names_the_command(cli, name, kind):
    outcome = cli("score", TRANSLATIONS["tr"], ENGLISH, "--model", name, "--languages", "tr,en")
    assert (outcome.code, outcome.out) == (2, "")
    assert f"`cnrc-sts build {kind} --language tr` and name it with --{kind}" in outcome.err


@pytest.mark.parametrize(
    ("name", "kind"), [("fast", "lexicon"), ("emap", "lexicon"), ("mt1", "translator"), ("mt2", "translator")]
)
def test_with_the_users_french_resource_it_scores_french(cli, french, name, kind):
    def score(english, *options):
        outcome = cli(
            "score", "la femme achète du pain", english, "--model", name, f"--{kind}", french / kind, *options
        )
        assert (outcome.code, outcome.err) == (0, "")
        return float(outcome.out)

    assert (
        score("the woman buys some bread") == score("the woman buys some bread", "--languages", "fr,en") > 4
    )
    assert score("a bird watches this key") < 2
    assert (
        "for Spanish"
        in cli("score", "a", "b", "--model", name, f"--{kind}", french / kind, "--languages", "es,en").err
    )


def test_lexicons_and_models_record_their_languages(french, tmp_path):
    assert (Lexicon.load(french / "lexicon").language, Lexicon.load().language) == ("fr", "es")
    pairs = [line.split("\t") for line in (french / "corpus.tsv").read_text("utf-8").splitlines()[:64]]
    crossed = [(first, pairs[row - 21][1]) for row, (first, _) in enumerate(pairs)]
    data = cnrc_sts.Dataset("french", pairs + crossed, [5] * 64 + [1] * 64)
    cnrc_sts.train(data, preset="fast", lexicon=french / "lexicon").save(tmp_path / "model")
    model = cnrc_sts.load(tmp_path / "model")
    assert model.languages == ("fr", "en")
    assert "negation_mismatch" not in model.feature_names
    assert model.score("the dog eats an apple", "le chien mange une pomme") > 4


def test_a_model_that_reads_turkish_as_spanish_says_so():
    with pytest.warns(StsWarning, match=r"Turkish and English: if so, say `languages='tr\+en'`"):
        shipped("fast").score(TRANSLATIONS["tr"], ENGLISH)
    with pytest.raises(InputError, match="cannot compare Turkish and French"):
        shipped("fast").score("a", "b", languages="tr,fr")


@pytest.mark.parametrize("name", ["balanced", "fast"])
def test_a_spanish_run_rejects_french_rows_and_warns_once_if_most_are(cli, tmp_path, name):
    spanish, french = (
        f"Los niños juegan al fútbol en el parque.\t{ENGLISH}\n",
        f"{TRANSLATIONS['fr']}\t{ENGLISH}\n",
    )
    command = "filter", tmp_path / "rows.txt", "--min-score", "0", "--model", name
    (tmp_path / "rows.txt").write_text(spanish * 2 + french, encoding="utf-8")
    told = "Expected Spanish and English, as most rows are.\nKept 2 of 3 rows. Rejected: 1 language.\n"
    assert cli(*command) == (0, spanish * 2, told)
    (tmp_path / "rows.txt").write_text(spanish + french * 2, encoding="utf-8")
    warning = (
        "cnrc-sts: warning: 2 of 3 pairs seem to be in French and English: if so, say --languages fr+en\n"
    )
    count = "Kept 1 of 3 rows. Rejected: 2 language.\n"
    assert cli(*command, "--languages", "es+en") == (0, spanish, warning + count)


@pytest.mark.parametrize(
    ("header", "options"),
    [
        ("id,en,fr", []),
        ("No,English,Français", []),
        ("n,text_en,fr-CA", []),
        ("es,en,fr", ["--languages", "fr,en"]),
    ],
)
def test_columns_declare_their_languages(cli, tmp_path, header, options):
    (tmp_path / "rows.csv").write_text(f"{header}\n1,{ENGLISH},{TRANSLATIONS['fr']}\n", encoding="utf-8")
    outcome = cli("predict", tmp_path / "rows.csv", "--format", "jsonl", *options)
    (result,) = shipped("balanced").check([(TRANSLATIONS["fr"], ENGLISH)], languages="fr,en")
    expected = {"score": round(result["score"], 4), "risk": round(result["risk"], 4), "flags": []}
    assert (json.loads(outcome.out), outcome.err) == (expected, "")
