"""The shipped translator and the commands, end to end."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import corpus_bleu

from cnrc_sts.base.errors import InputError
from cnrc_sts.languages.tokens import lower_tokens
from cnrc_sts.text.cleaning import clean
from cnrc_sts.translation.translators import SHIPPED_TRANSLATOR, load_translator


@pytest.fixture(scope="module")
def translator():
    return load_translator(threads=1)


@pytest.fixture(scope="module")
def texts(examples):
    return [
        (examples / name).read_text(encoding="utf-8").splitlines() for name in ("spanish.txt", "english.txt")
    ]


@pytest.mark.parametrize(
    ("spanish", "english"),
    [
        ("El gobierno ha rechazado la propuesta.", "The government has rejected the proposal."),
        ("EL GOBIERNO HA RECHAZADO LA PROPUESTA.", "The government has rejected the proposal."),
        ("¿Dónde está el gato?", "Where is the cat?"),
        ("El nino esta en la habitacion.", "The boy is in the room."),
        ("Marta Quiroga llegó a Lima el 3 de mayo.", "Marta Quiroga arrived in Lima on May 3."),
        ("Él dijo: «No me gusta el café».", 'He said, "I don\'t like coffee."'),
        ("The  son of a MAYOR was a real actor", "The son of a MAYOR was a real actor"),
        ("Tengo un perro. I have a red car.", "I have a dog. I have a red car."),
        (" ", ""),
    ],
)
def test_translations(translator, spanish, english):
    assert translator.translate([spanish]) == [english]


@pytest.mark.parametrize(
    "kept",
    [
        "Zbigniew O'Neill",
        "Pedro Blanco",
        "María",
        "347",
        "B-52",
        "10:30",
        "https://casa.es/el-gato?x=1",
        "你好",
    ],
)
def test_names_numbers_and_addresses_pass_through(translator, kept):
    assert kept in translator.translate([f"Ayer vimos a {kept} en la ciudad."])[0]


def test_an_unknown_form_is_translated_as_its_base_form(translator):
    assert "cocinaríais" not in translator.tables.foreign_words
    assert "cook" in translator.translate(["Vosotros cocinaríais arroz."])[0]


@pytest.mark.parametrize("joint", [". ", " y "])
def test_nothing_of_a_very_long_line_is_lost(translator, joint):
    line = joint.join(f"La empresa vendió {number} coches" for number in range(200, 260))
    numbers = [token for token in lower_tokens(translator.translate([line], [line])[0]) if token.isdigit()]
    assert numbers == [str(number) for number in range(200, 260)]


@pytest.mark.parametrize("bias", ["mt1", "mt2"])
def test_the_bias_chooses_among_real_translations(translator, bias):
    toward = ["The couch is red.", "The sofa is red.", "Stock markets collapsed in Tokyo", ""]
    found = translator.translate(["El sofá es rojo."] * 4, toward, bias)
    assert found[:2] == toward[:2]
    assert found[2] == found[3]


def test_the_bias_reaches_the_end_of_a_long_text(translator):
    for word in ("couch", "sofa"):
        assert (
            word
            in translator.translate(["El sofá es rojo."], ["We waited. " * 60 + f"The {word} is red."])[0]
        )


def test_a_translation_depends_on_its_sentence_alone(translator, texts):
    together = load_translator(threads=3).translate(*texts)
    assert together == [
        translator.translate([line], [english])[0] for line, english in zip(*texts, strict=True)
    ]


@given(st.text(max_size=40) | st.text("aelosñÁİ01²٣ .,-'\"¿<>@#", max_size=40), st.text(max_size=20))
def test_any_text_gives_one_line(translator, text, toward):
    [line] = translator.translate([text], [toward])
    assert len(line.splitlines()) == bool(clean(text))


@pytest.mark.parametrize("arguments", [(["a"], ["b", "c"]), ("a",), (["a"], ["b"], "mt3")])
def test_misuse_is_refused(translator, arguments):
    with pytest.raises(InputError):
        translator.translate(*arguments)


def test_the_shipped_translator_keeps_to_its_size():
    assert sum(file.stat().st_size for file in SHIPPED_TRANSLATOR.iterdir()) <= 35_000_000


def test_the_command_gains_from_the_bias(cli, examples, texts, tmp_path):
    plain = cli("translate", examples / "spanish.txt").out.splitlines()
    cli("translate", examples / "spanish.txt", "--toward", examples / "english.txt", "-o", tmp_path / "out")
    biased = (tmp_path / "out").read_text(encoding="utf-8").splitlines()
    assert len(plain) == len(biased) == len(texts[0])
    assert corpus_bleu(biased, texts[1:]).score > corpus_bleu(plain, texts[1:]).score + 5


@pytest.mark.parametrize(
    ("content", "output"), [("", ""), ("\ufeffUn gato.\r\n\r\nUn\u2028perro.", "A cat.\n\nA dog.\n")]
)
def test_a_line_comes_out_for_each_line_in(cli, tmp_path, content, output):
    (tmp_path / "in").write_bytes(content.encode())
    assert cli("translate", tmp_path / "in") == (0, output, "")


def test_toward_needs_a_line_for_each(cli, examples, tmp_path):
    (tmp_path / "en").write_text("One line.\n")
    outcome = cli("translate", examples / "spanish.txt", "--toward", tmp_path / "en")
    assert (outcome.code, outcome.out) == (2, "")
    assert "has 20 lines but" in outcome.err


def test_the_output_never_replaces_the_input(cli, tmp_path):
    (tmp_path / "in").write_text("Un gato.\n")
    assert cli("translate", tmp_path / "in", "-o", tmp_path / "in").code == 2
    assert (tmp_path / "in").read_text() == "Un gato.\n"


@pytest.mark.usefixtures("aligner")
def test_a_translator_is_built_tuned_and_moved_for_any_language(cli, tmp_path, translator):
    animals = {"Hund": "dog", "Vogel": "bird", "Fisch": "fish", "Löwe": "lion", "Bär": "bear"}
    verbs = {"schläft": "sleeps", "isst": "eats", "trinkt": "drinks", "wartet": "waits"}
    lines = [f"Der {a} {v} hier.\tThe {animals[a]} {verbs[v]} here.\n" for a in animals for v in verbs]
    lines += [f"Ein {a} {v}\tA {animals[a]} {verbs[v]}\n" for a in animals for v in verbs]
    others = {"der": "the", "ein": "a", "hier": "here", ".": "."}
    words = [f"{word}\t{english}\n" for word, english in (animals | verbs | others).items()] * 3
    files = {"train": lines[3:], "tune": lines[1:3], "words": words, "in": ["Der Hund schläft hier."]}
    for name, content in {**files, "more": ["The dog sleeps here."]}.items():
        (tmp_path / name).write_text("".join(content), encoding="utf-8")
    options = [
        "--tuning",
        tmp_path / "tune",
        "--dictionary",
        tmp_path / "words",
        "--english",
        tmp_path / "more",
    ]
    assert (
        cli(
            "build", "translator", tmp_path / "train", *options, "--language", "de", "-o", tmp_path / "a"
        ).code
        == 0
    )
    moved = (tmp_path / "a").rename(tmp_path / "b")
    assert cli("translate", tmp_path / "in", "--translator", moved).out == "The dog sleeps here.\n"
    assert load_translator(moved).identity != translator.identity


def test_damaged_and_newer_translators_are_clear_errors(cli, examples, tmp_path):
    folder = shutil.copytree(SHIPPED_TRANSLATOR, tmp_path / "copy", copy_function=shutil.copyfile)
    with (folder / "phrases.sizes.npy").open("r+b") as file:
        file.seek(1000)
        file.write(b"\xff")
    assert "damaged" in cli("translate", examples / "spanish.txt", "--translator", folder).err
    (folder / "translator.json").write_text(json.dumps({"format_version": 99}))
    assert "upgrade" in cli("translate", examples / "spanish.txt", "--translator", folder).err
    assert (
        "not a saved translator" in cli("translate", examples / "spanish.txt", "--translator", tmp_path).err
    )
