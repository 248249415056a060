"""Sorts the children of one list into classes, by its class column."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from classroom.classes import years
from classroom.limits import MAX_LISTED_CHILDREN, MAX_LISTED_CLASSES, MAX_NAME_LENGTH, Refused
from classroom.roster import headings, vocabulary
from classroom.roster.layout import Layout
from classroom.roster.reading import ClassList, Entry, Skipped
from classroom.roster.sheets import Row
from classroom.sorting import sort_key

# "A" or "2" names a class only together with its year.
LONGEST_LETTER = 2


@dataclass
class ListedClass:
    name: str
    entries: list[Entry] = field(default_factory=list)
    years: set[int | None] = field(default_factory=set)
    teachers: set[str] = field(default_factory=set)

    @property
    def year(self) -> int | None:
        """None for a class of several years."""
        known = self.years - {None}
        return None if len(known) > 1 else next(iter(known), years.guess(self.name))


def class_key(name: str) -> str:
    """The same for "5B", "5b" and "5 B", but not for "1-1" and "11"."""
    return "".join(name.casefold().split())


def class_column(layout: Layout) -> int | None:
    """A school with one class in each year may list only the years."""
    return headings.column_headed(layout.heading, [*vocabulary.CLASS, *vocabulary.YEAR])


def sort_into_classes(found: ClassList, column: int) -> list[ListedClass]:
    """A child with no class joins the list's skipped rows."""
    _check_size(len(found.entries), MAX_LISTED_CHILDREN, _("students"))
    heading, rows = found.layout.heading, {row.number: row for row in found.layout.body}
    year_column = headings.column_headed(heading, vocabulary.YEAR)
    teacher_column = headings.column_headed(heading, vocabulary.TEACHER)
    years_of = defaultdict(set)
    for entry in found.entries:
        row = rows[entry.row]
        years_of[class_key(row.cell(column))].add(_year(row, year_column))
    by_letter = any(
        len(key) <= LONGEST_LETTER and len(each - {None}) > 1 for key, each in years_of.items()
    )

    classes: dict[str, ListedClass] = {}
    for entry in found.entries:
        row = rows[entry.row]
        name, year = row.cell(column), _year(row, year_column)
        if not any(map(str.isalnum, name)) or len(name) > MAX_NAME_LENGTH:
            found.skipped.append(Skipped(row.number, _("no class"), entry.child.full_name))
            continue
        if by_letter and year is not None and len(name) <= LONGEST_LETTER:
            name = f"{year}{'-' if name[0].isdigit() else ''}{name}"
        listed = classes.setdefault(class_key(name), ListedClass(name))
        listed.entries.append(entry)
        listed.years.add(year)
        listed.teachers.add(row.cell(teacher_column))
    found.skipped.sort(key=lambda skipped: skipped.row)
    _check_size(len(classes), MAX_LISTED_CLASSES, _("classes"))
    return sorted(classes.values(), key=lambda listed: sort_key(listed.name))


def _year(row: Row, column: int | None) -> int | None:
    return years.guess(row.cell(column))


def _check_size(size: int, most: int, things: str) -> None:
    if size > most:
        raise Refused(
            _("The list has %(size)d %(things)s, but the most is %(most)d. Split it by year.")
            % {"size": size, "things": things, "most": most}
        )
