"""`filter` with no option, and the languages that it and `check` take from a file."""

import json

import pytest

import cnrc_sts
from cnrc_sts.base.storage import SHIPPED
from cnrc_sts.languages.majority import languages_of_most
from cnrc_sts.runs.noise import differ_in_length, has_lost_letters, is_no_text
from cnrc_sts.scoring.loading import FITTED_MODELS
from cnrc_sts.scoring.model import USUAL_MIN_SCORE
from cnrc_sts.text.message import Message
from cnrc_sts.text.preparation import prepare

SPANISH = "El ayuntamiento abrirá una nueva biblioteca junto al río después del verano."
ENGLISH = "The council will open a new library next to the river after the summer."
SOUND = [
    (SPANISH, ENGLISH),
    ("My sister lives in a big house.", "Mi hermana vive en una casa grande."),
    ("¿Cuánto cuesta el billete?", "How much is the ticket?"),
    ("Gracias", "Thanks"),
]
NOISE = [
    ("score", (SPANISH, "Nobody had expected the match to end so early on that rainy evening.")),
    ("untranslated", (ENGLISH, ENGLISH)),
    ("length", ("El ayuntamiento abrirá una nueva biblioteca", ENGLISH)),
    ("length", (SPANISH, f"{ENGLISH} Subscribe to our newsletter for more.")),
    ("repetition", (SPANISH, ENGLISH[:-1] + " after the summer" * 3)),
    ("encoding", (SPANISH.encode().decode("cp1252"), ENGLISH)),
    ("encoding", (SPANISH.encode().decode("mac_roman"), ENGLISH)),
    ("encoding", (SPANISH.encode("ascii", "replace").decode(), ENGLISH)),
    ("encoding", (SPANISH.replace("í", "\\u00ed"), ENGLISH)),
    ("encoding", (SPANISH.replace("í", "%C3%AD"), ENGLISH)),
    ("no-text", ("12 | 345 | 2019-10-01", "12 | 345 | 2019-10-01")),
    ("language", ("La mairie ouvrira une nouvelle bibliothèque près de la rivière après l'été.", ENGLISH)),
    ("language", ("After the summer, the town is opening a new library by the river.", ENGLISH)),
]
JAPANESE = [
    ("私の姉は大きな家に住んでいます。", "My sister lives in a big house."),
    ("切符はいくらですか？", "How much is the ticket?"),
    ("市は夏の後、川のそばに新しい図書館を開きます。", ENGLISH),
]


def lines(pairs):
    return "".join(f"{first}\t{second}\n" for first, second in pairs)


def written(tmp_path, pairs):
    (tmp_path / "in.txt").write_text(lines(pairs), encoding="utf-8")
    return tmp_path / "in.txt"


@pytest.mark.parametrize("model", ["balanced", "fast"])
def test_with_no_option_only_translations_are_kept(cli, tmp_path, model):
    source = written(tmp_path, [*SOUND, *(pair for _, pair in NOISE)])
    outcome = cli("filter", source, "--model", model, "--reasons", tmp_path / "reasons.jsonl")
    assert outcome.out == lines(SOUND)
    reasons = map(json.loads, (tmp_path / "reasons.jsonl").read_text().splitlines())
    for (cause, _), reason in zip(NOISE, reasons, strict=True):
        assert cause in reason["cause"].split(",")
    assert outcome.err.startswith("Expected Spanish and English, as most rows are.\nKept 4 of 17 rows. Rej")


def test_every_default_can_be_overridden(cli, tmp_path):
    noise = [pair for _, pair in NOISE]
    command = [
        "filter",
        written(tmp_path, noise),
        "--model",
        "fast",
        "--min-score",
        0,
        "--languages",
        "es+en",
    ]
    assert cli(*command, "--keep", "all")[1:] == (lines(noise), "Kept 13 of 13 rows.\n")
    assert cli(*command, "--keep", "length,no-text").out == lines(noise[at] for at in (0, 2, 3, 10))
    assert "no-text, length" in cli(*command, "--keep", "size").err


def test_each_shipped_model_has_a_cut_off_and_an_older_one_gets_the_usual(tmp_path):
    for name in FITTED_MODELS:
        assert "min_score" in json.loads((SHIPPED / "models" / name / "model.json").read_text())
    fast, saved = cnrc_sts.load("fast"), tmp_path / "model" / "model.json"
    fast.save(saved.parent)
    assert cnrc_sts.load(saved.parent).min_score == fast.min_score
    saved.write_text(saved.read_text().replace('"min_score"', '"unknown"'))
    assert cnrc_sts.load(saved.parent).min_score == USUAL_MIN_SCORE
    source = written(tmp_path, [*SOUND, NOISE[0][1]])
    assert cnrc_sts.filter_file(cnrc_sts.load(saved.parent), source, tmp_path / "out.txt") == (4, 1)


def test_filter_and_check_expect_the_languages_of_most_rows(cli, tmp_path):
    source = written(tmp_path, [SOUND[0], JAPANESE[0][::-1], *JAPANESE[1:]])
    outcome = cli("filter", source, "--orient")
    assert (outcome.out, outcome.err.splitlines()[0]) == (
        lines(JAPANESE),
        "Expected Japanese and English, as most rows are.",
    )
    outcome = cli("check", source, "--only", "language", "--json")
    assert [finding["line"] for finding in json.loads(outcome.out)["findings"]] == [1]
    assert "Japanese and English" in outcome.err


def test_a_model_that_lacks_the_languages_of_the_rows_says_so(cli, tmp_path):
    finnish = [
        ("Siskoni asuu suuressa talossa joen rannalla.", "My sister lives in a big house by the river.")
    ]
    outcome = cli("filter", written(tmp_path, finnish), "--model", "fast", "-o", tmp_path / "out.txt")
    assert (outcome.code, "are in Finnish and English" in outcome.err) == (2, True)
    assert not (tmp_path / "out.txt").exists()


def test_copies_and_numbers_have_no_say_in_the_languages():
    mute = [(f"{ENGLISH} {number}",) * 2 for number in range(9)] + [("12", "34")]
    assert languages_of_most(mute, ("es", "en")) is None
    assert languages_of_most(mute + JAPANESE, ("es", "en")) == ("ja", "en")
    assert languages_of_most([NOISE[-1][1]], ("es", "en")) == ("en", "en")
    assert languages_of_most([("hola", "hello")], ("es", "en")) == ("es", "en")


def test_translations_outvote_many_rows_in_one_language():
    alike = [(f"{NOISE[-1][1][0]} Room {number}.", ENGLISH) for number in range(12)]
    assert languages_of_most(alike + JAPANESE, ("es", "en")) == ("ja", "en")


def test_a_bad_row_names_the_way_past_it_and_empty_ones_are_counted(cli, tmp_path):
    (tmp_path / "in.txt").write_text(lines([*SOUND, *[("Hola", "")] * 30]) + "No tab\n", encoding="utf-8")
    command = ["filter", tmp_path / "in.txt", "--model", "fast"]
    assert "--on-error skip" in cli(*command).err
    err = cli(*command, "--on-error", "skip").err
    assert (err.count("a side is empty"), "30 rows in all" in err) == (10, True)


def test_an_output_is_what_its_name_says(cli, tmp_path):
    command = ["filter", written(tmp_path, [("Sí, gracias.", "Yes, thanks.")]), "--model", "fast", "-o"]
    cli(*command, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == '"Sí, gracias.","Yes, thanks."\n'
    cli("filter", tmp_path / "out.csv", "--model", "fast", "-o", tmp_path / "out.tsv")
    assert (tmp_path / "out.tsv").read_bytes() == (tmp_path / "in.txt").read_bytes()
    assert "can end .jsonl only if the input does" in cli(*command, tmp_path / "out.jsonl").err


def test_a_memory_that_gains_a_language_late_asks_for_a_choice(cli, tmp_path):
    unit = '<tu><tuv xml:lang="en"><seg>Thanks</seg></tuv><tuv xml:lang="{}"><seg>{}</seg></tuv></tu>'
    units = unit.format("es", "Gracias") * 60 + unit.format("fr", "Merci")
    (tmp_path / "in.tmx").write_text(f'<tmx><header srclang="en"/><body>{units}</body></tmx>')
    outcome = cli("filter", tmp_path / "in.tmx", "--model", "fast", "-o", tmp_path / "out.tmx")
    assert (outcome.code, "has en, es, fr: choose two" in outcome.err) == (2, True)


def test_a_single_word_is_told_by_its_vocabulary():
    fast = cnrc_sts.load("fast")
    assert fast.score("hola", "hello") == fast.score("hola", "hello", languages="es,en") > 4


@pytest.mark.parametrize("text", ["***", "<br/>", "www.example.org/a", "IMG_20.JPG", "3f9a07c1d2e4", "1 2 3"])
def test_what_is_no_text(text):
    assert is_no_text(prepare(text))


@pytest.mark.parametrize(
    "text", ["Sí", "Sí/No", "はい", "2019年3月に開業", "Página 12", Message("%1$s / %2$s")]
)
def test_what_is_text(text):
    assert not is_no_text(prepare(text))


def test_a_question_mark_is_a_lost_letter_only_inside_a_word():
    texts = ["el pr?ximo a?o", "la ?ltima", "¿Qué? No sé.", "Really?Yes", "see index.php?id=3", "What???"]
    assert [has_lost_letters(prepare(text)) for text in texts] == [True, True, False, False, False, False]


def test_lengths_are_compared_by_script():
    assert not any(differ_in_length(pair, ("ja", "en"), 3.5) for pair in JAPANESE)
    assert differ_in_length((JAPANESE[2][0][:11], ENGLISH), ("ja", "en"), 3.5)
