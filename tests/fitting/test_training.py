import json
import shutil
import zipfile

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import cnrc_sts
from cnrc_sts import InputError, ResourceError, StsWarning
from cnrc_sts.assessment.datasets import read_datasets
from cnrc_sts.features import registry
from cnrc_sts.fitting import feature_cache
from cnrc_sts.formats.lines import read_lines
from cnrc_sts.networks.static_vectors import imported_vectors
from cnrc_sts.relatedness import build_space
from cnrc_sts.translation.lexicon import SHIPPED_LEXICON

PAIR = "El gato duerme.", "The cat is asleep."


@pytest.fixture(scope="module")
def trained(examples):
    return cnrc_sts.train(examples)


@pytest.fixture
def saved(trained, tmp_path):
    trained.save(tmp_path / "model")
    return tmp_path / "model"


def edit(folder, change):
    manifest = json.loads((folder / "model.json").read_text())
    change(manifest)
    (folder / "model.json").write_text(json.dumps(manifest))


def test_a_saved_model_scores_the_same_wherever_it_is_moved(trained, saved, tmp_path):
    moved = cnrc_sts.load(shutil.move(saved, tmp_path / "elsewhere"))
    assert moved.score(*PAIR) == trained.score(*PAIR) > 4
    assert moved.training == trained.training
    assert moved.training["cross_validated_pearson"] > 0.85


def test_training_is_repeatable_and_reuses_cached_features(trained, examples, monkeypatch):
    monkeypatch.setattr(feature_cache, "_computed", lambda *_: pytest.fail("computed again"))
    assert cnrc_sts.train(examples).training == trained.training
    assert (
        cnrc_sts.train(examples, seed=1).training["cross_validated_pearson"]
        != trained.training["cross_validated_pearson"]
    )


def test_the_command_excludes_and_keeps_the_listed_features(cli, examples, tmp_path):
    (tmp_path / "test.txt").write_text("GRACIAS por tu ayuda\tSomething else.\n")
    command = [
        "train",
        examples,
        "-o",
        tmp_path / "m",
        "--features",
        "cosine,mismatch",
        "--folds",
        "sets",
        "--json",
    ]
    record = json.loads(cli(*command, "--exclude", tmp_path / "test.txt").out)
    assert (record["pairs"], record["excluded"]) == (47, 1)
    assert record["features"] == ["cosine", "length_mismatch", "number_mismatch", "negation_mismatch"]


def test_saving_never_destroys_other_files(trained, saved, tmp_path):
    (saved / "notes.txt").write_text("mine")
    trained.save(saved)
    assert (saved / "notes.txt").read_text() == "mine"
    with pytest.raises(InputError, match="is not a saved model"):
        trained.save(tmp_path)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda model: model.update(format_version=99), "newer cnrc-sts"),
        (lambda model: model["selected"].append("telepathy"), "this version lacks"),
        (lambda model: model.pop("layer"), "damaged"),
        (lambda model: model["layer"]["weights"].pop(), "damaged"),
        (lambda model: model["layer"].update(baseline=float("nan")), "damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(saved, change, message):
    edit(saved, change)
    with pytest.raises(ResourceError, match=message):
        cnrc_sts.load(saved)


def test_a_changed_resource_is_named(saved):
    edit(saved, lambda model: model["resources"]["encoder"].update(checksum="other"))
    with pytest.warns(StsWarning, match=r"the encoder \(comparer\) is not"):
        cnrc_sts.load(saved).score(*PAIR)


def test_a_users_resource_can_travel_inside_the_model(examples, tmp_path):
    lexicon = shutil.copy(SHIPPED_LEXICON, tmp_path / "mine.npz")
    model = cnrc_sts.train(examples, features="alignment_low", lexicon=lexicon)
    model.save(tmp_path / "model")
    expected = model.score(*PAIR)
    shutil.move(lexicon, tmp_path / "model" / "mine.npz")
    assert cnrc_sts.load(tmp_path / "model").score(*PAIR) == expected
    (tmp_path / "model" / "mine.npz").unlink()
    with pytest.raises(ResourceError, match="the lexicon is not at"):
        cnrc_sts.load(tmp_path / "model").score(*PAIR)


def test_another_encoder_comes_from_a_folder(examples, tmp_path):
    import transformers

    letters = "abcdefghijklmnopqrstuvwxyz"
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *letters,
        *(f"##{letter}" for letter in letters),
    ]
    transformers.BertTokenizer(vocab={piece: i for i, piece in enumerate(vocabulary)}).save_pretrained(
        tmp_path
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(
        tmp_path
    )
    model = cnrc_sts.train(examples, features="cosine", encoder=tmp_path)
    model.save(tmp_path / "model")
    assert cnrc_sts.load(tmp_path / "model").features([PAIR]) == model.features([PAIR])
    assert model.features([PAIR]) != cnrc_sts.PairFeatures("cosine").transform([PAIR])


def test_ablation_covers_every_kind_of_subset(cli, examples, tmp_path):
    command = ["ablate", examples, "--features", "cosine,mismatch", "--subset", "one_to_one,cosine", "--json"]
    rows = json.loads(cli(*command, "--plot", tmp_path / "plot.png").out)["subsets"]
    table = {(row["kind"], row["name"]): row for row in rows}
    assert len(rows) == 1 + 4 + 4 + 2 + 1 + 4
    assert (
        table["added", "cosine"]["features"] == table["without group", "mismatch"]["features"] == ["cosine"]
    )
    assert table["alone", "cosine"]["linear"] > table["without", "cosine"]["linear"] + 0.3
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_a_new_feature_needs_only_its_registration(examples, monkeypatch):
    monkeypatch.setattr(registry, "_registered", dict(registry.all_features()))
    monkeypatch.setattr(registry, "all_features", lambda: registry._registered)

    @registry.feature("mine")
    def english_words(pair):
        """How many words the English side has."""
        return len(pair.target.words)

    assert cnrc_sts.train(examples, features="cosine,mine").features([PAIR])[0, 1] == 4


def test_the_scikit_learn_classes_cross_validate(examples):
    news = read_datasets(examples / "STS.input.news.txt")[0]
    pipeline = make_pipeline(
        cnrc_sts.PairFeatures("cosine,alignment_low"), cnrc_sts.OutputLayer(isotonic=False)
    )
    assert cross_val_score(pipeline, np.array(news.pairs), news.gold, cv=2).mean() > 0.6


def test_relatedness_measures_are_features(cli, examples, tmp_path):
    assert "--space" in cli("train", examples, "--features", "esa", "-o", tmp_path / "model").err
    build_space(examples / "relatedness" / "en.jsonl", tmp_path / "space", language="en")
    model = cnrc_sts.train(examples, features="cosine,relatedness", space=tmp_path / "space")
    assert model.feature_names == ["cosine", "esa", "lsa", "ssa"]
    first, second = next(iter(read_lines(examples / "relatedness" / "en.jsonl"))), "zzz"
    same, different = model.features([(first, first), (first, second)], languages="en,en")
    assert (same > different + 0.5).all()


@pytest.mark.parametrize("form", ["word2vec", "binary", "glove", "gzip"])
def test_word_vectors_load_in_every_form(tmp_path, form, gensim):
    vectors = gensim.models.KeyedVectors(2)
    vectors.add_vectors(["Cat", "cat", "sleeps"], np.array([[3, 4], [1, 0], [0, 2]], np.float32))
    path = str(tmp_path / ("vectors.gz" if form == "gzip" else "vectors"))
    vectors.save_word2vec_format(path, binary=form == "binary", write_header=form != "glove")
    assert imported_vectors(path).lookup(["cat", "sleeps"]) == pytest.approx(
        np.array([[0.6, 0.8], [0, 1]]), abs=1e-3
    )
    phrase = cnrc_sts.PairFeatures("phrase", vectors=path, languages="en,en").transform([("cat", "sleeps")])
    assert phrase[0, 0] == pytest.approx(0.8, abs=1e-3)


def test_the_largest_vectors_of_a_glove_zip_are_read(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("glove.1d.txt", "cat 1\n")
        archive.writestr("glove.2d.txt", "cat 3 4\n. . . 1 1\nsleeps 0 2\n")
    with pytest.warns(cnrc_sts.StsWarning, match=r"glove\.2d\.txt is used"):
        vectors = imported_vectors(str(tmp_path / "glove.zip"))
    assert vectors.lookup(["cat", "sleeps"]) == pytest.approx(np.array([[0.6, 0.8], [0, 1]]), abs=1e-3)


@pytest.mark.parametrize(
    "content", [b"", b"2 2\ncat 1 0\n", b"cat 1 0\ndog 1\n", b"2 1\ncat \x00\x00\x80\x3f\ndog \x00"]
)
def test_a_file_of_vectors_that_is_cut_short_is_refused(tmp_path, content):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match="not a whole word2vec"):
        imported_vectors(str(tmp_path / "vectors"))


def test_a_fasttext_model_loads_and_other_files_do_not(tmp_path, gensim):
    model = gensim.models.FastText([["cat", "sleeps"]], vector_size=4, min_count=1, bucket=10)
    gensim.models.fasttext.save_facebook_model(model, str(tmp_path / "model.bin"))
    expected = model.wv.get_vector("cat", norm=True)
    assert imported_vectors(str(tmp_path / "model.bin")).lookup(["cat"])[0] == pytest.approx(
        expected, abs=1e-3
    )
    (tmp_path / "prose.txt").write_text("These are not vectors.\n")
    with pytest.raises(InputError, match="not a whole word2vec"):
        imported_vectors(str(tmp_path / "prose.txt"))


def test_a_saved_model_with_a_shipped_name_is_pointed_out(trained, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trained.save("best")
    with pytest.warns(StsWarning, match="say ./best"):
        cnrc_sts.load("best")
    assert cnrc_sts.load("./best").selected == trained.selected
