"""`cardinal roster check`: the reader, with no database and no data folder."""

import io
import sys
from functools import partial
from pathlib import Path

from django.conf import settings

from classroom.limits import MAX_LIST_BYTES, Refused
from classroom.roster import files, reading
from classroom.roster.layout import find_layout


def check(file: Path) -> int:
    """Print each student on a line, and anything else on standard error. Returns an exit status."""
    if not settings.configured:
        settings.configure(USE_I18N=False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it would be in an encoding that lacks most scripts.
        sys.stdout.reconfigure(encoding="utf-8")
    tell = partial(print, file=sys.stderr)

    try:
        with file.open("rb") as stream:
            sheets = files.open_file(stream.read(MAX_LIST_BYTES + 1))
        sheet = sheets[reading.likeliest_sheet(sheets)]
        found = reading.read(find_layout(sheet))
    except OSError as error:
        tell(f"Cannot read {file}: {error.strerror}.")
        return 1
    except Refused as refusal:
        tell(refusal)
        return 1

    for row, child, note in found.entries:
        print(child.given_name, child.family_name, child.school_id, sep="\t")
        if note:
            tell(f"Row {row}: {note}")
    for row, reason, name in found.skipped:
        tell(f"Row {row} skipped: {reason}" + (f": {name}" if name else ""))
    if found.problem:
        tell(found.problem)
        return 1
    if others := [other.name for other in sheets if other is not sheet]:
        tell(f"The sheet {sheet.name} was read, and not: {', '.join(others)}.")
    for doubt in filter(None, [*sheet.doubts, found.layout.doubt]):
        tell(doubt)
    return 0
