"""Tells what kind of file a class list is from its contents, since its name may mislead."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.limits import MAX_LIST_BYTES, MEGABYTE, Refused
from classroom.roster import decoding, delimited, workbooks
from classroom.roster.sheets import Sheet

_OTHER_KINDS = {
    rb"%PDF-": gettext_lazy(
        "This is a PDF, which Cardinal cannot read. Copy the names from it and paste them, "
        "or export the list as CSV or .xlsx."
    ),
    rb"\xd0\xcf\x11\xe0": gettext_lazy(
        "This is an old Office file, such as .xls, or a workbook with a password. "
        "Open it and save it as .xlsx or CSV with no password, or copy the names and paste them."
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyphei": gettext_lazy(
        "This is a picture, which Cardinal cannot read. Type or paste the names instead."
    ),
    rb"\x1f\x8b|7z\xbc\xaf|Rar!": gettext_lazy(
        "This is a compressed file. Unpack it, and choose the CSV or .xlsx file inside."
    ),
}
_MARKUP = re.compile(
    r"""\s*(<(\?xml|!doctype|html|head|meta|table|style)\b|\{\\rtf|(\[\s*)?[\[{]\s*")""", re.I
)


def open_file(data: bytes) -> list[Sheet]:
    """The file's sheets that have anything in them: at least one, or it is refused."""
    _check_size(len(data))
    for signature, advice in _OTHER_KINDS.items():
        if re.match(signature, data, re.DOTALL):
            raise Refused(str(advice))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _not_empty(workbooks.read_sheets(data))
    return _from_text(*decoding.decode(data))


def open_pasted(text: str) -> list[Sheet]:
    _check_size(len(text))
    return _from_text(text, [])


def _from_text(text: str, doubts: list[str]) -> list[Sheet]:
    if _MARKUP.match(text):
        raise Refused(
            _(
                "This is a web page or a document rather than a spreadsheet. "
                "Open it and save it as .xlsx or CSV, or copy the names and paste them."
            )
        )
    return _not_empty([delimited.read_sheet(text, doubts)])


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
