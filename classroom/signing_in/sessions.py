"""A student's session. Teachers use Django's own authentication."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest

from classroom import sql
from classroom.locks import lock_classes
from classroom.models import SchoolClass, Student
from classroom.signals import students_signed_out

SESSION_KEY = "student"
# In place of that, on a device that several children share: see `sharing`.
DEVICE_KEY = "shared_device"
BEGAN_AT = "student_began_at"
ACTIVE_AT = "student_active_at"

# A Chromebook's browser is seldom closed, so closing it cannot be the only way out.
IDLE_SECONDS = 30 * 60
LONGEST_SECONDS = 4 * 60 * 60
ACTIVITY_STEP_SECONDS = 60

_STUDENT, _CLASS = sql.Columns(Student), sql.Columns(SchoolClass)
_SIGNED_IN = f"""
    SELECT {_STUDENT}, {_CLASS} FROM classroom_student
    JOIN classroom_schoolclass ON classroom_schoolclass.id = school_class_id
    WHERE classroom_student.id = %s AND sign_in_number = %s
    AND NOT (classroom_student.deleted OR classroom_student.archived)
    AND NOT classroom_schoolclass.archived
"""


def sign_in(request: HttpRequest, student: Student) -> None:
    sign_out(request)
    if student.shared_device:
        sign_out_everywhere([student.pk])
        student.refresh_from_db(fields=["sign_in_number", "shared_device"])
    request.session[SESSION_KEY] = [student.pk, student.sign_in_number]
    request.session[BEGAN_AT] = request.session[ACTIVE_AT] = time.time()


def sign_out(request: HttpRequest) -> None:
    """End this browser's session, whoever's it is, and have its sockets check theirs."""
    student, device = request.session.get(SESSION_KEY), request.session.get(DEVICE_KEY)
    auth.logout(request)
    if device:
        sharers = Student.objects.filter(shared_device=device)
        sign_out_everywhere(sharers.values_list("pk", flat=True))
    if student:
        _announce([student[0]])


def signed_in_student(session: Mapping[str, Any] | Any) -> Student | None:
    if SESSION_KEY not in session or has_lapsed(session):
        return None
    for row in sql.select(_SIGNED_IN, *session[SESSION_KEY]):
        student = _STUDENT.build(row[: len(_STUDENT)])
        student.school_class = _CLASS.build(row[len(_STUDENT) :])
        return student
    return None


def has_lapsed(session: Mapping[str, Any]) -> bool:
    now = time.time()
    idle: float = now - session.get(ACTIVE_AT, now)
    age: float = now - session.get(BEGAN_AT, now)
    return idle > IDLE_SECONDS or age > LONGEST_SECONDS


def keep_alive(session: SessionBase) -> None:
    """Note that the signed-in child did something. It writes at most once a minute."""
    now = time.time()
    if now - session.get(ACTIVE_AT, now) > ACTIVITY_STEP_SECONDS:
        session[ACTIVE_AT] = now
        # Not `save`, which raises if the child has just signed out in another tab.
        sql.execute(
            "UPDATE django_session SET session_data = %s, expire_date = %s WHERE session_key = %s",
            *(session.encode(dict(session.items())), sql.write_time(session.get_expiry_date())),
            session.session_key,
        )
        session.modified = False


@transaction.atomic
def sign_out_everywhere(student_ids: Iterable[int]) -> None:
    """End every session and socket that these students have, and take them off shared devices."""
    ids = list(student_ids)
    students = Student.objects.filter(pk__in=ids)
    lock_classes(students.values_list("school_class", flat=True))
    students.update(sign_in_number=F("sign_in_number") + 1, shared_device="")
    _announce(ids)


def _announce(student_ids: list[int]) -> None:
    transaction.on_commit(lambda: students_signed_out.send(Student, student_ids=student_ids))
