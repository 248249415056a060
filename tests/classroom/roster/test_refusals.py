"""What is not a class list, or is too much of one, is refused with what to do instead."""

import random
import struct
import tracemalloc
import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from classroom.limits import MAX_LIST_BYTES, MEGABYTE, Refused
from tests.classroom.roster.lists import read, workbook

SHEET = "xl/worksheets/sheet1.xml"


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def workbook_with_rows(xml):
    with ZipFile(BytesIO(workbook(Oak=[["Ada"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name != SHEET}
    namespace = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = b'<worksheet xmlns="%s"><sheetData>%s</sheetData></worksheet>' % (namespace, xml)
    return zipped({**parts, SHEET: sheet})


def understating_its_last_part(data):
    """The zip's directory claims that the part is its first byte, with a checksum to match."""
    entry = data.rindex(b"PK\x01\x02")
    forged = bytearray(data)
    struct.pack_into("<I", forged, entry + 16, zlib.crc32(b"<"))
    struct.pack_into("<I", forged, entry + 24, 1)
    return bytes(forged)


NOT_LISTS = {
    "empty": (b"", "is empty"),
    "blank": (b"\xef\xbb\xbf \r\n,,\r\n", "is empty"),
    "empty workbook": (workbook(Oak=[]), "is empty"),
    "PDF": (b"%PDF-1.7\n1 0 obj", "is a PDF.*paste"),
    "old Excel": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), r"\.xls,.*save it as \.xlsx"),
    "photo": (b"\xff\xd8\xff\xe0\x00\x10JFIF", "is a picture"),
    "web page": (b"<html><table><tr><td>Ada", "web page"),
    "rich text": (rb"{\rtf1\ansi Ada}", "document"),
    "zip": (zipped({"users.csv": "Ada"}), "Unpack it"),
    "Word": (zipped({"word/document.xml": "<w/>"}), "not an .xlsx workbook"),
    "cut short": (workbook(Oak=[["Ada"]])[:900], "damaged"),
    "broken inside": (workbook_with_rows(b"<row>"), "damaged"),
    "past the last row": (workbook_with_rows(b'<row r="2000000000"><c/></row>'), "is empty"),
    "noise": (random.Random(1).randbytes(4000), "not text"),
}


@pytest.mark.parametrize("kind", NOT_LISTS)
def test_other_files_are_named_for_what_they_are(kind):
    data, advice = NOT_LISTS[kind]
    with pytest.raises(Refused, match=advice):
        read(data)


def test_a_list_may_have_5000_rows_below_its_headings_and_no_more():
    assert len(read("Name\n" + "Ada\n" * 5000).entries) == 5000
    with pytest.raises(Refused, match="more than 5,000 rows"):
        read("Name\n" + "Ada\n" * 5001)


def test_a_million_empty_rows_at_the_end_are_no_rows():
    assert len(read("Name,ID\nAda,1\n" + ",\r\n" * 1_000_000).entries) == 1


ROW = b'<row><c t="inlineStr"><is><t>Ada</t></is></c></row>'
TOO_MUCH = {
    "bytes": (lambda: b"a" * (MAX_LIST_BYTES + 1), "larger than 5 MB"),
    "rows": (lambda: b"a\n" * (MAX_LIST_BYTES // 2), "5,000 rows"),
    "columns": (lambda: b"a," * (MAX_LIST_BYTES // 2), "500 columns"),
    "workbook rows": (lambda: workbook_with_rows(ROW * 6000), "5,000 rows"),
    "workbook cells": (lambda: workbook_with_rows(b"<row>%s</row>" % (b"<c/>" * 10**6)), "cells"),
    "zip bomb": (lambda: workbook_with_rows(b" " * 51 * MEGABYTE), "more than 50 MB"),
    "zip bomb that lies": (
        lambda: understating_its_last_part(workbook_with_rows(b" " * 51 * MEGABYTE)),
        "more than 50 MB",
    ),
}


@pytest.mark.parametrize("kind", TOO_MUCH)
def test_a_list_past_a_limit_is_refused_in_little_memory(kind):
    make, cause = TOO_MUCH[kind]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(Refused, match=cause):
            read(data)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * MAX_LIST_BYTES
