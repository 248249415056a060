"""What one list would do to every class. Nothing is saved."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from classroom.classes import students
from classroom.limits import MAX_CLASS_SIZE, Refused
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster import matching
from classroom.roster.importing import Answer
from classroom.roster.names import ListedChild, comparable, without_accents
from classroom.roster.preview import Question
from classroom.roster.reading import Entry
from classroom.whole_school import filling
from classroom.whole_school.listed_classes import ListedClass

LEAVE_OUT = "skip"


class PreviewRow(NamedTuple):
    entry: Entry
    # Whom the child is taken to be, if not a newcomer.
    student: Student | None
    question: Question | None


@dataclass
class ClassPreview:
    listed: ListedClass
    # None if it is to be made.
    school_class: SchoolClass | None
    teacher: Teacher | None
    rows: list[PreviewRow]
    in_class: Sequence[Student]
    # Those of its children whom no row stands for. They stay.
    missing: int = 0

    @property
    def new(self) -> int:
        return sum(row.student is None for row in self.rows)

    @property
    def unchanged(self) -> int:
        return sum(row.student in self.in_class for row in self.rows)

    @property
    def moving(self) -> int:
        return len(self.rows) - self.new - self.unchanged

    @property
    def in_doubt(self) -> int:
        return sum(row.question is not None for row in self.rows)


def of(listed_classes: Sequence[ListedClass]) -> list[ClassPreview]:
    teachers = {
        comparable(name): teacher
        for teacher in Teacher.objects.all()
        for name in (teacher.username, teacher.name)
    }
    previews = []
    spoken_for: set[Student | None] = set()
    for listed in listed_classes:
        _check_size(listed)
        school_class = filling.class_called(listed.name)
        in_class = list(students.listed_in(school_class).order_by("pk")) if school_class else []
        named = {teachers.get(comparable(name)) for name in listed.teachers if name}
        teacher = named.pop() if len(named) == 1 else None
        previews.append(ClassPreview(listed, school_class, teacher, [], in_class))
        spoken_for |= set(matching.already_there(in_class, [e.child for e in listed.entries]))

    # Only a child whom their own class's rows do not account for can be moving.
    by_word = defaultdict(list)
    for student in filling.at_school():
        for word in _words(student) if student not in spoken_for else ():
            by_word[word].append(student)
    everyone_listed = {
        comparable(e.child.full_name) for each in listed_classes for e in each.entries
    }
    for preview in previews:
        children = [entry.child for entry in preview.listed.entries]
        alike = {one for child in children for word in _words(child) for one in by_word[word]}
        elsewhere = sorted(alike - spoken_for - set(preview.in_class), key=lambda one: -one.pk)
        matches = matching.match(children, preview.in_class, elsewhere)
        for entry, match in zip(preview.listed.entries, matches, strict=True):
            # A near name is no correction of a child who has a row of their own.
            is_listed = match and comparable(match.student.full_name) in everyone_listed
            if match and is_listed and not _same_name(match.student, entry.child):
                match = None
            elif match and not _could_have_moved(match.student, preview):
                match = match._replace(is_likely=False)
            preview.rows.append(_row(entry, match, preview.in_class))
        spoken_for |= {row.student for row in preview.rows}
    for preview in previews:
        preview.missing = sum(not (one.archived or one in spoken_for) for one in preview.in_class)
    return previews


def _check_size(listed: ListedClass) -> None:
    if len(listed.entries) > MAX_CLASS_SIZE:
        raise Refused(
            _("“%(name)s” has %(size)d students, and a class holds at most %(most)d.")
            % {"name": listed.name, "size": len(listed.entries), "most": MAX_CLASS_SIZE}
        )


def _words(person: Student | ListedChild) -> list[str]:
    """Comparing every child with every other is slow, so only those who share one of these are."""
    words = without_accents(person.full_name).replace("-", " ").split()
    return [*map(comparable, words), *filter(None, [person.school_id.lstrip("0")])]


def _could_have_moved(student: Student, preview: ClassPreview) -> bool:
    """Otherwise a newcomer would be offered the history, and the card, of a namesake."""
    if student in preview.in_class:
        return True
    home = student.school_class
    year = preview.school_class.year if preview.school_class else preview.listed.year
    if year is None or home.year is None:
        return not home.archived
    return year - home.year in (0, 1)


def _same_name(student: Student, child: ListedChild) -> bool:
    return comparable(student.full_name) == comparable(child.full_name)


def _row(entry: Entry, match: matching.Match | None, in_class: Sequence[Student]) -> PreviewRow:
    leave_out = (LEAVE_OUT, _("Leave this row out"))
    holders = (one for one in in_class if one.school_id and one.school_id == entry.child.school_id)
    if match is None and (holder := next(holders, None)):
        add = (f"{Answer.NO} {holder.pk}", _("Add them, with no id"))
        taken = _("%s has that id already.") % holder.full_name
        return PreviewRow(entry, None, Question(f"{entry.note} {taken}".strip(), [add, leave_out]))
    if match is None:
        question = Question(entry.note, [("", _("Add them")), leave_out]) if entry.note else None
        return PreviewRow(entry, None, question)
    student = match.student
    has_their_id = student.school_id and student.school_id == entry.child.school_id
    if match.is_certain or (has_their_id and _same_name(student, entry.child)):
        return PreviewRow(entry, student, None)
    if student in in_class:
        yes = [
            (Answer.YES, _("Yes, and keep that name")),
            (Answer.RENAME, _("Yes, and use the list’s spelling")),
        ]
    else:
        yes = [(Answer.MOVE, _("Yes, and move them here"))]
    no = [(Answer.NO, _("No, a new student"))]
    answers = [
        (f"{answer} {student.pk}", words)
        for answer, words in (yes + no if match.is_likely else no + yes)
    ]
    text = _("Is this %(name)s, of %(class)s?") % {
        "name": student.full_name,
        "class": student.school_class,
    }
    question = Question(f"{entry.note} {text}".strip(), [*answers, leave_out])
    return PreviewRow(entry, student if match.is_likely else None, question)
