"""Files that could be misread without a word, and outputs that could lose something."""

import gzip
import json
import zipfile

import openpyxl
import pytest

from cnrc_sts import InputError, StsWarning
from cnrc_sts.formats.pairs import open_pairs

PAIRS = [("The cat sleeps.", "El gato duerme."), ("The shop is closed.", "La tienda está cerrada.")]


def texts(path):
    return [row.texts for row in open_pairs(path)]


def lines_of_json(objects):
    return "".join(json.dumps(each) + "\n" for each in objects)


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def cells(path):
    return list(openpyxl.load_workbook(path).active.values)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("nested.jsonl", lines_of_json({"id": 1, "translation": {"en": a, "es": b}} for a, b in PAIRS)),
        ("three.jsonl", lines_of_json({"src": a, "ref": "Otra cosa.", "mt": b} for a, b in PAIRS)),
        ("pandas.tsv", "\t0\t1\n" + "".join(f"{at}\t{a}\t{b}\n" for at, (a, b) in enumerate(PAIRS))),
    ],
)
def test_what_other_tools_export_gives_its_pairs(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert [set(pair) for pair in texts(tmp_path / name)] == list(map(set, PAIRS))


def test_a_missing_value_is_an_empty_side(tmp_path):
    rows = [{"en": "A cat.", "es": text} for text in ("Un gato.", float("nan"), None)]
    (tmp_path / "pairs.jsonl").write_text(lines_of_json(rows))
    assert [min(pair, key=len) for pair in texts(tmp_path / "pairs.jsonl")] == ["A cat.", "", ""]


def test_a_tab_inside_a_text_draws_a_warning(tmp_path):
    (tmp_path / "pairs.txt").write_text("El gato\tduerme.\tThe cat sleeps.\n" + "Un perro.\tA dog.\n" * 3)
    with pytest.warns(StsWarning, match="line 1"):
        texts(tmp_path / "pairs.txt")


def test_a_broken_archive_and_subtitles_are_refused(tmp_path):
    (tmp_path / "pairs.tsv.gz").write_bytes(gzip.compress(b"Un gato.\tA cat.\n" * 99)[:10] + b"\xff" * 40)
    (tmp_path / "es.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nHola.\n")
    for name, cause in (("pairs.tsv.gz", "cannot read"), ("es.srt", "cnrc-sts align")):
        with pytest.raises(InputError, match=cause):
            texts(tmp_path / name)


def test_a_strict_workbook_is_never_read_as_empty(tmp_path):
    workbook(tmp_path / "usual.xlsx", [("en", "es"), *PAIRS])
    with (
        zipfile.ZipFile(tmp_path / "usual.xlsx") as usual,
        zipfile.ZipFile(tmp_path / "x.xlsx", "w") as strict,
    ):
        for name in usual.namelist():
            content = usual.read(name)
            for kind, part in ((b"spreadsheetml", b"main"), (b"officeDocument", b"relationships")):
                old = b"schemas.openxmlformats.org/%s/2006/%s" % (kind, part)
                content = content.replace(old, b"purl.oclc.org/ooxml/%s/%s" % (kind, part))
            strict.writestr(name, content)
    with pytest.raises(InputError, match="Strict Open XML"):
        texts(tmp_path / "x.xlsx")


def test_filter_adds_no_apostrophe_to_a_dash(cli, tmp_path):
    workbook(tmp_path / "in.xlsx", [("en", "es"), ("- The cat sleeps.", "- El gato duerme.")])
    outcome = cli("filter", tmp_path / "in.xlsx", "--model", "fast", "--min-score", 1)
    assert outcome.out.splitlines()[1] == "- The cat sleeps.\t- El gato duerme."


def test_a_workbook_keeps_a_long_id_and_warns_of_a_long_cell(cli, tmp_path):
    row = {"id": 1234567890123456789, "note": "x" * 40_000, "en": PAIRS[0][0], "es": PAIRS[0][1]}
    (tmp_path / "in.jsonl").write_text(lines_of_json([row]))
    outcome = cli(
        "predict", tmp_path / "in.jsonl", "--model", "fast", "--flags", "none", "-o", tmp_path / "o.xlsx"
    )
    assert "row 2: a cell is cut at 32,767 characters" in outcome.err
    assert cells(tmp_path / "o.xlsx")[1][0] == "1234567890123456789"


def test_an_output_is_compressed_or_refused(cli, examples, tmp_path):
    command = ["predict", examples / "review.csv", "--model", "fast", "--flags", "none", "-o"]
    assert cli(*command, tmp_path / "X.TSV.GZ").code == 0
    assert b"\tscore" in gzip.decompress((tmp_path / "X.TSV.GZ").read_bytes())
    assert "compressed already" in cli(*command, tmp_path / "x.xlsx.gz").err
    assert not (tmp_path / "x.xlsx.gz").exists()


def test_keys_that_a_careless_pattern_would_never_finish_are_read(tmp_path):
    key = "a_" * 60 + "a!"
    (tmp_path / "es.po").write_text(f'msgid "{key}"\nmsgstr "Hola"\n')
    assert [set(pair) for pair in texts(tmp_path / "es.po")] == [{key, "Hola"}]
