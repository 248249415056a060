"""Rows of cells: what every kind of class list becomes first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.limits import MAX_LIST_COLUMNS, MAX_LIST_ROWS, MAX_NAME_LENGTH, Refused
from classroom.roster.names import tidy

# How far down the headings can be, below a title and the like.
TOP_ROWS = 30
# Long enough to tell that a cell is no name, without working through all of it.
_LONGEST_CELL = 3 * MAX_NAME_LENGTH


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and 0 <= column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]
    name: str = ""
    # In such a sheet, a comma that should have been in quotes pushes the cells along.
    split_at_commas: bool = False
    # As a person types them, and no program saves them.
    spaces_follow_commas: bool = False
    assumed_encoding: str = ""


@dataclass(frozen=True)
class Columns:
    """Where things are. With no `family` column, the `name` column holds whole names."""

    name: int
    family: int | None = None
    school_id: int | None = None
    role: int | None = None
    status: int | None = None
    family_first: bool = False
    # As in a table that is two children across.
    several_to_a_row: bool = False

    def shifted(self, by: int) -> "Columns":
        """The same columns for the next child along the row."""
        family, school_id = (at if at is None else at + by for at in (self.family, self.school_id))
        return replace(self, name=self.name + by, family=family, school_id=school_id)


def filled_rows(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Those of the numbered rows that have anything in them. Stops at the limits."""
    rows = []
    for number, record in records:
        if any(record[MAX_LIST_COLUMNS:]):
            raise Refused(
                _(
                    "Row %(row)d has more than %(limit)d columns. "
                    "Copy just the columns with names and ids, and paste them."
                )
                % {"row": number, "limit": MAX_LIST_COLUMNS}
            )
        cells = [cell and tidy(cell.strip()[:_LONGEST_CELL]) for cell in record[:MAX_LIST_COLUMNS]]
        if any(cells):
            rows.append(Row(number, cells))
        if len(rows) > MAX_LIST_ROWS + TOP_ROWS:
            raise too_many_rows()
    return rows


def too_many_rows() -> Refused:
    return Refused(
        _("The list has more than %(limit)s rows. Use a list of just this class.")
        % {"limit": f"{MAX_LIST_ROWS:,}"}
    )
