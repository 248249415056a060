"""Reads an .xlsx workbook, once it is known to be of a safe size."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from copy import copy
from io import BytesIO
from operator import itemgetter
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

import openpyxl
from django.utils.translation import gettext as _

from classroom.limits import MAX_LIST_ROWS, MAX_UNPACKED_BYTES, MEGABYTE, Refused
from classroom.roster.sheets import TOP_ROWS, Sheet, filled_rows, too_many_rows

# Time and memory go by XML elements, not bytes. This many is 5,000 rows of about 30 columns.
_MOST_ELEMENTS = 600_000
# Cells and their text are streamed. Styles and the rest are held whole, at far greater cost.
_STREAMED = re.compile(r"xl/(worksheets/[^/]+|sharedStrings\.xml|calcChain\.xml)")
_COST_OF_HOLDING = 6
# Empty cells count too: one formatted cell at the far edge makes a row of 16,384.
_MOST_CELLS = 3_000_000
_LAST_ROW = 1_048_576
_MOST_SHEETS = 100
_PADDED_WITH_ZEROS = re.compile("0{2,20}")


def read_sheets(data: bytes) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check_size(archive)
            _check_kind(archive.namelist())
        return _read(data)
    except Refused:
        raise
    except Exception:  # A damaged workbook can make openpyxl raise almost anything.
        raise Refused(
            _(
                "This workbook is damaged, or was not saved completely. "
                "Open it and save it again, or copy the names and paste them."
            )
        ) from None


def _check_kind(parts: list[str]) -> None:
    if any(re.fullmatch(r"xl/workbook\d*\.xml", part) for part in parts):
        return
    if any(part.lower().endswith((".csv", ".xlsx")) for part in parts):
        raise Refused(
            _("This is a zip file. Unpack it, and choose the list inside, such as users.csv.")
        )
    raise Refused(
        _(
            "This is not an .xlsx workbook: it may be a Word, Numbers or OpenDocument file. "
            "Save it as .xlsx or CSV, or copy the names and paste them."
        )
    )


def _check_size(archive: ZipFile) -> None:
    size = elements = 0
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise _unpacks_too_large()
    for part in archive.infolist():
        cost = 1 if _STREAMED.fullmatch(part.filename) else _COST_OF_HOLDING
        for chunk in _really_unpacked(archive, part):
            size += len(chunk)
            elements += cost * (chunk.count(b"<") - chunk.count(b"</"))
            if size > MAX_UNPACKED_BYTES:
                raise _unpacks_too_large()
            if elements > _MOST_ELEMENTS:
                raise _too_many_cells()


def _really_unpacked(archive: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    """A part in small pieces, to its true end: the size that a zip states can be a lie."""
    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    unbounded = copy(part)
    unbounded.file_size = 2 * MAX_UNPACKED_BYTES
    with archive.open(unbounded) as stream:
        while chunk := stream.read(64 * 1024):
            yield chunk


def _unpacks_too_large() -> Refused:
    return Refused(
        _(
            "The workbook unpacks to more than %(limit)d MB. "
            "Copy just this class’s names and ids, and paste them."
        )
        % {"limit": MAX_UNPACKED_BYTES // MEGABYTE}
    )


def _too_many_cells() -> Refused:
    return Refused(
        _(
            "The workbook has more cells than a class list of %(limit)s rows needs. "
            "Copy just this class’s names and ids, and paste them."
        )
        % {"limit": f"{MAX_LIST_ROWS:,}"}
    )


def _read(data: bytes) -> list[Sheet]:
    cells_left = _MOST_CELLS

    def records(worksheet: Any) -> Iterator[tuple[int, list[str]]]:
        nonlocal cells_left
        # Some programs state a sheet's size wrongly, which would cut its rows short.
        worksheet.reset_dimensions()
        rows = zip(range(1, _LAST_ROW + 1), worksheet.iter_rows(), strict=False)
        for number, row in filter(itemgetter(1), rows):
            cells_left -= len(row)
            if cells_left < 0:
                raise _too_many_cells()
            yield number, [_as_shown(cell) for cell in row]

    # It warns of each feature that it leaves out, and none of them holds a name.
    warnings.filterwarnings("ignore", module="openpyxl")
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = []
    with closing(book):
        if len(book.worksheets) > _MOST_SHEETS:
            raise _too_many_cells()
        for worksheet in book.worksheets:
            if worksheet.sheet_state == "visible":
                sheets.append(Sheet(filled_rows(records(worksheet)), worksheet.title))
            if sum(len(sheet.rows) for sheet in sheets) > MAX_LIST_ROWS + TOP_ROWS:
                raise too_many_rows()
    return sheets


def _as_shown(cell: Any) -> str:
    """A number keeps the leading zeros that its format gives it."""
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        # Excel turns the name True into this.
        return str(value)
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        padded = _PADDED_WITH_ZEROS.fullmatch(cell.number_format or "")
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return str(value)
