"""Making one record of a child who has two."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from classroom.classes import students
from classroom.limits import Refused
from classroom.locks import lock_students
from classroom.models import Enrolment, Student
from classroom.signals import about_to_merge, merging_students


def merge_students(kept: Student, duplicate: Student) -> None:
    """Give `kept` the history of `duplicate`, which is deleted with its card."""
    if kept == duplicate:
        raise Refused(_("Choose two different records."))
    about_to_merge.send(Student, students=[kept, duplicate])
    with transaction.atomic():
        _hold(kept, duplicate)
        was_active = not duplicate.archived
        if was_active and kept.school_class.archived and not duplicate.school_class.archived:
            refusal = _("%s is archived, so its card signs nobody in. Keep the other record.")
            raise Refused(refusal % kept.school_class.name)
        students.archive_student(duplicate)
        if was_active:
            students.restore_student(kept)
        merging_students.send(Student, kept=kept, duplicate=duplicate)
        for enrolment in duplicate.enrolments.all():
            _hand_over(enrolment, kept)
        students.take_off_hold(kept.enrolments.all())
        kept.school_id = kept.school_id or duplicate.school_id
        for aid in students.AIDS:
            setattr(kept, aid, getattr(kept, aid) or getattr(duplicate, aid))
        # The duplicate may itself still be taking over another record's games.
        theirs = Student.with_deleted.filter(Q(pk=duplicate.pk) | Q(merged_into=duplicate))
        theirs.update(merged_into=kept)
        students.mark_deleted([duplicate])
        students.save_details(kept)
    students.finish_deleting()


def _hold(kept: Student, duplicate: Student) -> None:
    """Lock both records, and read them as they now stand."""
    try:
        lock_students([kept, duplicate])
    except Student.DoesNotExist:
        raise Refused(_("One of those records has just been merged or erased.")) from None
    kept.refresh_from_db()
    duplicate.refresh_from_db()


def _hand_over(enrolment: Enrolment, kept: Student) -> None:
    current = kept.enrolments.filter(Q(ended_at=None) | Q(on_hold=True))
    same = current.filter(school_class=enrolment.school_class_id).first()
    if same and enrolment.on_hold:
        if same.began_at:
            same.began_at = enrolment.began_at and min(enrolment.began_at, same.began_at)
            same.save(update_fields=["began_at"])
        return
    # A child has one home class, so they have left the duplicate's.
    enrolment.on_hold &= enrolment.school_class_id != enrolment.student.school_class_id
    enrolment.student = kept
    enrolment.save()
