import bz2
import csv
import gzip
import json
import lzma
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from cnrc_sts import InputError
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.rows import Layout
from cnrc_sts.text.cleaning import clean

PAIRS = [
    ("El tren llega mañana.", "The train arrives tomorrow."),
    ("The shop sells bread, milk and eggs.", "La tienda vende pan; leche y huevos."),
    ('"No sé qué pasó, dijo.', "The committee met."),
]
TSV = "".join(f"{first}\t{second}\n" for first, second in PAIRS)


def read(tmp_path, name, content, **layout):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    options = Layout.of(layout.get("columns"), layout.get("header"), layout.get("encoding"))
    return [tuple(map(clean, row.texts)) for row in open_pairs(path, layout=options)]


def as_csv(rows, delimiter=","):
    lines = []
    csv.writer(type("Lines", (), {"write": lines.append}), delimiter=delimiter).writerows(rows)
    return "".join(lines)


NUMBERED = [(number, *pair) for number, pair in enumerate(PAIRS, 1)]
FORMS = {
    "plain.txt": TSV,
    "windows.txt": "\ufeff" + TSV.replace("\n", "\r\n").rstrip(),
    "notes.txt": TSV.replace("\n", "\tsource 1\tsource 2\n"),
    "language-codes.txt": TSV.replace("\n", "\tes\ten\n"),
    "decomposed.txt": unicodedata.normalize("NFD", TSV),
    "headerless.tsv": TSV,
    "header.tsv": "Spanish\tEnglish\n\n" + TSV,
    "title.tsv": "My pairs\t\n\t\nSentence 1\tSentence 2\n" + TSV,
    "quoted.tsv": as_csv([("es", "en"), *PAIRS], "\t"),
    "plain.csv": as_csv([("source", "TARGET"), *PAIRS]),
    "headerless.csv": as_csv([(*pair, 4.5) for pair in PAIRS]),
    "unknown-names.csv": as_csv([("n", "left", "right"), *NUMBERED]),
    "mac.csv": as_csv([("es", "en"), *PAIRS]).replace("\r\n", "\r"),
    "excel.csv": "\ufeff"
    + as_csv([("Revisión", "", ""), ("", "", ""), ("ID", "Español", "Inglés"), *NUMBERED, ("", "", "")], ";"),
    "note-named-source.csv": as_csv(
        [("source", "Texto en español", "English text"), *[("web", *p) for p in PAIRS]]
    ),
    "csv-named.txt": as_csv([("text1", "text2"), *PAIRS]),
    "lines.jsonl": "\n\n".join(json.dumps({"id": 1, "sentence1": a, "sentence2": b}) for a, b in PAIRS),
    "nested.jsonl": "\n".join(json.dumps({"id": 1, "translation": {"es": a, "en": b}}) for a, b in PAIRS),
    "with-reference.csv": as_csv([("src", "ref", "mt"), *[(a, "A reference.", b) for a, b in PAIRS]]),
    "pandas.tsv": "0\t1\n" + TSV,
    "pandas-with-index.csv": as_csv([("", 0, 1), *NUMBERED]),
    "sts-dev.csv": "".join(f"main-news\tMSRpar\t2012test\t0001\t4.2\t{a}\t{b}\n" for a, b in PAIRS),
    "plain.txt.gz": gzip.compress(TSV.encode()),
    "plain.txt.xz": lzma.compress(TSV.encode()),
    "plain.csv.bz2": bz2.compress(as_csv([("es", "en"), *PAIRS]).encode()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pairs(tmp_path, name):
    assert read(tmp_path, name, FORMS[name]) == PAIRS


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_needs_its_name(tmp_path, encoding):
    assert read(tmp_path, "a.txt", TSV.encode(encoding), encoding=encoding) == PAIRS
    with pytest.raises(InputError, match=r"line 1: .*`encoding`"):
        read(tmp_path, "a.txt", TSV.encode(encoding))


def test_a_workbook_is_read_from_the_sheet_with_the_pairs(tmp_path):
    book = Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("pairs")
    for row in [["Title"], [], ["id", "es", "en"], *NUMBERED, [], [4, 1999, None]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(UserWarning, match="only 'pairs'"):
        assert [row.texts for row in open_pairs(tmp_path / "a.xlsx")] == [*PAIRS, ("1999", "")]


def test_only_lf_ends_a_line_of_semeval_text(tmp_path):
    pairs = read(tmp_path, "a.txt", "Uno\rdos.\tOne\u2028two.\n\nYa\x85voy.\tComing.\n")
    assert pairs == [("Uno dos.", "One two."), ("", ""), ("Ya voy.", "Coming.")]


def test_a_spreadsheet_cell_may_span_lines_but_a_stray_quote_does_not_join_rows(tmp_path):
    assert read(tmp_path, "a.tsv", 'es\ten\n"Uno\ndos"\t"One\ntwo"\n') == [("Uno dos", "One two")]
    stray = 'es\ten\nVen.\t"Come\nVete ya"\tGo.\n'
    assert read(tmp_path, "a.tsv", stray) == [("Ven.", '"Come'), ('Vete ya"', "Go.")]


def test_columns_are_chosen_by_name_or_number(tmp_path):
    table = as_csv([("a", "B b", "c"), *[("note", *pair) for pair in PAIRS]])
    assert read(tmp_path, "a.csv", table, columns="b_b,C") == PAIRS
    assert read(tmp_path, "a.csv", table, columns="2,3", header=True) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", "Hola.\tHi.\nGracias. Thanks.\n", "line 2: there is no tab"),
        ("a.txt", "1\tHola.\tHi.\n2\tAdiós.\tBye.\n", "`columns='2,3'`"),
        ("a.txt", "seg-1\tUn gato.\tA cat.\nseg-2\tUn perro.\tA dog.\n", "`columns='2,3'`"),
        ("a.txt", "animals\tUn gato.\tA cat.\n" * 5, "`columns='2,3'`"),
        ("a.csv", "id,spanish\n1,Hola.\n", "`columns"),
        ("a.tsv", "es\ten\rHola.\tHi.\r", "CR alone"),
        ("a.txt", "Hola.\tHi.\rAdiós.\tBye.\r", "CR alone"),
        ("a.txt", "Hola.\tHi.\n" + "a" * 20_001 + "\tb\n", "line 2: .*20,000"),
        ("a.txt", "Hola.\tHi.\n" + "a" * 2_000_000, "line 2: .*longer"),
        ("a.txt.gz", gzip.compress(TSV.encode())[:-12], "cannot read"),
        ("a.csv", "Hola.,Hi.,Salut.\nAdiós.,Bye.,Adieu.\n", "`columns"),
        ("a.csv", "id,english,label\n1,Hello.,yes\n", "`columns"),
        ("a.csv", "source,mt,target\nHola.,Hi.,Hello.\n", "`columns"),
        ("a.tsv", "id\tenglish\tscore\n1\tHello there.\t4.5\n", "cannot tell which two columns"),
        ("a.txt.gz", gzip.compress(TSV.encode())[:14] + bytes(range(255, 99, -1)), "cannot read"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHola.\n", "cnrc-sts align"),
        ("a.json", '{\n "save": "Guardar"\n}', "the original language too"),
        (
            "a.csv",
            "foo,bar\nHola a todos.,Hi all.\nAdiós a todos.,Bye all.\n",
            "`header=True` or `header=False`",
        ),
        ("a.csv", "es,en\nSí, claro,Of course\n", "line 2: there are 3 cells"),
        ("a.csv", 'es,en\n"Hola,Hi\nAdiós,Bye\n', "line 2: the quotes"),
        ("a.jsonl", '{"es": "Hola", "en": "Hi"}\n{"es": "Adiós"}\n', "line 2: .*'en'"),
        ("a.jsonl", '{"es": "Hola", "en": "Hi"}\n{"es": \n', "line 2: this is not a JSON object"),
        ("a.xlsx", "not a workbook", "not a readable xlsx"),
        ("a.xls", "old", "save it as xlsx"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, name, content)


def test_parallel_files_of_different_lengths_give_both_counts(tmp_path):
    (tmp_path / "es").write_text("Uno\nDos\n")
    (tmp_path / "en").write_text("One\nTwo\nThree\nFour\n")
    with pytest.raises(InputError, match=r"es has 2 lines but .*en has 4"):
        list(open_pairs(tmp_path / "es", tmp_path / "en"))


def test_two_files_of_pairs_are_not_parallel_files(examples):
    with pytest.raises(InputError, match="one file of pairs at a time"):
        list(open_pairs(examples / "STS.input.news.txt", examples / "STS.input.everyday.txt"))


def test_an_unclosed_quote_spoils_only_its_own_row(tmp_path):
    (tmp_path / "a.csv").write_text('es,en\n"Uno,One\nDos,Two\n"Tres",Three\n')
    rows = [(row.line, row.problem is None) for row in open_pairs(tmp_path / "a.csv").rows]
    assert rows == [(2, False), (3, True), (4, True)]


TEXTS = st.text("añ ,;\"\t\n'", max_size=8).map(lambda text: f"x{text}.")


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=5), st.sampled_from(",;"))
def test_whatever_a_spreadsheet_writes_as_csv_is_read_back(tmp_path_factory, pairs, delimiter):
    content = as_csv([("es", "en"), *pairs], delimiter)
    assert read(tmp_path_factory.mktemp("csv"), "a.csv", content) == [
        tuple(map(clean, pair)) for pair in pairs
    ]
