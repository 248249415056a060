"""Makes sense of a list that has no headings."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from classroom.roster import headings, notes
from classroom.roster.names import could_be_name, is_suffix
from classroom.roster.other_rows import is_title
from classroom.roster.sheets import Columns, Row, Sheet

_Item = TypeVar("_Item")

_ID = re.compile(r"[A-Za-z]{0,4}-?\d{3,}[A-Za-z]?")
_DATE_WITHOUT_DASHES = re.compile(r"20[0-3]\d[01]\d[0-3]\d|[0-3]\d[0-3]\d20[0-3]\d")
_BETWEEN_NAMES = re.compile(r" (?:[/&•]|and) | (?=\d{1,3}[.)] )")
_NOT_A_FAMILY_NAME = {"m", "f", "male", "female", "boy", "girl", "y", "n", "yes", "no"}


def names_run_along_lines(sheet: Sheet) -> bool:
    """As in "Ada, Ben, Cy". Over several lines, only whole names can be told from columns."""
    if len(sheet.rows[0].filled) < 3:
        return False
    cells = [notes.part(cell).name for row in sheet.rows for cell in row.filled]
    whole_names = (
        sheet.spaces_follow_commas
        and _mostly(cells, lambda cell: " " in cell)
        and len(set(cells)) == len(cells)
    )
    return (len(sheet.rows) == 1 or whole_names) and all(map(is_plain_name, cells))


def commas_are_in_names(sheet: Sheet) -> bool:
    """Whether these are lines such as "Lovelace, Ada" rather than two columns."""
    split = [row.filled for row in sheet.rows if len(row.filled) > 1]
    if len(split) * 2 >= len(sheet.rows) and has_whole_names_side_by_side(sheet.rows):
        return False
    return sheet.spaces_follow_commas and _mostly(split, _is_one_name)


def _is_one_name(cells: list[str]) -> bool:
    parts = [cell for cell in cells if not is_suffix(cell)]
    return len(parts) <= 2 and all(map(is_plain_name, parts))


def is_plain_name(cell: str) -> bool:
    name = notes.part(cell).name
    return could_be_name(name) and not _has_digit(name) and not _is_role(name)


def _is_whole_name(cell: str) -> bool:
    name = notes.part(cell).name
    return " " in name and not notes.is_phrase(name)


def name_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    """The columns that look like names, with their first cells."""
    return {at: cells for at, cells in _full_columns(rows).items() if _holds_names(cells)}


def _full_columns(rows: Sequence[Row]) -> dict[int, list[str]]:
    sample = rows[:200]
    widest = max((len(row.cells) for row in sample), default=0)
    columns = {at: [row.cell(at) for row in sample if row.cell(at)] for at in range(widest)}
    return {at: cells for at, cells in columns.items() if len(cells) * 3 >= len(sample)}


def parted_along_lines(rows: Sequence[Row]) -> Sequence[Row]:
    """With a cell for each child, if lines run as "Ada Lovelace / Ben Okri"."""
    if any(len(row.filled) > 1 for row in rows):
        return rows
    parted = [Row(row.number, _BETWEEN_NAMES.split(row.filled[0])) for row in rows]
    return parted if has_whole_names_side_by_side(parted) else rows


def has_whole_names_side_by_side(rows: Sequence[Row]) -> bool:
    """As in a table that is two children across. Nearly every cell must be a whole name."""
    named = name_columns(rows)
    cells = [cell for column in named.values() for cell in column if not is_title(cell)]
    is_varied = len(set(cells)) * 10 >= len(cells) * 9
    return len(named) > 1 and is_varied and sum(map(_is_whole_name, cells)) > len(cells) * 0.85


def find_columns(rows: Sequence[Row]) -> Columns | None:
    """The first columns that look like names, and one that looks like ids."""
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    if len(used) == 1:
        return Columns(min(used))

    full, named = _full_columns(rows), name_columns(rows)
    if not named:
        return None
    name = min(named)
    family = min(named.keys() - {name}, default=None)
    if has_whole_names_side_by_side(rows):
        return Columns(name, several_to_a_row=True)
    if family is not None and _mostly(named[name], _is_whole_name):
        # These may be whole names, with usernames, notes or a few groups beside them.
        beside = named[family]
        is_sparse = len(set(beside)) * 10 < len(named[name]) * 7
        if is_sparse or any(notes.is_note(cell) for cell in beside):
            family = None
    roles = (at for at, cells in full.items() if _mostly(cells, _is_role))
    return Columns(
        name,
        family,
        school_id=next((at for at, cells in full.items() if _holds_ids(cells)), None),
        role=next(roles, None),
    )


def starts_with_headings(rows: Sequence[Row]) -> bool:
    """Whether the first row has words where the rows below it have numbers."""
    first = rows[0]
    numbered = [
        at
        for at, cells in _full_columns(rows[1:]).items()
        if all(_has_digit(notes.part(cell).name) for cell in cells)
    ]
    return any(map(first.cell, numbered)) and not any(map(_has_digit, first.cells))


def _has_digit(cell: str) -> bool:
    return any(map(str.isdigit, cell))


def _is_role(cell: str) -> bool:
    return headings.is_role_column([cell])


def _holds_names(cells: Sequence[str]) -> bool:
    different = {cell.casefold() for cell in cells}
    # A class or a house repeats all the way down.
    varied = len(cells) < 4 or len(different) * 3 > len(cells)
    return varied and not different <= _NOT_A_FAMILY_NAME and _mostly(cells, is_plain_name)


def _holds_ids(cells: Sequence[str]) -> bool:
    return (
        len(set(cells)) * 10 >= len(cells) * 8
        and _mostly(cells, _ID.fullmatch)
        and not _mostly(cells, _DATE_WITHOUT_DASHES.fullmatch)
    )


def _mostly(items: Sequence[_Item], test: Callable[[_Item], object]) -> bool:
    return sum(bool(test(item)) for item in items) * 2 > len(items)
