"""Carries out a list of the whole school that an admin has checked: all of it, or none."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom.classes import school_classes
from classroom.limits import Refused
from classroom.locks import lock_classes
from classroom.models import School, SchoolClass, Student, Teacher
from classroom.roster import importing
from classroom.roster.importing import Answer, Decision
from classroom.whole_school.listed_classes import class_key


class ClassDecisions(NamedTuple):
    name: str
    # These two are used only if the class has to be made.
    year: int | None
    teacher: Teacher
    decisions: list[Decision]


class Filled(NamedTuple):
    classes_made: int
    added: int
    moved: int


def real_classes() -> QuerySet[SchoolClass]:
    return SchoolClass.objects.filter(archived=False, simulated=False, is_set=False)


def at_school() -> QuerySet[Student]:
    """With those of archived classes, who may be last year's children with no class yet."""
    real = Student.objects.filter(archived=False, school_class__simulated=False)
    return real.select_related("school_class")


def class_called(name: str) -> SchoolClass | None:
    found = [each for each in real_classes() if class_key(each.name) == class_key(name)]
    if len(found) > 1:
        raise Refused(_("Two classes are called “%s”. Ask a teacher to rename one first.") % name)
    return found[0] if found else None


@transaction.atomic
def carry_out(classes: Sequence[ClassDecisions]) -> Filled:
    School.lock()
    lock_classes(SchoolClass.objects.values_list("pk", flat=True))
    homes = dict(
        Student.objects.filter(school_class__simulated=False).values_list("pk", "school_class")
    )
    _check_each_is_claimed_once(classes)
    made = added = moved = 0
    for name, year, teacher, decisions in classes:
        school_class = class_called(name)
        if school_class is None:
            school_class = school_classes.make_class(teacher, name)
            school_classes.set_year(school_class, year)
            made += 1
        added += len(importing.fill(school_class, decisions, homes.keys(), lambda student: True))
        moving = (each.student_pk for each in decisions if each.answer is Answer.MOVE)
        moved += sum(homes[pk] != school_class.pk for pk in moving if pk)
    return Filled(made, added, moved)


def _check_each_is_claimed_once(classes: Sequence[ClassDecisions]) -> None:
    agreed = Counter(
        each.student_pk
        for listed in classes
        for each in listed.decisions
        if each.answer not in (None, Answer.NO)
    )
    if twice := Student.objects.filter(pk__in=[pk for pk in agreed if agreed[pk] > 1]).first():
        raise Refused(_("Two rows were both said to be %s. Nobody was added.") % twice.full_name)
