"""A student's session. Teachers use Django's own authentication."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest

from classroom.models import Student
from classroom.signals import students_signed_out

SESSION_KEY = "student"


def sign_in(request: HttpRequest, student: Student) -> None:
    request.session.flush()
    request.session[SESSION_KEY] = [student.pk, student.sign_in_number]


def signed_in_student(session: Mapping[str, Any] | Any) -> Student | None:
    if SESSION_KEY not in session:
        return None
    student_id, sign_in_number = session[SESSION_KEY]
    return (
        Student.objects.select_related("school_class")
        .filter(pk=student_id, sign_in_number=sign_in_number)
        .filter(archived=False, school_class__archived=False)
        .first()
    )


def sign_out_everywhere(student_ids: Iterable[int]) -> None:
    """End every session and socket that these students have."""
    ids = list(student_ids)
    Student.objects.filter(pk__in=ids).update(sign_in_number=F("sign_in_number") + 1)
    transaction.on_commit(lambda: students_signed_out.send(Student, student_ids=ids))
