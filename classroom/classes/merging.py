"""Making one record of a child who has two."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from classroom import housekeeping
from classroom.classes import students
from classroom.limits import Refused
from classroom.models import Enrolment, Student
from classroom.signals import merging_students


def merge_students(kept: Student, duplicate: Student) -> None:
    """Give `kept` the history of `duplicate`, which is then deleted with its card.

    A long history goes over in many short transactions, so that no game waits for it. If they are
    cut short, the duplicate is left archived with the rest, and merging again finishes the job.
    """
    if kept == duplicate:
        raise Refused(_("Choose two different records."))
    with transaction.atomic():
        _hold(kept, duplicate)
        was_active = not duplicate.archived
        students.archive_student(duplicate)
        if was_active:
            students.restore_student(kept)
    merging_students.send(Student, kept=kept, duplicate=duplicate)
    with transaction.atomic():
        _hold(kept, duplicate)
        # Nothing may be lost with the duplicate, even if it was restored and played meanwhile.
        students.archive_student(duplicate)
        merging_students.send(Student, kept=kept, duplicate=duplicate)
        for enrolment in duplicate.enrolments.all():
            _hand_over(enrolment, kept)
        students.take_off_hold(kept.enrolments.all())
        kept.school_id = kept.school_id or duplicate.school_id
        for aid in students.AIDS:
            setattr(kept, aid, getattr(kept, aid) or getattr(duplicate, aid))
        students.unlock(duplicate)
        Student.objects.filter(pk=duplicate.pk).delete()
        students.save_details(kept)
        transaction.on_commit(housekeeping.empty_write_ahead_log)


def _hold(kept: Student, duplicate: Student) -> None:
    """Lock both records, and read them as they now stand."""
    students.lock(kept.school_class)
    both = Student.objects.select_for_update(no_key=True).filter(pk__in=[kept.pk, duplicate.pk])
    if len(both.order_by("pk")) < 2:
        raise Refused(_("One of those records has just been merged or erased."))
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
