"""Making changes take turns on PostgreSQL, in the order that docs/architecture.md gives.

Each lock lasts until the transaction ends. SQLite has one writer, so it has no need of them.
"""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from classroom import sql
from classroom.limits import Refused
from classroom.models import SchoolClass, Student

_CLASS = sql.Columns(SchoolClass)
# Every deal takes this lock.
_WITH_THOSE_SHARING = """
    id IN (
        SELECT id FROM classroom_schoolclass WHERE id IN {wanted}
        UNION SELECT other.school_class_id FROM classroom_enrolment AS own
        JOIN classroom_enrolment AS other USING (student_id)
        WHERE own.school_class_id IN {wanted}
        AND (own.ended_at IS NULL OR own.on_hold) AND (other.ended_at IS NULL OR other.on_hold)
    )
"""


def lock_classes(class_ids: Iterable[int]) -> dict[int, SchoolClass]:
    """These classes, and any that shares a child with one, since that child has games in both.

    They are taken together and by id, so a change that needs several must name them all at once.
    """
    if not (wanted := list(class_ids)):
        return {}
    # Not the strongest lock, so that a row which only points to the class need not wait.
    condition = _WITH_THOSE_SHARING.format(wanted=sql.marks(wanted))
    held = _CLASS.where(f"{condition} ORDER BY id {sql.locking('FOR NO KEY UPDATE')}", *wanted * 2)
    return {school_class.pk: school_class for school_class in held}


def lock(school_class: SchoolClass) -> SchoolClass:
    """The class as it now stands. Raises `DoesNotExist` if it has just been deleted."""
    return _undeleted(lock_classes([school_class.pk]), school_class)


def lock_unarchived(school_class: SchoolClass) -> SchoolClass:
    """`lock`, for a change that an archived class refuses."""
    held = lock(school_class)
    if held.archived:
        raise Refused(_("This class is archived. Restore it in its settings first."))
    return held


def lock_students(students: Iterable[Student], *others: SchoolClass) -> None:
    """Lock their classes and `others`, and read again where each of them is.

    Raises `DoesNotExist` if one has been erased, or has moved out of reach during the wait.
    """
    by_id = {student.pk: student for student in students}
    rows = Student.objects.filter(pk__in=by_id)
    held = lock_classes([*rows.values_list("school_class", flat=True), *(o.pk for o in others)])
    for other in others:
        _undeleted(held, other)
    found = rows.filter(school_class__in=held).values_list("pk", "school_class", "archived")
    if len(found) < len(by_id):
        raise Student.DoesNotExist
    for pk, class_id, archived in found:
        by_id[pk].school_class, by_id[pk].archived = held[class_id], archived


def _undeleted(held: dict[int, SchoolClass], school_class: SchoolClass) -> SchoolClass:
    found = held.get(school_class.pk)
    if found is None or found.deleted:
        raise SchoolClass.DoesNotExist
    return found
