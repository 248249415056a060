"""Makes sense of a list that has no headings."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from classroom.roster import headings
from classroom.roster.names import could_be_name, is_suffix
from classroom.roster.sheets import Columns, Row, Sheet

_Item = TypeVar("_Item")

_ID = re.compile(r"[A-Za-z]{0,4}-?\d{3,}[A-Za-z]?")
_DATE_WITHOUT_DASHES = re.compile(r"20[0-3]\d[01]\d[0-3]\d|[0-3]\d[0-3]\d20[0-3]\d")
_NOT_A_FAMILY_NAME = {"m", "f", "male", "female", "boy", "girl", "y", "n", "yes", "no"}


def names_run_along_lines(sheet: Sheet) -> bool:
    """As in "Ada, Ben, Cy". Over several lines, only whole names can be told from columns."""
    if len(sheet.rows[0].filled) < 3:
        return False
    cells = [cell for row in sheet.rows for cell in row.filled]
    whole_names = (
        sheet.spaces_follow_commas
        and _mostly(cells, lambda cell: " " in cell)
        and len(set(cells)) == len(cells)
    )
    return (len(sheet.rows) == 1 or whole_names) and all(map(_is_plain_name, cells))


def commas_are_in_names(sheet: Sheet) -> bool:
    """Whether these are lines such as "Lovelace, Ada" rather than two columns."""
    split = [row.filled for row in sheet.rows if len(row.filled) > 1]
    return sheet.spaces_follow_commas and _mostly(split, _is_one_name)


def _is_one_name(cells: list[str]) -> bool:
    parts = [cell for cell in cells if not is_suffix(cell)]
    return len(parts) <= 2 and all(map(_is_plain_name, parts))


def _is_plain_name(cell: str) -> bool:
    # "1. Lovelace" is a name in a numbered list.
    return (
        could_be_name(cell)
        and not any(map(str.isdigit, cell.lstrip("0123456789")))
        and not (cell[0].isdigit() and " " not in cell)
        and not _is_role(cell)
    )


def find_columns(rows: Sequence[Row]) -> Columns | None:
    """The first columns that look like names, and one that looks like ids."""
    sample = rows[:200]
    widest = max(len(row.cells) for row in sample)
    columns = {at: [row.cell(at) for row in sample if row.cell(at)] for at in range(widest)}
    columns = {at: cells for at, cells in columns.items() if cells}
    if len(columns) == 1:
        return Columns(min(columns))

    full = {at: cells for at, cells in columns.items() if len(cells) * 3 >= len(sample)}
    named = [at for at, cells in full.items() if _holds_names(cells)]
    if not named:
        return None
    family = named[1] if len(named) > 1 else None
    if family is not None and _mostly(columns[named[0]], lambda cell: " " in cell):
        # These may be whole names, with usernames or a few groups beside them.
        beside = columns[family]
        if _mostly(beside, str.islower) or len(set(beside)) * 10 < len(beside) * 7:
            family = None
    roles = (at for at, cells in full.items() if _mostly(cells, _is_role))
    return Columns(
        named[0],
        family,
        school_id=next((at for at, cells in full.items() if _holds_ids(cells)), None),
        role=next(roles, None),
    )


def _is_role(cell: str) -> bool:
    return headings.is_role_column([cell])


def _holds_names(cells: Sequence[str]) -> bool:
    different = {cell.casefold() for cell in cells}
    # A class or a house repeats all the way down.
    varied = len(cells) < 4 or len(different) * 3 > len(cells)
    return varied and not different <= _NOT_A_FAMILY_NAME and _mostly(cells, _is_plain_name)


def _holds_ids(cells: Sequence[str]) -> bool:
    return (
        len(set(cells)) * 10 >= len(cells) * 8
        and _mostly(cells, _ID.fullmatch)
        and not _mostly(cells, _DATE_WITHOUT_DASHES.fullmatch)
    )


def _mostly(items: Sequence[_Item], test: Callable[[_Item], object]) -> bool:
    return sum(bool(test(item)) for item in items) * 2 > len(items)
