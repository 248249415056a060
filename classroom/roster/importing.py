"""Carries out a class list that the teacher has checked: all of it, or none."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classroom.classes import students
from classroom.limits import Refused
from classroom.models import Enrolment, SchoolClass, Student, Teacher
from classroom.roster.names import ListedChild


class Answer(StrEnum):
    """To "Is this Chloe Dubois?"."""

    YES = "yes"
    RENAME = "rename"
    MOVE = "move"
    NO = "no"


class Decision(NamedTuple):
    child: ListedChild
    answer: Answer | None = None
    student_pk: int | None = None


class Outcome(NamedTuple):
    added: int
    changed: int
    # Those whose printed card now shows the wrong name or class code.
    stale_cards: list[Student]


def in_other_classes(teacher: Teacher, school_class: SchoolClass) -> QuerySet[Student]:
    """The only children beyond the class whom a list is compared with: the teacher's own."""
    theirs = teacher.classes.filter(simulated=False)
    enrolled = Enrolment.objects.filter(school_class__in=theirs, ended_at=None).values("student")
    found = Student.objects.filter(Q(school_class__in=theirs) | Q(pk__in=enrolled), archived=False)
    return found.exclude(pk__in=students.listed_in(school_class)).select_related("school_class")


@transaction.atomic
def carry_out(
    teacher: Teacher, school_class: SchoolClass, decisions: Sequence[Decision]
) -> Outcome:
    students.lock(school_class)
    in_class = students.listed_in(school_class)
    before = {each.pk: each for each in [*in_class, *in_other_classes(teacher, school_class)]}
    size_before = len(in_class)

    children = []
    for child, answer, pk in decisions:
        if answer not in (None, Answer.NO):
            if pk not in before:
                raise Refused(
                    _("A student has gone since the preview. Nobody was added: try again.")
                )
            child = _as_known_student(
                teacher, school_class, Student.objects.get(pk=pk), child, answer
            )
        children.append(child)
    taken = set(in_class.values_list("school_id", flat=True))
    for at, (child, answer, _pk) in enumerate(decisions):
        if answer is Answer.NO and child.school_id in taken:
            children[at] = replace(child, school_id="")
    students.add_students(school_class, children)

    after = list(in_class.all())
    known = [(student, before[student.pk]) for student in after if student.pk in before]
    return Outcome(
        added=len(after) - size_before,
        changed=sum(student.full_name != was.full_name for student, was in known),
        stale_cards=[student for student, was in known if _card(student) != _card(was)],
    )


def _card(student: Student) -> tuple[str, int]:
    return student.display_name, student.school_class_id


def _as_known_student(
    teacher: Teacher,
    school_class: SchoolClass,
    student: Student,
    child: ListedChild,
    answer: Answer,
) -> ListedChild:
    """Put the student in the class. Returns the child as the class now lists them."""
    if answer is not Answer.YES and not looks_after(teacher, student):
        raise Refused(_("Only a teacher of %s’s home class can change that.") % student.full_name)
    if answer is Answer.MOVE:
        students.move_students([student], school_class)
    else:
        students.enrol(student, school_class)
    is_free = not students.listed_in(school_class).filter(school_id=child.school_id).exists()
    if looks_after(teacher, student):
        if child.school_id and is_free and (answer is Answer.RENAME or not student.school_id):
            student.school_id = child.school_id
        if answer is Answer.RENAME:
            student.given_name, student.family_name = child.given_name, child.family_name
        students.save_details(student)
    return ListedChild(student.given_name, student.family_name, student.school_id)


def looks_after(teacher: Teacher, student: Student) -> bool:
    return teacher.classes.filter(pk=student.school_class_id).exists()
