import functools
import hashlib
import http.server
import threading
import zipfile

import pandas
import pytest

from cnrc_sts import InputError, ResourceError, StsWarning
from cnrc_sts.assessment import named_sets
from cnrc_sts.assessment.datasets import Dataset, read_datasets, sentences_of, without_sentences

INPUT = "Uno.\tOne.\nDos.\tTwo.\nTres.\tSix.\n"


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_a_folder_pairs_inputs_with_gold_in_any_case_and_skips_the_rest(tmp_path):
    files = {"sts2016.INPUT.a.txt": INPUT, "STS2016.gs.A.txt": "5\n\n1\t80\n", "STS.input.lone.txt": INPUT}
    write(tmp_path, files | {"b.txt": INPUT, "b_scores.txt": "4,5\r\n3\r\n0\r\n\r\n"})
    with pytest.warns(StsWarning, match=r"STS\.input\.lone\.txt: it has no gold"):
        second, first = read_datasets(tmp_path)
    assert (first.pairs, list(first.gold)) == ([("Uno.", "One."), ("Tres.", "Six.")], [5, 1])
    assert list(second.gold) == [4.5, 3, 0]


def test_a_stated_scale_is_stretched_and_an_unstated_one_draws_a_warning(tmp_path):
    write(tmp_path, {"a.csv": "es;en;Puntuación\nUno.;One.;4\nDos.;Six.;1,0\n"})
    assert list(read_datasets(f"{tmp_path / 'a.csv'}:0-4")[0].gold) == [5, 1.25]
    with pytest.warns(StsWarning, match="passes 4"):
        read_datasets(tmp_path / "a.csv")


@pytest.mark.parametrize(
    ("gold", "message"),
    [("5\n4\n", "3 pairs but .* 2 lines"), ("5\nNaN\n1\n", "line 2: 'NaN' is not a number")],
)
def test_bad_gold_is_an_error(tmp_path, gold, message):
    with pytest.raises(InputError, match=message):
        read_datasets(write(tmp_path, {"STS.input.a.txt": INPUT, "STS.gs.a.txt": gold}))


def test_gold_outside_its_scale_is_an_error_that_shows_how_to_state_one(tmp_path):
    path = write(tmp_path, {"a.csv": "es,en,score\nUno.,One.,90\nDos.,Six.,20\n"}) / "a.csv"
    with pytest.raises(InputError, match=r"from 20 to 90, outside the scale 0-5: .*a\.csv:0-100$"):
        read_datasets(path)
    with pytest.raises(InputError, match="outside the scale 0-10"):
        read_datasets(f"{path}:0-10")
    assert list(read_datasets(f"{path}:0-100")[0].gold) == [4.5, 1]
    pairs = [("Uno.", "One."), ("Dos.", "Six.")]
    with pytest.raises(InputError, match=r"Dataset\(name, pairs, gold, scale=\(-1, 1\)\)"):
        Dataset("mine", pairs, [1, -0.6])
    with pytest.raises(InputError, match=r"scale=\(0, 100\)"):
        read_datasets([{"es": "Uno.", "en": "One.", "score": 90}])
    assert list(Dataset("mine", pairs, [1, -0.6], scale=(-1, 1)).only([True, True]).gold) == [5, 1]


def test_a_data_frame_on_another_scale_keeps_its_columns():
    frame = pandas.DataFrame({"es": ["Uno.", "Dos."], "en": ["One.", "Six."], "score": [90, 20], "x": [7, 8]})
    (dataset,) = read_datasets(Dataset("mine", frame, frame.score, scale=(0, 100)))
    assert (dataset.pairs[1], dataset.pairs[1].number("x"), list(dataset.gold)) == (
        ("Dos.", "Six."),
        8,
        [4.5, 1],
    )
    with pytest.warns(StsWarning, match=r"passes 1: .*scale=\(0, 1\)"):
        read_datasets(Dataset("mine", frame, frame.score / 100))


def test_a_folder_with_no_set_is_an_error(tmp_path):
    with pytest.raises(InputError, match="holds no STS"):
        read_datasets(tmp_path)


def test_exclusion_ignores_case_punctuation_side_and_gold(tmp_path):
    write(tmp_path / "train", {"STS.input.a.txt": INPUT, "STS.gs.a.txt": "5\n5\n1\n"})
    write(tmp_path / "test", {"STS.input.b.txt": "¡TWO!\tOtra cosa\n"})
    kept = without_sentences(read_datasets(tmp_path / "train")[0], sentences_of(tmp_path / "test"))
    assert (kept.pairs, list(kept.gold)) == ([("Uno.", "One."), ("Tres.", "Six.")], [5, 1])


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """A one-set catalogue whose origins, one of them an archive, are served on loopback."""
    files = {"STS.input.a.txt": INPUT, "STS.gs.a.txt": "4\n4\n0\n"}
    served = write(tmp_path / "served", {"pairs.txt": INPUT})
    write(tmp_path / "mirror" / "tiny", files)
    with zipfile.ZipFile(served / "gold.zip", "w") as archive:
        archive.writestr("deep/gold.txt", files["STS.gs.a.txt"])
    pinned = {
        name: {"sha256": hashlib.sha256(files[name].encode()).hexdigest(), "origin": place}
        for name, place in zip(files, ["pairs.txt", "gold.zip"], strict=True)
    }
    server = http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    )
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setattr(
        named_sets,
        "known_sets",
        lambda: {"tiny": named_sets.KnownSet("es-en", 3, (0, 4), "CC0", "tiny", pinned)},
    )
    monkeypatch.setattr(named_sets, "ORIGIN", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("CNRC_STS_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CNRC_STS_MIRROR", raising=False)
    yield served
    server.shutdown()
    server.server_close()


def test_a_fetched_set_shows_its_licence_carries_its_scale_and_works_offline(origin, cli):
    assert "Licence: CC0" in cli("data", "fetch", "tiny").out
    (origin / "pairs.txt").unlink()
    assert list(read_datasets("tiny")[0].gold) == [5, 5, 0]
    assert "yes" in cli("data", "list").out


def test_a_mirror_folder_replaces_the_origins(origin, tmp_path):
    (origin / "pairs.txt").unlink()
    assert (named_sets.fetch("tiny", mirror=tmp_path / "mirror") / "STS.input.a.txt").read_text() == INPUT


@pytest.mark.parametrize(
    ("damage", "message"), [("gone", "cannot download"), ("changed", "checksum differs")]
)
def test_a_failed_download_leaves_nothing(origin, tmp_path, damage, message):
    (origin / "gold.zip").unlink() if damage == "gone" else (origin / "pairs.txt").write_text("other")
    with pytest.raises(ResourceError, match=message):
        named_sets.fetch("tiny")
    assert [path for path in (tmp_path / "cache" / "data").iterdir() if path.suffix != ".lock"] == []
