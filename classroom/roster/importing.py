"""Carries out a class list that the teacher has checked: all of it, or none."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classroom.classes import students
from classroom.limits import Refused
from classroom.locks import lock_students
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


class Imported(NamedTuple):
    added: int
    changed: int
    # Those whose printed card now shows the wrong name or class code.
    stale_cards: list[Student]


def in_other_classes(teacher: Teacher, school_class: SchoolClass) -> QuerySet[Student]:
    """The only children beyond the class whom a list is compared with: the teacher's own.

    Leave to have a child in a set is not leave to put them in a class.
    """
    theirs = teacher.classes.filter(simulated=False, is_set=False)
    enrolled = Enrolment.objects.filter(school_class__in=theirs, ended_at=None).values("student")
    found = Student.objects.filter(Q(school_class__in=theirs) | Q(pk__in=enrolled), archived=False)
    return found.exclude(pk__in=students.listed_in(school_class)).select_related("school_class")


@transaction.atomic
def carry_out(
    teacher: Teacher, school_class: SchoolClass, decisions: Sequence[Decision]
) -> Imported:
    lock_students(in_other_classes(teacher, school_class), school_class)
    in_class = students.listed_in(school_class)
    before = {each.pk: each for each in [*in_class, *in_other_classes(teacher, school_class)]}
    size_before = len(in_class)

    fill(school_class, decisions, before.keys(), partial(looks_after, teacher))

    after = list(in_class.all())
    known = [(student, before[student.pk]) for student in after if student.pk in before]
    return Imported(
        added=len(after) - size_before,
        changed=sum(student.full_name != was.full_name for student, was in known),
        stale_cards=[student for student, was in known if _card(student) != _card(was)],
    )


def _card(student: Student) -> tuple[str, int]:
    return student.display_name, student.school_class_id


def fill(
    school_class: SchoolClass,
    decisions: Sequence[Decision],
    allowed: Set[int],
    may_change: Callable[[Student], bool],
) -> list[Student]:
    """Act on each answer about a known student, and add the rest. Returns those who are new."""
    agreed = {each.student_pk: each for each in decisions if each.answer not in (None, Answer.NO)}
    known = Student.objects.in_bulk(agreed.keys() & allowed)
    if len(known) < len(agreed):
        raise Refused(_("A student has gone since the preview. Nobody was added: try again."))
    ids = {student.school_id for student in [*students.listed_in(school_class), *known.values()]}
    for pk, student in known.items():
        if may_change(student):
            _update(student, agreed[pk].child, agreed[pk].answer is Answer.RENAME, ids)
        elif agreed[pk].answer is not Answer.YES:
            refusal = _("Only a teacher of %s’s home class can change that.")
            raise Refused(refusal % student.full_name)
    if known:
        students.enrol_students(list(known.values()), school_class)
        moving = [known[pk] for pk in known if agreed[pk].answer is Answer.MOVE]
        students.move_students(moving, school_class)

    children = []
    for child, answer, student_pk in decisions:
        if answer is Answer.NO:
            child = replace(child, school_id="") if child.school_id in ids else child
        elif same := known.get(student_pk):
            child = ListedChild(same.given_name, same.family_name, same.school_id)
        children.append(child)
    return students.add_students(school_class, children)


def _update(student: Student, child: ListedChild, rename: bool, taken_ids: set[str]) -> None:
    if child.school_id and child.school_id not in taken_ids and (rename or not student.school_id):
        taken_ids.discard(student.school_id)
        taken_ids.add(child.school_id)
        student.school_id = child.school_id
        student.save(update_fields=["school_id"])
    if rename:
        student.given_name, student.family_name = child.given_name, child.family_name
        students.save_details(student)


def looks_after(teacher: Teacher, student: Student) -> bool:
    return teacher.classes.filter(pk=student.school_class_id).exists()
