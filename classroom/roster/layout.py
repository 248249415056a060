"""How a sheet is laid out: its headings, its rows of children, and which column is which."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from openpyxl.utils import get_column_letter

from classroom.limits import MAX_LIST_ROWS
from classroom.roster import guessing, headings, school_ids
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

    def places(self) -> list[Columns]:
        """Where each child in a row is: one place, unless there are several to a row."""
        if self.columns is None or not self.columns.several_to_a_row:
            return [self.columns] if self.columns else []
        first = self.columns
        if self.heading and len(again := headings.repeats(self.heading, first.name)) > 1:
            return [first.shifted(at - first.name) for at in again]
        named = [*guessing.name_columns(self.body)]
        if first.family is not None and len(named) > 3:
            return [first.shifted(at - named[0]) for at in named[::2]]
        return [
            Columns(at, family_first=first.family_first)
            for at, label in self.labels().items()
            if not headings.is_about_something_else(label)
            and any(guessing.is_plain_name(row.cell(at)) for row in self.body)
        ]

    def family_columns(self, place: Columns) -> list[int]:
        if place.family is None:
            return []
        if self.heading is None or place.several_to_a_row:
            return [place.family]
        return [
            at for at in headings.family_columns(self.heading, place.family) if at != place.name
        ]

    @property
    def has_other_columns(self) -> bool:
        """Whether the rows hold anything but names."""
        named = sum(1 + len(self.family_columns(place)) for place in self.places())
        return len(self.labels()) > named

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
        return replace(
            self, columns=replace(chosen, role=role, status=found.get("status")), doubt=""
        )


def find_layout(sheet: Sheet) -> Layout:
    heading = headings.find_row(sheet.rows)
    layout = _with_headings(sheet, heading) if heading else _without_headings(sheet)
    if len(layout.body) > MAX_LIST_ROWS:
        raise too_many_rows()
    if layout.columns and layout.columns.several_to_a_row:
        doubt = _("Rows seem to hold several children, so each name along a row was read as one.")
        return replace(layout, doubt=doubt)
    return _without_row_numbers(layout)


def _without_row_numbers(layout: Layout) -> Layout:
    """Taken for ids, they would make one child into another as soon as a row was inserted."""
    if layout.columns is None or layout.columns.school_id is None:
        return layout
    at = layout.columns.school_id
    if not school_ids.are_row_numbers([row.cell(at) for row in layout.body]):
        return layout
    doubt = _("The column “%s” only counts the rows, so it was not read as school ids.")
    return replace(
        layout,
        columns=replace(layout.columns, school_id=None),
        doubt=f"{layout.doubt} {doubt % layout.labels()[at]}".strip(),
    )


def _with_headings(sheet: Sheet, heading: Row) -> Layout:
    at = sheet.rows.index(heading)
    above, body = sheet.rows[:at], sheet.rows[at + 1 :]
    columns = headings.find_columns(heading, body)
    width, doubt = None, ""
    if sheet.split_at_commas and body:
        if columns and columns.family is None:
            body = [_with_name_rejoined(row, columns.name, len(heading.cells)) for row in body]
            columns = headings.find_columns(heading, body)
        usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
        width = max(len(heading.cells), usual if len(body) > 1 else 0)
    if columns and (used := _unread_names(heading, body, columns)):
        doubt = _("If the column “%s” holds family names or more children, say so.") % used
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
    labels = [heading.cell(at) for at in guessing.name_columns(body) if at != columns.name]
    return next(
        (
            each
            for each in labels
            if each
            and not headings.is_about_something_else(each)
            and not headings.count_known([each])
        ),
        "",
    )


def _without_headings(sheet: Sheet) -> Layout:
    rows = guessing.parted_along_lines(sheet.rows)
    if guessing.names_run_along_lines(sheet):
        return Layout(rows, Columns(0, several_to_a_row=True))
    if guessing.commas_are_in_names(sheet):
        body = [Row(row.number, [", ".join(row.filled)]) for row in rows]
        doubt = _("What comes before a comma was read as the family name.")
        return Layout(body, Columns(0), doubt=doubt)

    columns = guessing.find_columns(rows)
    if columns and guessing.starts_with_headings(rows):
        doubt = _("The headings were not recognised, so the columns were guessed.")
        # The row stays in the body too, to be reported in case it was a child after all.
        return Layout(rows, guessing.find_columns(rows[1:]), rows[0], doubt=doubt)
    if not any(len(row.filled) > 1 for row in rows):
        return Layout(rows, columns)
    doubt = _(
        "No headings were recognised, so the columns were guessed. The first row may be headings."
    )
    if len(guessing.name_columns(rows)) > 3:
        doubt += " " + _("Rows seem to hold several children: if they do, say so.")
    return Layout(rows, columns, doubt=doubt)
