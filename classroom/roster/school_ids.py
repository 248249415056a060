"""A child's school id, as spreadsheets leave it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from classroom.limits import MAX_NAME_LENGTH

# ="007" and '007 are how exports stop a spreadsheet from dropping the zeros.
_GUARDED_ID = re.compile(r"""="(.*)"|'(.*)|(\d+)[.,]0+""")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


def read(cell: str) -> tuple[str, str]:
    """The id, or else why it was left out."""
    if guarded := _GUARDED_ID.fullmatch(cell):
        cell = "".join(guarded.groups("")).strip()
    if _ROUNDED_ID.fullmatch(cell):
        return "", _("The id was left out, because a spreadsheet had rounded it to %s.") % cell
    if "@" in cell:
        return "", _("The id was left out, because it is an e-mail address.")
    if len(cell) > MAX_NAME_LENGTH:
        return "", _("The id was left out, because it is too long.")
    is_blank = cell.casefold() in {"n/a", "#n/a", "na", "null", "none", "nan"}
    return ("" if is_blank or not any(map(str.isalnum, cell)) else cell), ""


def are_row_numbers(cells: Sequence[str]) -> bool:
    numbers = [cell.rstrip(".") for cell in cells if cell.rstrip(".").isdecimal()]
    counts = ({str(start + at) for at in range(len(numbers))} for start in (0, 1))
    return len(numbers) > 2 and set(numbers) in counts
