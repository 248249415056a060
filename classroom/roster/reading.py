"""Turns each row of a sheet into a child, or a reason for skipping it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from typing import NamedTuple

import ftfy
from django.utils.translation import gettext as _

from classroom.limits import MAX_LIST_ROWS, MAX_NAME_LENGTH
from classroom.roster import doubts, headings, names, notes, other_rows, school_ids, vocabulary
from classroom.roster.layout import Layout, find_layout
from classroom.roster.names import ListedChild
from classroom.roster.sheets import Columns, Row, Sheet, too_many_rows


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
    places = layout.places()
    filled = [
        (row, place)
        for row in layout.body
        for place in places
        if len(places) == 1 or row.cell(place.name) or row.cell(place.family)
    ]
    if len(filled) > MAX_LIST_ROWS:
        raise too_many_rows()
    style = doubts.Style.of([row.cell(place.name) for row, place in filled], bool(layout.heading))
    for row, place in filled:
        try:
            found.entries.append(_read_child(row, layout, place, style))
        except _Skip as skip:
            found.skipped.append(Skipped(row.number, skip.reason, skip.name))
    _keep_each_once(found)
    found.skipped.sort(key=lambda skipped: skipped.row)
    return found


def _read_child(row: Row, layout: Layout, place: Columns, style: doubts.Style) -> Entry:
    if layout.heading and row.filled == layout.heading.filled:
        raise _Skip(_("read as headings"))
    if layout.width and any(row.cells[layout.width :]):
        raise _Skip(_("has more cells than the others: put any cell with a comma in quotes"))
    family = " ".join(filter(None, map(row.cell, layout.family_columns(place))))
    written = _written_names([row.cell(place.name), family])
    parts = [each.name for each in written]
    note = " ".join(each.note for each in written).strip()
    child = _as_child(parts, place, style)
    _check_is_student(row, place, child, other_rows.is_adult(" ".join(parts), note))

    after_name = written[0].school_id if place.school_id is None else ""
    school_id, id_doubt = school_ids.read(row.cell(place.school_id) or after_name)
    reasons = [
        doubts.about_letters(child),
        doubts.about_whole_name(parts[0], child, style)
        if place.family is None
        else doubts.about_columns(child, has_given_name=bool(row.cell(place.name))),
        _("Text beside the name was left out.") if note else "",
        id_doubt,
    ]
    return Entry(row.number, replace(child, school_id=school_id), " ".join(filter(None, reasons)))


def _written_names(cells: list[str]) -> list[notes.Written]:
    # A spreadsheet that opens UTF-8 as something else turns Zoë into ZoÃ«.
    cells = [ftfy.fix_encoding(cell) for cell in cells if any(map(str.isalnum, cell))]
    if not cells:
        raise _Skip(_("no name"))
    written = [notes.part(cell) for cell in cells]
    if max(len(each.name) for each in written) > MAX_NAME_LENGTH:
        raise _Skip(_("the name is longer than %d characters") % MAX_NAME_LENGTH)
    whole = notes.without_numbering(" ".join(cells))
    if (len(cells) == 1 or cells[1][0].isdigit()) and other_rows.is_title(whole):
        raise _Skip(
            _("a title or a total, not a student"), whole if names.could_be_name(whole) else ""
        )
    # A number can stand for a family name, where a school calls children "Student 7".
    first, *rest = (each.name for each in written)
    if not all(map(names.could_be_name, [first, *filterfalse(str.isdigit, rest)])):
        raise _Skip(_("not a name"))
    return written


def _as_child(parts: list[str], place: Columns, style: doubts.Style) -> ListedChild:
    if place.family is None:
        given, family = names.split(parts[0], place.family_first, style.capitals_first)
    elif len(parts) == 1:
        given, family = names.split(parts[0]) if "," in parts[0] else (parts[0], "")
    else:
        given, family = parts[::-1] if place.family_first else parts
    # "Student 12" would otherwise be shown as "Student 1."
    is_numbered = family.isdigit() and len(given + family) < MAX_NAME_LENGTH
    return ListedChild(f"{given} {family}") if is_numbered else ListedChild(given, family)


def _check_is_student(row: Row, place: Columns, child: ListedChild, named_as_adult: bool) -> None:
    role, status = row.cell(place.role), row.cell(place.status)
    if headings.key(status.rpartition(" ")[2]) in vocabulary.STAFF + vocabulary.ADULT_TITLES:
        role = status
    if role and headings.key(role) not in vocabulary.STUDENT:
        raise _Skip(_("staff or another adult (%s)") % role[:30], child.full_name)
    if named_as_adult and not role:
        raise _Skip(_("staff or another adult"), child.full_name)
    if headings.key(status) in vocabulary.GONE:
        raise _Skip(_("has left (%s)") % status[:30], child.full_name)


def _keep_each_once(found: ClassList) -> None:
    """The same name and id is the same child again. The same name alone is a namesake.

    But where most names recur, as in a list of marks, each child has many rows.
    """
    listed, found.entries = found.entries, []
    rows_each = Counter(names.comparable(entry.child.full_name) for entry in listed)
    recurring = sum(rows for rows in rows_each.values() if rows > 1)
    many_rows_each = found.layout.has_other_columns and recurring > max(2, len(listed) / 2)
    by_id: dict[str, int] = {}
    by_name: dict[tuple[str, str], int] = {}
    for row, child, note in listed:
        same = (names.comparable(child.full_name), child.school_id)
        if same in by_name and (child.school_id or many_rows_each):
            found.skipped.append(Skipped(row, _("repeats row %d") % by_name[same], child.full_name))
            continue
        reason = ""
        if same in by_name:
            reason = _("Row %d has this name too, and was read as another child.") % by_name[same]
        elif child.school_id in by_id:
            reason = (
                _("The id was left out, because row %d has the same one.") % by_id[child.school_id]
            )
            child = replace(child, school_id="")
        elif child.school_id:
            by_id[child.school_id] = row
        by_name.setdefault(same, row)
        found.entries.append(Entry(row, child, f"{note} {reason}".strip()))
