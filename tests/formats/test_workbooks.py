"""Workbooks of several sheets, and the limit on their size."""

import json
import zipfile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from cnrc_sts.base.errors import InputError
from cnrc_sts.formats import sheets
from cnrc_sts.formats.pairs import open_pairs

CAT = ("El gato duerme en el sofá.", "The cat is asleep on the sofa.")
SISTER = ("Mi hermana vive en una casa grande.", "My sister lives in a big house.")
UNRELATED = ("La tienda cierra los domingos.", "Our newsletter comes out every month.")
WRONG_NUMBER = ("La garantía dura 24 meses.", "The warranty lasts 12 months.")
FRENCH = ("Ma sœur habite dans une grande maison.", SISTER[1])
SHEETS = {
    "Notes": [("Author", "Ana"), ("Rows", "=COUNTA(Home!A:A)")],
    "Home": [("es", "en"), UNRELATED, CAT],
    "Shop": [
        ("Spring list", None, None),
        ("id", "en", "es"),
        (7, *UNRELATED[::-1]),
        (8, *WRONG_NUMBER[::-1]),
    ],
    "More": [SISTER, UNRELATED],
}


def saved(path, content, change=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for title, rows in content.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(path)
    return path


def content_of(path):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(path)}


def test_filter_reads_every_sheet_of_pairs_and_keeps_the_others(cli, tmp_path):
    kept, rejected, reasons = (tmp_path / name for name in ("kept.xlsx", "rejected.xlsx", "reasons.jsonl"))
    source = saved(tmp_path / "in.xlsx", SHEETS)
    outcome = cli(
        "filter",
        source,
        "--min-score",
        2,
        "--model",
        "fast",
        "-o",
        kept,
        "--rejected",
        rejected,
        "--reasons",
        reasons,
    )
    assert "not from 'Notes'" in outcome.err
    without = {title: [row for row in rows if UNRELATED[0] not in row] for title, rows in SHEETS.items()}
    assert content_of(kept) == without
    assert content_of(rejected) == {
        "Home": SHEETS["Home"][:2],
        "Shop": SHEETS["Shop"][:3],
        "More": [UNRELATED],
    }
    places = [(row["key"], row["line"]) for row in map(json.loads, reasons.read_text().splitlines())]
    assert places == [("Home", 2), ("Shop!7", 3), ("More", 2)]


def test_a_row_that_moves_up_keeps_what_belongs_to_it(cli, tmp_path):
    def decorate(book):
        sheet = book["Home"]
        sheet["A3"].font, sheet["A3"].comment = Font(bold=True), Comment("Checked", "Ana")
        sheet["B3"].hyperlink, sheet["A2"].hyperlink = "https://example.org/cat", "https://example.org/shop"
        sheet.add_table(Table(displayName="Pairs", ref="A1:C4"))

    rows = [("es", "en", "size"), UNRELATED, (*CAT, "=LEN(A3)"), SISTER[::-1]]
    source = saved(tmp_path / "in.xlsx", {"Home": rows}, decorate)
    cli("filter", source, "--model", "fast", "--orient", "-o", tmp_path / "out.xlsx")
    sheet = load_workbook(tmp_path / "out.xlsx")["Home"]
    assert list(sheet.values) == [rows[0], (*CAT, "=LEN(A2)"), (*SISTER, None)]
    assert (sheet["A2"].font.bold, sheet["A2"].comment.text, sheet["A2"].hyperlink) == (True, "Checked", None)
    assert (sheet["B2"].hyperlink.target, sheet.tables["Pairs"].ref) == ("https://example.org/cat", "A1:C3")


def filtered(cli, tmp_path, content, change=lambda book: None):
    outcome = cli(
        "filter", saved(tmp_path / "in.xlsx", content, change), "--model", "fast", "-o", tmp_path / "out.xlsx"
    )
    assert outcome.code == 0, outcome.err
    return tmp_path / "out.xlsx"


def test_a_sheet_that_only_looks_like_pairs_is_kept_whole(cli, tmp_path):
    content = {
        "Log": [UNRELATED, ("Ayer revisamos todos los archivos.", "Waiting for an answer from the client.")],
        "Stats": [("Week", "es-ES", "en-GB"), ("First", 120, 131), ("Second", 98, 104)],
        "Home": [("es", "en"), CAT, SISTER],
    }
    assert content_of(filtered(cli, tmp_path, content)) == content


@pytest.mark.parametrize(
    "header", [("Spanisch", "Englisch"), ("Ausgangstext", "Zieltext"), ("Links", "Rechts")]
)
def test_pairs_are_read_under_a_header_in_any_words(cli, tmp_path, header):
    content = {"Home": [("es", "en"), CAT], "More": [header, CAT, UNRELATED, SISTER]}
    assert content_of(filtered(cli, tmp_path, content))["More"] == [header, CAT, SISTER]


def test_a_table_may_start_far_down_and_a_far_cell_have_a_style(cli, tmp_path):
    def decorate(book):
        book["Home"]["XFD100000"].font = Font(bold=True)

    content = {"Home": [*[()] * 60, ("es", "en"), UNRELATED, CAT]}
    assert content_of(filtered(cli, tmp_path, content, decorate))["Home"][60:] == [("es", "en"), CAT]


def test_merged_cells_and_rich_text_outlast_a_rejected_row(cli, tmp_path):
    bold, italic = InlineFont(b=True), TextBlock(InlineFont(i=True), "duerme en el sofá.")
    rich = CellRichText(TextBlock(bold, "El gato "), italic)

    def decorate(book):
        book["Home"].merge_cells("A2:A4")
        book["Home"]["B3"] = CellRichText(TextBlock(bold, "El gato"), " ", italic)

    content = {"Home": [("page", "es", "en"), ("Front", *UNRELATED), (None, *CAT), (None, *SISTER)]}
    sheet = load_workbook(filtered(cli, tmp_path, content, decorate), rich_text=True)["Home"]
    assert (sheet["A2"].value, str(sheet.merged_cells), sheet["B2"].value) == ("Front", "A2:A3", rich)


def test_a_sheet_in_a_language_that_the_model_lacks_is_named(cli, tmp_path):
    source = saved(
        tmp_path / "in.xlsx", {"Home": [("es", "en"), CAT], "North": [("fi", "en"), ("Kissa", "Cat")]}
    )
    assert "sheet 'North'" in cli("filter", source, "--model", "fast").err


def test_check_names_the_sheet_of_a_finding(cli, tmp_path):
    command = ["check", saved(tmp_path / "in.xlsx", SHEETS), "--only", "number", "--json"]
    summary = json.loads(cli(*command).out)
    (finding,) = summary["findings"]
    assert (summary["units"], finding["key"], finding["line"]) == (6, "Shop!8", 4)
    (tmp_path / "ok.json").write_text(json.dumps({"findings": [finding | {"key": "8", "here_only": True}]}))
    assert cli(*command, "--accept", tmp_path / "ok.json").code == 0


def test_each_sheet_has_its_own_languages(cli, tmp_path):
    source = saved(tmp_path / "in.xlsx", {"es": [("es", "en"), CAT], "fr": [("fr", "en"), FRENCH, CAT]})
    findings = json.loads(cli("check", source, "--only", "language", "--json").out)["findings"]
    assert [(each["key"], each["line"]) for each in findings] == [("fr", 3)]
    cli("filter", source, "--model", "fast", "--languages", "es+en", "-o", tmp_path / "out.xlsx")
    assert content_of(tmp_path / "out.xlsx") == content_of(source)


def test_predict_writes_each_sheet_under_its_own_header(cli, tmp_path):
    command = ["predict", saved(tmp_path / "in.xlsx", SHEETS), "--model", "fast", "--flags", "none"]
    cli(*command, "-o", tmp_path / "out.xlsx")
    written = content_of(tmp_path / "out.xlsx")
    assert [(title, rows[0][:3], len(rows)) for title, rows in written.items()] == [
        ("Home", ("es", "en", "score"), 3),
        ("Shop", ("id", "en", "es"), 3),
        ("More", ("text1", "text2", "score"), 3),
    ]
    assert cli(*command, "--format", "table").out.splitlines()[3] == "id\ten\tes\tscore\tflags"


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    source = saved(tmp_path / "in.xlsx", SHEETS)
    with zipfile.ZipFile(source, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 2**20)
    monkeypatch.setattr(sheets, "MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        open_pairs(source)
