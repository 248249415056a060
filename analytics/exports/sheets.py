"""Tables as CSV and XLSX, written a row at a time, with text that stays text."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, count, islice
from pathlib import Path
from typing import IO, Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

Cell = str | int | float | date | datetime | None

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# Excel's limit, less the headings.
ROWS_A_WORKSHEET = 1_048_575

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_FORMULA = r"[=+\-@\uff1d\uff0b\uff0d\uff20]"
# What a spreadsheet would run, or turn into a number, a date or a truth value.
_MISREAD = re.compile(
    rf"""
    \s*{_FORMULA} | ['\t\r\n] | (?:true|false)\Z
    | (?!(?:0|[1-9]\d{{0,10}})\Z) (?=.*\d) (?:[\d\s.,:/%$£€()e+-] | {_MONTH} | [ap]m?)++ \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Where the list separator is a semicolon, Excel begins a new cell at one, even within quotes.
_FORMULA_WITHIN = re.compile(rf';(?=[\s"]*{_FORMULA})')


@dataclass(frozen=True)
class Sheet:
    title: str
    # Each heading, with its column's width in characters.
    columns: dict[str, int]
    rows: Iterable[Sequence[Cell]]


def write_csv(sheet: Sheet, file: IO[bytes]) -> None:
    # Without a byte-order mark Excel takes UTF-8 for the computer's old code page.
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))
    for row in chain([list(sheet.columns)], sheet.rows):
        writer.writerow([_for_csv(cell) for cell in row])


def _for_csv(cell: Cell) -> Cell:
    if not isinstance(cell, str):
        return cell
    text = _FORMULA_WITHIN.sub(";'", cell) if ";" in cell else cell
    return f"'{text}" if _MISREAD.match(text) else text


def write_xlsx(sheets: Iterable[Sheet], file: IO[bytes], scratch: Path | None = None) -> None:
    """With a `scratch` folder, rows wait there and not in memory."""
    options = {"constant_memory": True, "tmpdir": scratch} if scratch else {"in_memory": True}
    book = Workbook(file, {**options, "use_zip64": True})
    formats = {
        "heading": book.add_format({"bold": True, "bottom": 1, "text_wrap": True}),
        # The text format keeps 3/12 as it is even when someone edits the cell.
        str: book.add_format({"num_format": "@"}),
        date: book.add_format({"num_format": "yyyy-mm-dd", "align": "left"}),
        datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss", "align": "left"}),
    }
    for sheet in sheets:
        _add_worksheets(book, sheet, formats)
    # Not in a `with`, which would go on to pack a workbook that has failed or been withdrawn.
    try:
        book.close()
    except FileCreateError as error:
        raise OSError(str(error)) from error


def _add_worksheets(book: Any, sheet: Sheet, formats: dict[Any, Any]) -> None:
    rows = iter(sheet.rows)
    first = list(islice(rows, 1))
    for part in count(1):
        worksheet = book.add_worksheet(sheet.title if part == 1 else f"{sheet.title} {part}")
        worksheet.freeze_panes(1, 1)
        for column, (heading, width) in enumerate(sheet.columns.items()):
            worksheet.set_column(column, column, width)
            worksheet.write_string(0, column, heading, formats["heading"])
        # Otherwise Excel flags each answer, such as "7", and offers to convert it.
        worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        number = 0
        for number, row in enumerate(islice(chain(first, rows), ROWS_A_WORKSHEET), start=1):
            _write_row(worksheet, number, row, formats)
        worksheet.autofilter(0, 0, number, len(sheet.columns) - 1)
        if not (first := list(islice(rows, 1))):
            return


def _write_row(worksheet: Any, number: int, row: Sequence[Cell], formats: dict[Any, Any]) -> None:
    for column, cell in enumerate(row):
        if cell is None or cell == "":
            continue
        if isinstance(cell, date):
            worksheet.write_datetime(number, column, cell, formats[type(cell)])
        elif not isinstance(cell, str):
            worksheet.write_number(number, column, cell)
        elif cell.startswith("<r>"):
            # XlsxWriter would take this for its own markup, and copy it in unescaped.
            worksheet.write_rich_string(number, column, cell[0], formats[str], cell[1:])
        else:
            worksheet.write_string(number, column, cell, formats[str])
