"""How a sheet is laid out: its headings, its rows of children, and which column is which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from classroom.limits import MAX_LIST_ROWS
from classroom.roster import guessing, headings
from classroom.roster.names import could_be_name
from classroom.roster.sheets import Columns, Row, Sheet, too_many_rows


@dataclass(frozen=True)
class Layout:
    body: Sequence[Row]
    # None when the teacher must choose.
    columns: Columns | None
    heading: Row | None = None
    above: Sequence[Row] = ()
    # A row with more cells than this has had them pushed along by a comma.
    width: int | None = None
    # Why the teacher should check the columns, if there is a reason.
    doubt: str = ""

    def labels(self) -> dict[int, str]:
        """Every column that has a heading or anything in it."""
        rows = [self.heading, *self.body] if self.heading else self.body
        used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        return {at: self._label(at) for at in sorted(used)}

    def _label(self, column: int) -> str:
        heading = self.heading.cell(column)[:60] if self.heading else ""
        return heading or _("Column %s") % get_column_letter(column + 1)

    def choices(self) -> dict[int, str]:
        """The columns that a teacher may choose from: never passwords or birth dates."""
        return {at: label for at, label in self.labels().items() if not headings.is_private(label)}

    def choosing(self, chosen: Columns) -> "Layout":
        """With the teacher's choice of names and id. Staff are still left out."""
        found = headings.other_columns(self.heading, self.body) if self.heading else {}
        role = self.columns.role if self.columns else found.get("role")
        return replace(self, columns=replace(chosen, role=role, status=found.get("status")))


def find_layout(sheet: Sheet) -> Layout:
    heading = headings.find_row(sheet.rows)
    layout = _with_headings(sheet, heading) if heading else _without_headings(sheet)
    if len(layout.body) > MAX_LIST_ROWS:
        raise too_many_rows()
    return layout


def _with_headings(sheet: Sheet, heading: Row) -> Layout:
    at = sheet.rows.index(heading)
    above, body = sheet.rows[:at], sheet.rows[at + 1 :]
    columns = headings.find_columns(heading, body)
    width, doubt = None, ""
    if sheet.split_at_commas and body:
        if columns and columns.family is None:
            body = [_with_name_rejoined(row, columns.name, len(heading.cells)) for row in body]
        usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
        width = max(len(heading.cells), usual if len(body) > 1 else 0)
    if columns and headings.is_repeated(heading, columns.name):
        doubt = _("Two columns are headed “%s”, and only the first was read.")
        doubt %= heading.cell(columns.name)
    elif columns and (used := _unread_names(heading, body, columns)):
        doubt = _("If the column “%s” holds family names, choose it.") % used
    return Layout(body, columns, heading, above, width, doubt)


def _with_name_rejoined(row: Row, name: int, width: int) -> Row:
    """Mends "Lovelace, Ada" written without quotes, which looks like one cell too many."""
    if len(row.cells) <= width or not row.cells[-1] or not could_be_name(row.cell(name + 1)):
        return row
    end = name + 1 + len(row.cells) - width
    cells = [*row.cells[:name], ", ".join(row.cells[name:end]), *row.cells[end:]]
    return Row(row.number, cells) if width == 1 or end == name + 2 else row


def _unread_names(heading: Row, body: Sequence[Row], columns: Columns) -> str:
    """The unknown heading, if there is one, over what may be the family names."""
    if columns.family is not None or not body:
        return ""
    guess = guessing.find_columns(body)
    others = {guess.name, guess.family} - {columns.name} if guess and guess.family else set()
    label = heading.cell(others.pop()) if len(others) == 1 else ""
    return "" if headings.count_known([label]) or headings.is_private(label) else label


def _without_headings(sheet: Sheet) -> Layout:
    rows = sheet.rows
    if guessing.names_run_along_lines(sheet):
        body = [Row(row.number, [name]) for row in rows for name in row.filled]
        return Layout(body, Columns(0), doubt=_("Each name along a line was read as a student."))
    if guessing.commas_are_in_names(sheet):
        body = [Row(row.number, [", ".join(row.filled)]) for row in rows]
        doubt = _("What comes before a comma was read as the family name.")
        return Layout(body, Columns(0), doubt=doubt)

    columns = guessing.find_columns(rows)
    if columns and columns.school_id is not None and _is_unknown_heading(rows, columns.school_id):
        doubt = _("The headings were not recognised, so the columns were guessed.")
        # The row stays in the body too, to be reported in case it was a child after all.
        return Layout(rows, columns, rows[0], doubt=doubt)
    several = any(len(row.filled) > 1 for row in rows)
    doubt = _("The list has no headings, so the columns were guessed.") if several else ""
    return Layout(rows, columns, doubt=doubt)


def _is_unknown_heading(rows: Sequence[Row], school_id: int) -> bool:
    above_ids = rows[0].cell(school_id)
    return bool(above_ids) and not any(map(str.isdigit, above_ids))
