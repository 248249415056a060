"""Who is in a class, and who may see which child, up to when.

A class's teachers see each child who is in it, with the child's whole history. Of a child who has
left they see what had happened by then. The students that these functions return carry that moment
as `left_at`, and whatever reads a child's past narrows its rows with `in_sight`.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Case, Count, F, Max, Q, QuerySet, Value, When

from classroom.classes import display_names
from classroom.models import SchoolClass, Student, Teacher


def members(school_class: SchoolClass) -> QuerySet[Student]:
    """Those who are in the class now, whether or not it is their home class."""
    now_in = school_class.enrolments.filter(ended_at=None).values("student")
    return Student.objects.filter(pk__in=now_in, archived=False)


def signing_in_with(school_class: SchoolClass) -> QuerySet[Student]:
    """Those whom its code lists. A set's lesson shows the set's code, so that must work too."""
    if school_class.is_set:
        return members(school_class)
    return school_class.students.filter(archived=False)


def classes_of(student: Student) -> QuerySet[SchoolClass]:
    """The classes that a child is in now."""
    now_in = student.enrolments.filter(ended_at=None).values("school_class")
    return SchoolClass.objects.filter(pk__in=now_in)


def ever_in(school_class: SchoolClass) -> QuerySet[Student]:
    """Those who are or were in the class, as it sees them."""
    return (
        Student.objects.filter(enrolments__school_class=school_class)
        .select_related("school_class")
        .alias(open_enrolments=Count("enrolments", filter=Q(enrolments__ended_at=None)))
        .annotate(  # type: ignore[no-redef]
            left_at=Case(When(open_enrolments=0, then=Max("enrolments__ended_at"))),
            seen_from=Value(school_class.pk),
        )
    )


def everyone(school_class: SchoolClass) -> list[Student]:
    """`ever_in`, in alphabetical order, and with a name of their own for each."""
    students = list(ever_in(school_class).order_by("pk"))
    # Those who have gone their separate ways may since have been given the same short name.
    if len({student.display_name for student in students}) < len(students):
        names_now = {student.pk: student.display_name for student in students}
        display_names.assign(students)
        for student in students:
            if student.left_at is None:
                student.display_name = names_now[student.pk]
    return sorted(students, key=Student.alphabetically)


def reported_on(school_class: SchoolClass) -> tuple[list[Student], list[Student]]:
    """Those whom the class's reports are about, and the others who have moved on from it.

    They are about the children of today, until the class is archived or they have all moved on.
    """
    students = everyone(school_class)
    if school_class.archived:
        return students, []
    present = [student for student in students if student.in_class]
    moved_on = [student for student in students if student.has_moved_on]
    return (present, moved_on) if present else (moved_on, [])


def as_seen_by(
    teacher: Teacher, student_id: int, class_id: str = ""
) -> tuple[Student, SchoolClass] | None:
    """A child as a class of this teacher's sees them: the one named, or the one that sees most."""
    classes = teacher.classes.filter(enrolments__student=student_id).order_by(
        F("enrolments__ended_at").desc(nulls_first=True),
        Case(When(enrolments__student__school_class=F("pk"), then=0), default=1),
        "pk",
    )
    for school_class in classes:
        if class_id in ("", str(school_class.pk)):
            student = ever_in(school_class).filter(pk=student_id).first()
            return (student, school_class) if student else None
    return None


def as_seen_by_a_lead(student_id: int, class_id: str = "") -> tuple[Student, SchoolClass] | None:
    """A child as one of today's classes sees them: the one named, or else their home class."""
    for school_class in SchoolClass.objects.filter(archived=False, enrolments__student=student_id):
        student = ever_in(school_class).filter(pk=student_id).first()
        if student and str(school_class.pk) == (class_id or str(student.school_class_id)):
            return student, school_class
    return None


def in_sight(students: Iterable[Student], when: str) -> Q:
    """A condition for these students' rows, up to when each left. `when` names a row's time."""
    ids_by_leaving: dict[datetime | None, list[int]] = defaultdict(list)
    for student in students:
        ids_by_leaving[student.left_at].append(student.pk)
    condition = Q(student__in=ids_by_leaving.pop(None, []))
    for left_at, ids in ids_by_leaving.items():
        condition |= Q(student__in=ids, **{f"{when}__lte": left_at})
    return condition
