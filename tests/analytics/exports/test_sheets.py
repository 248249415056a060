import codecs
from datetime import date
from io import BytesIO

import pytest
from openpyxl import load_workbook

from analytics.exports import sheets
from analytics.exports.sheets import Sheet, write_csv, write_xlsx
from tests.analytics.exports.opening import csv_rows, workbook

MISREAD = ["3/12", "1 1/2", "007", "1e5", "3-4", "Mar 5", "TRUE", "123456789012345678"]
FORMULAS = ["=1+1", "+Ada", "-Ada", "@Ada", " =1+1", "\t=1+1"]
PLAIN = ["Zoë Wróbel", "李梅", "O’Neill, Sam", 'Ada "A"', "May", "7", "2/3 = 3/4", "<r>Ada</r>"]


def as_csv(*cells):
    file = BytesIO()
    write_csv(Sheet("One", {"Cell": 9}, [[cell] for cell in cells]), file)
    return file.getvalue()


def as_xlsx(*cells, scratch=None):
    file = BytesIO()
    write_xlsx([Sheet("One", {"Cell": 9}, ([cell] for cell in cells))], file, scratch)
    return file.getvalue()


@pytest.mark.parametrize("text", MISREAD + FORMULAS)
def test_csv_guards_text_that_a_spreadsheet_would_convert_or_run(text):
    assert csv_rows(as_csv(text)) == [{"Cell": f"'{text}"}]


def test_csv_guards_a_formula_after_a_semicolon():
    assert csv_rows(as_csv("Ada;=1+1")) == [{"Cell": "Ada;'=1+1"}]


def test_csv_leaves_other_text_alone_and_says_that_it_is_utf8():
    content = as_csv(*PLAIN)
    assert content.startswith(codecs.BOM_UTF8)
    assert [row["Cell"] for row in csv_rows(content)] == PLAIN


@pytest.mark.parametrize("on_disk", [False, True])
def test_xlsx_keeps_all_text_as_text(on_disk, tmp_path):
    texts = MISREAD + FORMULAS + PLAIN
    content = as_xlsx(*texts, scratch=tmp_path if on_disk else None)
    _, *cells = load_workbook(BytesIO(content))["One"]["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in texts]
    assert not list(tmp_path.iterdir())


def test_xlsx_keeps_numbers_and_dates_fit_for_sums_and_sorting():
    _, *cells = load_workbook(BytesIO(as_xlsx(0, 2.5, date(2030, 3, 12))))["One"]["A"]
    assert [cell.data_type for cell in cells] == ["n", "n", "d"]


def test_rows_past_excels_limit_go_on_to_another_sheet(monkeypatch):
    monkeypatch.setattr(sheets, "ROWS_A_WORKSHEET", 2)
    book = workbook(as_xlsx(1, 2, 3, 4))
    assert book == {"One": [{"Cell": 1}, {"Cell": 2}], "One 2": [{"Cell": 3}, {"Cell": 4}]}
