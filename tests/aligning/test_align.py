import json
import textwrap

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cnrc_sts
from cnrc_sts.aligning.documents import read_sentences
from cnrc_sts.aligning.sentences import joined, split_sentences
from cnrc_sts.formats.pairs import open_pairs

SRT = """1
00:00:01,000 --> 00:00:02,000
<i>The train leaves</i>

2
00:00:02,100 --> 00:00:03,000
at nine.

3
00:00:04,000 --> 00:00:05,000
- Don't be late!
"""
VTT = """WEBVTT

NOTE a comment

first
00:01.000 --> 00:03.000
<v Ana>El tren sale a las nueve.

00:04.000 --> 00:05.000
¡No llegues tarde!
"""


@pytest.fixture(scope="module")
def documents(examples):
    return [examples / "documents" / f"{language}.txt" for language in ("es", "en")]


@pytest.fixture(scope="module")
def parallel(examples):
    return [(examples / name).read_text("utf-8").splitlines() for name in ("spanish.txt", "english.txt")]


def numbers(links):
    return [(link["first"], link["second"]) for link in links]


def test_running_text_gives_joined_and_unmatched_sentences(cli, documents):
    links = list(map(json.loads, cli("align", *documents, "--format", "jsonl").out.splitlines()))
    assert numbers(links) == [([1], [1]), ([2], [2, 3]), ([3], [4]), ([4], []), ([5], [5]), ([6], [6])]
    assert links[4]["texts"] == ["No se permite hacer fotos con flash.", "Flash photography is not allowed."]
    assert [link["score"] > 3 for link in links] == [True, True, True, False, True, True]


@pytest.mark.parametrize("name", ["out.txt", "out.tmx", "out.jsonl", "out.csv", "out.xlsx"])
def test_each_output_is_read_back_as_pairs(cli, documents, tmp_path, name):
    assert cli("align", *documents, "-o", tmp_path / name).code == 0
    pairs = [row.texts for row in open_pairs(tmp_path / name) if all(row.texts)]
    assert len(pairs) == 5
    assert pairs[-1] == ("La cafetería está junto al jardín.", "The café is next to the garden.")


def test_subtitles_are_joined_into_sentences(cli, tmp_path):
    (tmp_path / "en.srt").write_bytes(SRT.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "es.vtt").write_text(VTT, encoding="utf-8")
    assert read_sentences(tmp_path / "en.srt", True, None) == [
        "The train leaves",
        "at nine.",
        "- Don't be late!",
    ]
    lines = cli("align", tmp_path / "en.srt", tmp_path / "es.vtt").out.splitlines()
    assert [line.split("\t")[:2] for line in lines] == [
        ["The train leaves at nine.", "El tren sale a las nueve."],
        ["- Don't be late!", "¡No llegues tarde!"],
    ]
    refused = cli("predict", tmp_path / "en.srt", tmp_path / "es.vtt")
    assert (refused.code, "cnrc-sts align" in refused.err) == (2, True)


def test_a_missing_chapter_is_passed_over(parallel):
    spanish, english = parallel
    links = cnrc_sts.align(spanish, english[:5] + english[14:])
    matched = [link for link in numbers(links) if all(link)]
    assert matched == [([at], [at if at <= 5 else at - 9]) for at in (*range(1, 6), *range(15, 21))]


@settings(max_examples=10)
@given(
    st.lists(st.integers(0, 20), min_size=1, max_size=30),
    st.lists(st.integers(0, 19), min_size=1, max_size=30),
)
def test_each_sentence_is_in_one_link_and_in_order(parallel, firsts, seconds):
    first, second = [[*parallel[0], " "][at] for at in [*firsts, 0]], [parallel[1][at] for at in seconds]
    links = cnrc_sts.align(first, second)
    assert [at for link in links for at in link["first"]] == [
        at for at, t in enumerate(first, 1) if t.strip()
    ]
    assert [at for link in links for at in link["second"]] == list(range(1, len(second) + 1))


def test_sentences_are_cut_in_any_script():
    assert split_sentences("Dr. Smith paid 3.5 euros. He left!") == ["Dr. Smith paid 3.5 euros.", "He left!"]
    assert split_sentences("他来了。“你好！”她说。") == ["他来了。", "“你好！”", "她说。"]


@pytest.mark.parametrize(
    "sentences",
    [
        "“你去哪儿？”|“回家。”|他走了。",
        "“我不知道……”|她低下头。",
        "“他喊：‘快跑！’”|大家都跑了。",
        '他说："来了。"|"好。"|走吧。',
        "你好吗?|我很好!|价格是3.5元.|见example.com的说明。",
        "これは本だ．|値は３．５だ．",
        "「行くの？」と母が聞いた。|「うん。」|ところが雨だった。",
        "Seit dem 3. Oktober ist zu. |Bis 5. Mai bleibt es so. |Es waren 3. |Dann ging er.",
        "Mme. Roy est là. |« Bonjour ! » |Elle sourit.",
    ],
)
def test_a_sentence_keeps_its_closing_marks_and_its_ordinals(sentences):
    assert split_sentences(sentences.replace("|", "")) == [each.strip() for each in sentences.split("|")]


@pytest.mark.parametrize("width", [14, 20, 40])
def test_wrapped_chinese_gains_no_space(tmp_path, width):
    sentences = [
        "市政府将在夏天之后，在河边开设一座新的图书馆。",
        "我的姐姐住在一所很大的房子里，她每天都去上班。",
    ] * 3
    (tmp_path / "a.txt").write_text(textwrap.fill("".join(sentences), width), encoding="utf-8")
    assert read_sentences(tmp_path / "a.txt", False, None) == sentences


@pytest.mark.parametrize("name", ["pairs.tsv", "pairs.xlsx"])
def test_a_table_of_links_is_read_by_its_texts(tmp_path, name):
    texts = "Die Katze schläft auf dem Sofa.", "The cat is asleep on the sofa."
    paths = [tmp_path / "de.txt", tmp_path / "en.txt"]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    cnrc_sts.align_files(*paths, tmp_path / name)
    assert [row.texts for row in open_pairs(tmp_path / name)] == [texts]


def test_what_each_document_has_alone_at_one_place_stays_unmatched():
    first = [
        "El museo abre de martes a domingo.",
        "Foto: unos pescadores descargan sus cajas al amanecer en el puerto de Vigo.",
        "La entrada cuesta doce euros.",
    ]
    second = [
        "The museum is open from Tuesday to Sunday.",
        "Subscribe to our newsletter and never miss a story.",
        "A ticket costs twelve euros.",
    ]
    links = [(link["first"], link["second"]) for link in cnrc_sts.align(first, second)]
    assert sorted(links) == [([], [2]), ([1], [1]), ([2], []), ([3], [3])]


def test_a_heading_does_not_run_on(tmp_path):
    lines = ["A short history of the old museum", "It opened in 1902 beside the river.", "It is still there."]
    (tmp_path / "a.txt").write_text("\n".join(lines), encoding="utf-8")
    assert read_sentences(tmp_path / "a.txt", False, None) == lines


def test_an_empty_document_is_refused(cli, documents, tmp_path):
    (tmp_path / "empty.txt").write_text("\n\n")
    assert "holds no text" in cli("align", documents[0], tmp_path / "empty.txt").err


def test_embed_gives_the_vectors_of_the_cosine():
    model, texts = cnrc_sts.load("cosine"), ["El gato duerme.", "The cat is asleep.", ""]
    vectors = model.embed(texts)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 0], abs=1e-5)
    assert 5 * vectors[0] @ vectors[1] == pytest.approx(model.score(*texts[:2]), abs=1e-5)


def test_an_empty_subtitle_file_says_so(cli, examples, tmp_path):
    (tmp_path / "es.srt").write_text("")
    outcome = cli("align", tmp_path / "es.srt", examples / "documents" / "en.txt")
    assert (outcome.code, "es.srt holds no text" in outcome.err) == (2, True)


ROLLING = """WEBVTT

00:00.000 --> 00:02.000
the museum<00:00:01.500> is<00:00:01.800> open

00:02.000 --> 00:04.000
the museum is open
on<00:00:03.000> sunday
"""


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (ROLLING, ["the museum is open on sunday"]),
        ("Click File --> Save. Then go.", ["Click File --> Save.", "Then go."]),
        ("See Fig. 3 for details. No. It is 5.", ["See Fig. 3 for details.", "No.", "It is 5."]),
        ("Save your changes\nOpen a recent file\n", ["Save your changes", "Open a recent file"]),
        ("It is a well-\nknown place.", ["It is a well-known place."]),
    ],
)
def test_documents_are_read_as_people_write_them(tmp_path, text, sentences):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    assert read_sentences(tmp_path / "a.txt", False, None) == sentences


def test_each_document_may_have_its_own_encoding(cli, tmp_path):
    (tmp_path / "es.txt").write_bytes("El café está frío.".encode("cp1252"))
    (tmp_path / "en.txt").write_bytes("The coffee is cold.".encode("utf-8-sig"))
    command = ["align", tmp_path / "es.txt", tmp_path / "en.txt", "--encoding"]
    assert cli(*command, "cp1252,utf-8").out.startswith("El café está frío.\tThe coffee is cold.\t")
    assert "UTF-8 text with a BOM" in cli(*command, "cp1252").err


@pytest.mark.parametrize(
    ("first", "gap", "second"),
    [
        ("彼は来た。", "", "2019年のことだ。"),
        ("他说：“好。”", "", "iPhone卖完了。"),
        ("本当に来たの?", "", "(誰も知らない)"),
        ("新しい\u3000図書館", "", "NHKが伝えた。"),
        ("これは新しいWindows", " ", "Updateの説明です。"),
        ("It is written 東京", " ", "in Japanese."),
        ("그는 「안녕」", " ", "하고 말했다."),
    ],
)
def test_joining_adds_a_space_only_where_the_script_has_them(first, gap, second):
    assert joined([first, second]) == first + gap + second
