"""`cardinal roster check`: the reader, with no database and no data folder."""

import io
import sys
from pathlib import Path

from django.conf import settings

from classroom.limits import MAX_LIST_BYTES, Refused
from classroom.roster import decoding, files, reading
from classroom.roster.layout import find_layout


def check(file: Path, encoding: str = "", code_page: str = "cp1252") -> int:
    """Print each student on a line, and anything else on standard error. Returns an exit status."""
    if not settings.configured:
        settings.configure(USE_I18N=False, CODE_PAGE=code_page)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it would be in an encoding that lacks most scripts.
        sys.stdout.reconfigure(encoding="utf-8")

    try:
        with file.open("rb") as stream:
            sheets = files.open_file(stream.read(MAX_LIST_BYTES + 1), encoding)
        sheet = sheets[reading.likeliest_sheet(sheets)]
        found = reading.read(find_layout(sheet))
    except OSError as error:
        _tell(f"Cannot read {file}: {error.strerror}.")
        return 1
    except decoding.UnknownEncoding as refusal:
        _tell(refusal)
        _offer_encodings()
        return 1
    except Refused as refusal:
        _tell(refusal)
        return 1

    _print_rows(found)
    if sheet.assumed_encoding:
        _tell(decoding.doubt(sheet.assumed_encoding))
        _offer_encodings()
    if found.problem:
        _tell(found.problem)
        return 1
    if others := [other.name for other in sheets if other is not sheet]:
        _tell(f"The sheet {sheet.name} was read, and not: {', '.join(others)}.")
    if found.layout.doubt:
        _tell(found.layout.doubt)
    return 0


def _print_rows(found: reading.ClassList) -> None:
    for row, child, note in found.entries:
        print(child.given_name, child.family_name, child.school_id, sep="\t")
        if note:
            _tell(f"Row {row}: {child.full_name}: {note}")
    for row, reason, name in found.skipped:
        _tell(f"Row {row} skipped: {name}: {reason}" if name else f"Row {row} skipped: {reason}")


def _offer_encodings() -> None:
    _tell(f"Use --encoding with one of: {', '.join(map(decoding.described, decoding.ENCODINGS))}.")


def _tell(message: object) -> None:
    print(message, file=sys.stderr)
