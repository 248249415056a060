"""Turns each row of a sheet into a child, or a reason for skipping it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import ftfy
from django.utils.translation import gettext as _

from classroom.limits import MAX_NAME_LENGTH
from classroom.roster import headings, names
from classroom.roster.layout import Layout, find_layout
from classroom.roster.names import ListedChild
from classroom.roster.sheets import Columns, Row, Sheet

_LIST_MARK = re.compile(r"^(?:\d{1,3}[.)] ?|\d{1,3} (?:- )?|[-–*•·▪◦●] |[•·▪◦●])(?=\S)")
# An e-mail address or a date of birth, and whatever follows it.
_AFTER_NAME = re.compile(r" (?:- )?[<(]?(?:[^ @]+@[^ @]+\.|\d{1,4}[-/.]\d{1,2}[-/.]\d{2}).*")
_ID_AFTER_NAME = re.compile(r"(.+?)(?: -)? \(?([A-Za-z]{0,4}\d{3,}[A-Za-z]?)\)?")
# Titles, totals, and the rows of dates and points in a gradebook.
_NOT_A_CHILD = re.compile(
    r"(?:date|points|points possible|(?:grand )?totals?|(?:class )?average|count)$"
    r"|(?:students?|pupils?|end of \w+)$"
    r"|(?:\w+ class|\d{1,2}[a-z]{1,2}|y\d{1,2})$"
    r"|(?:year|yr|class|grade|room|period|form|page|total|term)\W*\d"
    r"|\d+ (?:students|pupils|children|rows|records)\b"
    r"|(?:printed|exported|generated|created|report|total)\b.* "
    r"|.*(?:\b(?:class|student|pupil) (?:list|roster|register)\b|['’]s class\b|:(?: |$))",
    re.IGNORECASE,
)
_GONE = {"tobedeleted", "deleted", "inactive", "withdrawn", "left", "leaver"}
# ="007" and '007 are how exports stop a spreadsheet from dropping the zeros.
_GUARDED_ID = re.compile(r"""="(.*)"|'(.*)|(\d+)[.,]0+""")
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


class Entry(NamedTuple):
    row: int
    child: ListedChild
    # Something about this child for the teacher to check.
    note: str = ""


class Skipped(NamedTuple):
    row: int
    reason: str
    name: str = ""


@dataclass
class ClassList:
    layout: Layout
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def children(self) -> list[ListedChild]:
        return [entry.child for entry in self.entries]

    @property
    def problem(self) -> str:
        """Why there is nobody to add, if that is so."""
        if self.layout.columns is None:
            found = ", ".join(self.layout.labels().values())
            return _("No column of names was found. The columns are: %s.") % found
        if not self.layout.body:
            return _("The list has headings, but no students below them.")
        return "" if self.entries else _("No students were found: every row was skipped.")


class _Skip(Exception):
    def __init__(self, reason: str, name: str = "") -> None:
        self.reason, self.name = reason, name


def likeliest_sheet(sheets: Sequence[Sheet]) -> int:
    """The first with a heading over names, so not a cover or a page of notes."""
    if len(sheets) == 1:
        return 0
    layouts = map(find_layout, sheets)
    return next((at for at, each in enumerate(layouts) if each.heading and each.columns), 0)


def read(layout: Layout) -> ClassList:
    found = ClassList(layout)
    if layout.columns is None:
        return found
    found.skipped = [Skipped(row.number, _("above the headings")) for row in layout.above]
    by_id: dict[str, Entry] = {}
    for row in layout.body:
        try:
            entry = _once_only(_read_row(row, layout, layout.columns), by_id)
        except _Skip as skip:
            found.skipped.append(Skipped(row.number, skip.reason, skip.name))
        else:
            found.entries.append(entry)
    return found


def _read_row(row: Row, layout: Layout, columns: Columns) -> Entry:
    if layout.heading and row.filled == layout.heading.filled:
        raise _Skip(_("read as headings"))
    if layout.width and any(row.cells[layout.width :]):
        raise _Skip(_("has more cells than the others: put any cell with a comma in quotes"))
    child = _read_name(row, columns)

    role, status = row.cell(columns.role), row.cell(columns.status)
    if role and headings.key(role) not in headings.STUDENT_ROLES:
        raise _Skip(_("staff or another adult (%s)") % role[:30], child.full_name)
    if headings.key(status) in _GONE:
        raise _Skip(_("has left (%s)") % status[:30], child.full_name)

    school_id, note = _read_id(row.cell(columns.school_id) or child.school_id)
    if not child.family_name and columns.family is not None and " " in child.given_name:
        note = note or _("All of this is read as the given name, which classmates will see.")
    if not row.cell(columns.name) and not child.family_name:
        note = _("There is no given name, so classmates will see the family name.")
    if "\ufffd" in child.full_name or "?" in child.full_name:
        note = _("A letter was lost when the file was saved. Correct the name afterwards.")
    return Entry(row.number, replace(child, school_id=school_id), note)


def _read_name(row: Row, columns: Columns) -> ListedChild:
    # A spreadsheet that opens UTF-8 as something else turns Zoë into ZoÃ«.
    cells = [ftfy.fix_encoding(row.cell(at)).strip('"') for at in (columns.name, columns.family)]
    cells = [cell for cell in cells if any(map(str.isalnum, cell))]
    if not cells:
        raise _Skip(_("no name"))
    if max(map(len, cells)) > MAX_NAME_LENGTH:
        raise _Skip(_("the name is longer than %d characters") % MAX_NAME_LENGTH)
    if len(cells) == 1 and _NOT_A_CHILD.match(cells[0]):
        shown = cells[0] if names.could_be_name(cells[0]) else ""
        raise _Skip(_("a title or a total, not a student"), shown)

    cells[0] = _AFTER_NAME.sub("", _LIST_MARK.sub("", cells[0]))
    # A number can stand for a family name, where a school calls children "Student 7".
    if not all(names.could_be_name(cell) or cell.isdigit() for cell in cells) or cells[0].isdigit():
        raise _Skip(_("not a name"))
    if columns.family is None:
        return _read_whole_name(cells[0], columns)
    if len(cells) == 1:
        return ListedChild(*names.split(cells[0])) if "," in cells[0] else ListedChild(cells[0])
    return _child(*(cells[::-1] if columns.family_first else cells))


def _read_whole_name(text: str, columns: Columns) -> ListedChild:
    with_id = _ID_AFTER_NAME.fullmatch(text) if columns.school_id is None else None
    name, school_id = with_id.groups() if with_id and " " in with_id[1] else (text, "")
    return replace(_child(*names.split(name, columns.family_first)), school_id=school_id)


def _child(given: str, family: str) -> ListedChild:
    # "Student 12" would otherwise be shown as "Student 1."
    is_numbered = family.isdigit() and len(given + family) < MAX_NAME_LENGTH
    return ListedChild(f"{given} {family}") if is_numbered else ListedChild(given, family)


def _read_id(cell: str) -> tuple[str, str]:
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


def _once_only(entry: Entry, by_id: dict[str, Entry]) -> Entry:
    """The same name and id is the same child again. The same name alone is a namesake."""
    child = entry.child
    first = by_id.setdefault(child.school_id, entry) if child.school_id else entry
    if first is entry:
        return entry
    if names.comparable(first.child.full_name) == names.comparable(child.full_name):
        raise _Skip(_("repeats row %d") % first.row, child.full_name)
    note = _("The id was left out, because row %d has the same one.") % first.row
    return Entry(entry.row, replace(child, school_id=""), note)
