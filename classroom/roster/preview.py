"""What a class would be like with a list added to it. Nothing is saved."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom import rolls
from classroom.classes import display_names, students
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster import forms, importing, matching
from classroom.roster.importing import Answer
from classroom.roster.names import comparable
from classroom.roster.reading import Entry


class Question(NamedTuple):
    text: str
    # Each answer as it is posted, with its words. The one that is offered comes first.
    answers: list[tuple[str, str]]


@dataclass
class PreviewRow:
    place: int
    entry: Entry
    # Unsaved, if the child is taken to be new.
    student: Student
    is_in_class: bool
    question: Question | None
    note: str = ""

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.note or self.question)

    @property
    def value(self) -> str:
        return forms.child_as_value(self.entry.child, self.place)


class Preview(NamedTuple):
    rows: list[PreviewRow]
    new: int
    unchanged: int
    changed: int
    from_other_classes: int
    missing: list[str]
    # Each short name that a newcomer would alter, and what it would become.
    renamed: list[tuple[str, str]]

    @property
    def in_doubt(self) -> int:
        return sum(row.is_in_doubt for row in self.rows)


def of(teacher: Teacher, school_class: SchoolClass, entries: Sequence[Entry]) -> Preview:
    """Refused if the class has no room for them."""
    in_class = list(students.listed_in(school_class).order_by("pk"))
    # Before the slow comparisons, which a list of a whole school does not deserve.
    students.check_room(school_class, len(entries) - len(in_class))
    elsewhere = list(importing.in_other_classes(teacher, school_class).order_by("-pk"))
    matches = matching.match([entry.child for entry in entries], in_class, elsewhere)

    rows = []
    for place, (entry, match) in enumerate(zip(entries, matches, strict=True)):
        student = match.student if match and match.is_likely else Student(**vars(entry.child))
        is_certain = bool(match and match.is_certain)
        question = None
        if match and not is_certain:
            question = _question(teacher, match, match.student in in_class)
        rows.append(PreviewRow(place, entry, student, is_certain, question))
    joining = [row.student for row in rows if row.student not in in_class]
    students.check_room(school_class, len(joining))

    short_names = [student.display_name for student in in_class]
    display_names.assign([*in_class, *joining])
    names = Counter(comparable(student.full_name) for student in [*in_class, *joining])
    for row in rows:
        row.note = f"{row.entry.note} {_note(row, names)}".strip()
    known = [row.student for row in rows if row.student in in_class]
    new = sum(not student.pk for student in joining)
    unchanged = sum(row.is_in_class for row in rows)
    missing = [each for each in in_class if known and each not in known and not each.archived]
    return Preview(
        rows,
        new=new,
        unchanged=unchanged,
        changed=len(known) - unchanged,
        from_other_classes=len(joining) - new,
        missing=[each.full_name for each in sorted(missing, key=Student.alphabetically)],
        renamed=[
            (was, student.display_name)
            for was, student in zip(short_names, in_class, strict=True)
            if was != student.display_name
        ],
    )


def _question(teacher: Teacher, match: matching.Match, is_in_class: bool) -> Question:
    student = match.student
    name = f"{student.full_name} ({student.school_id})" if student.school_id else student.full_name
    may_change = importing.looks_after(teacher, student)
    if is_in_class:
        text = _("Is this %s?") % name
        answers = [(Answer.YES, _("Yes, and keep that name"))]
        if may_change:
            answers.append((Answer.RENAME, _("Yes, and use the list’s spelling")))
    else:
        seen_in = (
            student.school_class
            if may_change
            else rolls.classes_of(student).filter(teachers=teacher, is_set=False)[0]
        )
        text = _("Is this %(name)s, of %(class)s?") % {"name": name, "class": seen_in.name}
        answers = [(Answer.YES, _("Yes, and keep them in both classes"))]
        if may_change:
            # A card that leads to an archived class signs nobody in.
            answers.insert(
                0 if seen_in.archived else 1, (Answer.MOVE, _("Yes, and move them here"))
            )
    answers.insert(len(answers) if match.is_likely else 0, (Answer.NO, _("No, a new student")))
    return Question(text, [(f"{answer} {student.pk}", words) for answer, words in answers])


def _note(row: PreviewRow, names: Counter[str]) -> str:
    if row.student.archived:
        return _("Archived. Restore them from the class’s page.")
    if not row.student.pk and names[comparable(row.student.full_name)] > 1:
        return _("Another student has this name. Untick this row if it is a repeat.")
    return ""
