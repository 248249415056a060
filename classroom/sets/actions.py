"""Making a set, and asking and giving leave for a child to be in one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from classroom import rolls
from classroom.classes import students
from classroom.limits import Refused
from classroom.locks import lock_students, lock_unarchived
from classroom.models import SchoolClass, SetRequest, Student, Teacher
from classroom.signing_in import codes


class Chosen(NamedTuple):
    joined: list[Student]
    asked_for: list[Student]


@transaction.atomic
def make_set(teacher: Teacher, name: str) -> SchoolClass:
    return teacher.classes.create(name=name, code=codes.new_class_code(), is_set=True)


def lent_by(teacher: Teacher) -> QuerySet[Student]:
    """Those for whom this teacher can give leave: their own, or for an admin the whole school."""
    at_school = Student.objects.filter(archived=False, school_class__archived=False)
    return at_school if teacher.is_admin else at_school.filter(school_class__teachers=teacher)


def requests_of(a_set: SchoolClass) -> QuerySet[SetRequest]:
    """What a set has asked for, less any child who has since left the school."""
    return a_set.requests.filter(student__archived=False, student__school_class__archived=False)


def waiting_for(teacher: Teacher) -> QuerySet[SetRequest]:
    """The requests that this teacher can answer."""
    return SetRequest.objects.filter(
        student__in=lent_by(teacher), declined=False, school_class__archived=False
    )


@transaction.atomic
def choose(teacher: Teacher, a_set: SchoolClass, children: Sequence[Student]) -> Chosen:
    """Those for whom the teacher needs nobody's leave join at once. The others are asked for."""
    lock_students(children, a_set)
    a_set = lock_unarchived(a_set)
    members = set(rolls.members(a_set))
    children = [child for child in children if child not in members]
    _keep_simulated_children_apart(a_set, children)
    students.check_room(a_set, len(children))
    own = set(lent_by(teacher))
    chosen = Chosen(
        joined=[child for child in children if child in own],
        asked_for=[child for child in children if child not in own],
    )
    _admit(a_set, chosen.joined)
    for child in chosen.asked_for:
        a_set.requests.update_or_create(student=child, defaults={"declined": False})
    return chosen


def has_begun(a_set: SchoolClass) -> bool:
    """Until then it could be a set of real children or of simulated ones."""
    return a_set.enrolments.exists() or a_set.requests.exists()


def _keep_simulated_children_apart(a_set: SchoolClass, children: Sequence[Student]) -> None:
    kinds = {child.school_class.simulated for child in children}
    if has_begun(a_set):
        kinds.add(a_set.simulated)
    if len(kinds) > 1:
        raise Refused(_("Simulated students cannot be in a set with real ones."))
    SchoolClass.objects.filter(pk=a_set.pk).update(simulated=True in kinds)


@transaction.atomic
def answer(teacher: Teacher, request_ids: Sequence[int], *, allow: bool) -> int:
    """Returns how many were still waiting: a colleague may have answered the rest."""
    waiting = waiting_for(teacher).filter(pk__in=request_ids)
    seen = list(waiting.select_related("student", "school_class"))
    lock_students({each.student for each in seen}, *{each.school_class for each in seen})
    if not allow:
        return waiting.update(declined=True)
    by_set = defaultdict(list)
    for request in waiting.select_related("student", "school_class"):
        by_set[request.school_class].append(request.student)
    for a_set, children in by_set.items():
        _admit(a_set, children)
    return sum(map(len, by_set.values()))


def _admit(a_set: SchoolClass, children: Sequence[Student]) -> None:
    students.enrol_students(children, a_set)
    a_set.requests.filter(student__in=children).delete()
