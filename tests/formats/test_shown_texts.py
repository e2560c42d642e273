"""Subtitles and workbook cells are read as they are shown."""

import datetime

import openpyxl
import pytest

from cnrc_sts.formats.cell_formats import SheetRow
from cnrc_sts.formats.copies import copied_rows
from cnrc_sts.formats.pairs import open_pairs
from cnrc_sts.formats.subtitles import read_cues

TIMING = "00:00:04,000 --> 00:00:07,000"
DAY = datetime.datetime(2024, 3, 5, 18, 7)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("1|@|x < y and <i>y</i> > z {sic}", [["x < y and y > z {sic}"]]),
        ("1|@|In|1874||2|@|{\\an8}Or|1875", [["In", "1874"], ["Or", "1875"]]),
        ("1|@|1874|2|@|||3|@|Yes", [["1874"], [""], ["Yes"]]),
        ("WEBVTT||@|<v Al>NOTE it||NOTE a|comment||NOTES-1|@|<c.red>Two</c> &lt;", [["NOTE it"], ["Two <"]]),
    ],
)
def test_a_cue_keeps_all_its_words(content, texts):
    assert [cue.lines for cue in read_cues(content.replace("@", TIMING).split("|"), "a")] == texts


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.125, "0%", "13%"),
        (1234.5, '#,##0.00\\ [$€-407];[Red]"x"', "1,234.50 €"),
        (-3, '"$"0.#_);\\("$"0.#\\)', "($3)"),
        (7, "000", "007"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (0.5, "# ?/?", None),
        (0.5, "General", None),
        (DAY, "mmmm yyyy", "March 2024"),
        (DAY, "[$-409]ddd d/mm/yy h:mm AM/PM;@", "Tue 5/03/24 6:07 PM"),
        (DAY.time(), "hh:mm:ss", "18:07:00"),
    ],
)
def test_a_cell_is_read_in_its_number_format(value, number_format, shown):
    assert SheetRow([value], [number_format]).shown(0) == shown


def test_a_workbook_is_read_and_written_back_with_its_number_formats(tmp_path):
    book = openpyxl.Workbook()
    for row in (["english", "spanish"], [0.5, "50 %"]):
        book.active.append(row)
    book.active["A2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    file = open_pairs(tmp_path / "a.xlsx")
    with copied_rows([tmp_path / "b.xlsx"], file, None) as write:
        write(next(iter(file)))
    assert [set(row.texts) for row in open_pairs(tmp_path / "b.xlsx")] == [{"50%", "50 %"}]
