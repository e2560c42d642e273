"""`build comparer`: the examples that it draws from the user's files, and the folder that it makes."""

import json
import random
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cnrc_sts
from cnrc_sts.base.storage import cache_folder
from cnrc_sts.features.comparer.edits import Editor, WordLists
from cnrc_sts.features.comparer.examples import Example, sound
from cnrc_sts.fitting.comparer import split
from cnrc_sts.fitting.own_examples import from_errors, from_parallel, from_scores
from cnrc_sts.formats.rows import Layout
from cnrc_sts.networks.fingerprints import shares_a_sentence
from cnrc_sts.networks.tuned import tuned_named

THINGS = {"mesa": "table", "casa": "house", "puerta": "door", "silla": "chair", "cama": "bed"}
THINGS |= {"calle": "street", "tienda": "shop", "cocina": "kitchen", "ventana": "window", "torre": "tower"}
MARKED = [
    (f"{verb} la {spanish} con el zumbo.", f"{order} the {english} with the {tool}.", error, tool * error)
    for spanish, english in THINGS.items()
    for verb, order in (("Limpia", "Clean"), ("Pinta", "Paint"), ("Mide", "Measure"))
    for error, tool in enumerate(["brush", "hammer"])
]


def table(path, *rows):
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def test_a_stopped_run_goes_on_and_learns_the_users_own_term(cli, tmp_path, monkeypatch):
    from cnrc_sts.features.comparer.tuning import Tuner

    steps, learn = [], Tuner.learn

    def stopped_once(tuner, examples):
        steps.append(tuner.steps)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return learn(tuner, examples)

    monkeypatch.setattr(Tuner, "learn", stopped_once)
    marked, made = table(tmp_path / "marked.tsv", ("es", "en", "error", "words"), *MARKED), tmp_path / "made"
    with pytest.raises(KeyboardInterrupt):
        cnrc_sts.build_comparer(made, errors=marked, epochs=12)
    assert list(tmp_path.iterdir()) == [marked]
    outcome = cli("build", "comparer", "--errors", marked, "--epochs", 12, "-o", made)
    assert (outcome.code, outcome.err, "Tuned on 54 pairs" in outcome.out) == (0, "", True)
    assert [step - steps[0] for step in steps[:5]] == [0, 1, 2, 2, 3]
    assert list((cache_folder() / "tuning").iterdir()) == []

    moved = made.rename(tmp_path / "moved")
    pairs = [
        ("Lava la pared con el zumbo.", f"Wash the wall with the {tool}.") for tool in ("brush", "hammer")
    ]
    before, after = (
        [each["risk"] for each in cnrc_sts.load(name).check(pairs)] for name in ("balanced", moved)
    )
    assert after[1] - after[0] > before[1] - before[0] + 0.1
    assert [each["flags"] for each in cnrc_sts.load(moved).check(pairs)] == [[], ["meaning"]]
    own = cnrc_sts.Dataset("own", [row[:2] for row in MARKED], [5 - 3 * row[2] for row in MARKED])
    assert cnrc_sts.train(own, features="comparer").training["cross_validated_pairs"] == 60
    assert cnrc_sts.train(own, features="comparer", encoder=moved).training["cross_validated_pearson"] is None
    assert shares_a_sentence([("A man is playing a large flute.", "")], tuned_named(str(moved)).met()).all()


def test_a_layer_that_the_user_fitted_is_not_replaced(cli, tmp_path):
    own = shutil.copytree(cnrc_sts.base.storage.SHIPPED / "comparer", tmp_path / "own")
    shutil.copy(cnrc_sts.base.storage.SHIPPED / "models" / "balanced" / "model.json", own)
    outcome = cli("build", "comparer", "--errors", "any.tsv", "-o", own)
    assert (outcome.code, "holds a model that you trained" in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("option", "content", "message"),
    [
        ("--errors", "es\ten\nHola\tHello\n", "a column named error"),
        ("--errors", "es\ten\terror\nHola\tHello\tmaybe\n", "line 2: error must be 1 or 0"),
        ("--errors", "es\ten\terror\nHola\tHello\t\n", "line 2: error is empty"),
        ("--errors", "es\ten\terror\twords\nHola\tBye\t1\tHello\n", "neither text holds 'Hello'"),
        ("--errors", "es\ten\terror\twords\nHoy\tTomorrow\t1\trow\n", "neither text holds 'row'"),
        ("--errors", "es\ten\terror\twords\nHola\tBye\t0\tBye\n", "'Bye' is marked as wrong, but error is 0"),
        ("--errors", "es\ten\terror\nHola\tHello\t0\n", "at least 10 usable pairs"),
        ("--parallel", "es\ten\terror\nHola\tBye\t1\n", "give it to --errors"),
        ("--scores", "es\ten\tscore\nHola\tHello\t95\nHola\tBye\t20\n", "scores from 20 to 95"),
        ("--scores", "es\ten\tscore\nHola\tHello\t1\nHola\tBye\t0.2\n", "state its scale"),
    ],
)
def test_data_that_cannot_be_used_says_why(cli, tmp_path, option, content, message):
    (tmp_path / "data.tsv").write_text(content)
    outcome = cli("build", "comparer", option, tmp_path / "data.tsv", "-o", tmp_path / "own")
    assert (outcome.code, message in outcome.err, (tmp_path / "own").exists()) == (2, True, False)


def test_marked_words_are_found_in_any_script(tmp_path):
    rows = [
        {"source": "La fila de hoy", "target": "Tomorrow's row", "error": 1, "wrong words": ["row", "hoy"]},
        {"source": "我喜欢红色", "target": "I like blue", "error": True, "wrong words": "红色; blue"},
    ]
    (tmp_path / "marked.jsonl").write_text("\n".join(map(json.dumps, rows)))
    marks = [example[4:] for (example,) in from_errors(tmp_path / "marked.jsonl", Layout())]
    assert marks == [([(11, 14)], [(11, 14)]), ([(3, 5)], [(7, 11)])]


def test_scores_are_brought_to_the_scale_and_say_what_is_an_error(tmp_path):
    path = table(
        tmp_path / "scored.tsv", ("es", "en", "score"), *(("Hola", "Hi", each) for each in (100, 80, 60))
    )
    examples = [example[2:4] for (example,) in from_scores(f"{path}:0-100", None, Layout())]
    assert examples == [((5, 5), 0), ((4, 4), None), ((3, 3), 1)]


def test_copies_and_unfinished_translations_are_not_taught_as_sound(tmp_path):
    header = 'msgid ""\nmsgstr "Language: es\\n"\n\n'
    (tmp_path / "a.po").write_text(
        f'{header}#, fuzzy\nmsgid "Delete"\nmsgstr "Guardar"\n\nmsgid "Open"\nmsgstr "Abrir"\n'
    )
    (tmp_path / "b.po").write_text(f'{header}msgid "Close"\nmsgstr "Close"\n\nmsgid "Yes"\nmsgstr "Vale"\n')
    with pytest.warns(cnrc_sts.StsWarning, match="1 of 2 pairs are left out"):
        groups = from_parallel([tmp_path / "a.po", tmp_path / "b.po"], Layout(), 0)
    assert [sorted(group[0][:2]) for group in groups] == [["Abrir", "Open"], ["Vale", "Yes"]]


def test_versions_of_one_text_are_held_out_together():
    taught, held_out = split([[Example(*row[:2])] for row in MARKED], 0)
    assert (len(taught), len(held_out)) == (54, 6)
    assert {group[0].first for group in taught}.isdisjoint(group[0].first for group in held_out)


@pytest.fixture(scope="module")
def editor():
    corpus = ["I think the dog and the cat are here."] + ["I see the one and the other."] * 20
    return Editor(corpus, WordLists(opposites={"left": ["right"]}, translations={"left": ["izquierda"]}))


@pytest.mark.parametrize(
    ("text", "edited", "error"),
    [
        ("I see the dog bite the cat", "I see the cat bite the dog", 1),
        ("I see the dog and the cat", "I see the cat and the dog", 0),
    ],
)
def test_swapped_words_are_an_error_unless_they_are_listed_together(editor, text, edited, error):
    first, second = editor.reordered(text, "…", random.Random(0))
    assert (first, second.first, second.error) == (sound(text, "…"), edited, error)


@given(seed=st.integers())
def test_an_edit_marks_what_is_new_and_splits_no_number(editor, seed):
    text = "Turn left at the school, which is 3,5 km from the old bridge."
    edited = editor.examples(text, "Gira a la izquierda en la escuela.", random.Random(seed))[-1]
    kept = edited.first
    for start, end in reversed(edited.wrong_in_first):
        kept = kept[:start] + kept[end:]
    remaining = iter(text)
    assert all(character in remaining for character in kept) or edited.error == 0
    assert "3 " not in edited.first or ",5" not in edited.first


@pytest.mark.filterwarnings("ignore:tuning made")
def test_a_comparer_that_goes_on_from_a_saved_one_keeps_its_layer(examples, tmp_path):
    start, own = examples.parent / "tests" / "release" / "saved-0.2" / "comparer", tmp_path / "own"
    cnrc_sts.build_comparer(own, scores=examples, start=start, epochs=1)
    then, now = (json.loads((each / "model.json").read_bytes()) for each in (start, own))
    assert [now[part] for part in ("layer", "checking")] == [then[part] for part in ("layer", "checking")]
