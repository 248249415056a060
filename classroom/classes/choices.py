"""Lists to choose from: in alphabetical order, and with no two entries that look the same."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _

from classroom.models import SchoolClass, Student, Teacher
from classroom.sorting import sort_key

Row = TypeVar("Row", Student, SchoolClass, Teacher)


def students(rows: Iterable[Student]) -> list[tuple[Student, str]]:
    """By full name. Namesakes also have the name on their card, and their id if they have one."""
    return _labelled(rows, lambda student: student.full_name, _particulars)


def short_names(rows: Iterable[Student]) -> list[tuple[Student, str]]:
    """As anyone with their class's code sees them, for a teacher who does not teach them."""
    return [(row, row.display_name) for row in sorted(rows, key=Student.alphabetically)]


def classes(rows: Iterable[SchoolClass]) -> list[tuple[SchoolClass, str]]:
    return _labelled(rows, str, lambda school_class: school_class.spaced_code)


def teachers(rows: Iterable[Teacher]) -> list[tuple[Teacher, str]]:
    return _labelled(rows, str, lambda teacher: teacher.username)


def offer(field: "forms.ModelChoiceField[Any]", labelled: Sequence[tuple[Model, str]]) -> None:
    """Show a field's choices in this order, with these labels."""
    rows = [(row.pk, label) for row, label in labelled]
    field.widget.choices = [("", field.empty_label), *rows] if field.empty_label else rows


def _particulars(student: Student) -> str:
    school_id = student.school_id and _("id %s") % student.school_id
    return ", ".join(filter(None, [student.display_name, school_id]))


def _labelled(
    rows: Iterable[Row], name: Callable[[Row], str], detail: Callable[[Row], str]
) -> list[tuple[Row, str]]:
    names = {row: name(row) for row in rows}
    uses = Counter(text.casefold() for text in names.values())
    labelled = [
        (row, f"{text} · {detail(row)}" if uses[text.casefold()] > 1 else text)
        for row, text in names.items()
    ]
    return sorted(labelled, key=lambda pair: sort_key(pair[1]))
