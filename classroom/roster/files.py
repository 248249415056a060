"""Tells what kind of file a class list is from its contents, since its name may mislead."""

from dataclasses import replace

import puremagic
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.limits import MAX_LIST_BYTES, MEGABYTE, Refused
from classroom.roster import decoding, delimited, workbooks
from classroom.roster.sheets import Sheet

_OTHER_KINDS = {
    (".pdf",): gettext_lazy(
        "This is a PDF, which Cardinal cannot read. Copy the names from it and paste them, "
        "or export the list as CSV or .xlsx."
    ),
    (".doc", ".xls"): gettext_lazy(
        "This is an old Office file, such as .xls, or a workbook with a password. "
        "Open it and save it as .xlsx or CSV with no password, or copy the names and paste them."
    ),
    (".png", ".jpeg", ".gif", ".heic", ".heif"): gettext_lazy(
        "This is a picture, which Cardinal cannot read. Type or paste the names instead."
    ),
    (".gz", ".7z", ".rar"): gettext_lazy(
        "This is a compressed file. Unpack it, and choose the CSV or .xlsx file inside."
    ),
    (".html", ".xml", ".rtf", ".json"): gettext_lazy(
        "This is a web page or a document rather than a spreadsheet. "
        "Open it and save it as .xlsx or CSV, or copy the names and paste them."
    ),
}


def open_file(data: bytes, encoding: str = "") -> list[Sheet]:
    """The file's sheets that have anything in them: at least one, or it is refused."""
    _check_size(len(data))
    kinds = _possible_kinds(data)
    if kinds & {".xlsx", ".zip"}:
        return _not_empty(workbooks.read_sheets(data))
    for extensions, advice in _OTHER_KINDS.items():
        if kinds.intersection(extensions):
            raise Refused(str(advice))
    text, assumed = decoding.decode(data, encoding)
    return _not_empty([replace(delimited.read_sheet(text), assumed_encoding=assumed)])


def open_pasted(text: str) -> list[Sheet]:
    _check_size(len(text))
    return _not_empty([delimited.read_sheet(text)])


def _possible_kinds(data: bytes) -> set[str]:
    try:
        return {match.extension for match in puremagic.magic_string(data)}
    except (puremagic.PureError, ValueError):
        return set()


def _check_size(size: int) -> None:
    if size > MAX_LIST_BYTES:
        raise Refused(too_big_message())


def too_big_message() -> str:
    return _(
        "The list is larger than %(limit)d MB. "
        "Copy just this class’s names and ids, and paste them."
    ) % {"limit": MAX_LIST_BYTES // MEGABYTE}


def _not_empty(sheets: list[Sheet]) -> list[Sheet]:
    if filled := [sheet for sheet in sheets if sheet.rows]:
        return filled
    raise Refused(_("The list is empty. Paste some names, or choose a file that has them."))
