"""Making small class lists, and reading them as the product does."""

from dataclasses import astuple
from io import BytesIO

import openpyxl

from classroom.roster import files, reading
from classroom.roster.layout import find_layout

ADA_AND_BEN = [("Ada", "Lovelace", "001"), ("Ben", "Okri", "002")]


def read(source, encoding=""):
    sheets = (
        files.open_pasted(source) if isinstance(source, str) else files.open_file(source, encoding)
    )
    return reading.read(find_layout(sheets[reading.likeliest_sheet(sheets)]))


def children(source):
    return [astuple(child) for child in read(source).children]


def names(source):
    return [(given, family) for given, family, _ in children(source)]


def skipped(source):
    return {each.row: each.reason for each in read(source).skipped}


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    file = BytesIO()
    book.save(file)
    return file.getvalue()
