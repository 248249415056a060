"""Opening a download with other libraries than those that wrote it."""

import csv
from io import BytesIO, StringIO

from openpyxl import load_workbook


def csv_rows(content):
    return list(csv.DictReader(StringIO(content.decode("utf-8-sig"), newline="")))


def workbook(content):
    """Each sheet's rows, by their headings."""
    sheets = {}
    for sheet in load_workbook(BytesIO(content)):
        headings, *rows = sheet.values
        sheets[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return sheets
