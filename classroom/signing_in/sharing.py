"""One device that several children are signed in on.

Its session names the device and no student, so every page of a child's own is closed to it. A child
is on one shared device or on devices of their own, never both, so `Student.shared_device` says how
any move of theirs was made.
"""

import time
from collections.abc import Iterable

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from classroom import rolls
from classroom.limits import Refused
from classroom.locks import lock_students
from classroom.models import Student, new_key
from classroom.signing_in import sessions

FEWEST, MOST = 2, 4
# The children have said that they are all here. Until then no lesson deals to them.
READY = "shared_device_ready"


def begin(request: HttpRequest) -> None:
    if not device(request.session):
        sessions.sign_out(request)
        request.session[sessions.DEVICE_KEY] = new_key()
        request.session[sessions.BEGAN_AT] = request.session[sessions.ACTIVE_AT] = time.time()


def device(session: SessionBase) -> str:
    """Empty unless this browser is being shared."""
    return "" if sessions.has_lapsed(session) else session.get(sessions.DEVICE_KEY, "")


def students(session: SessionBase) -> QuerySet[Student]:
    shared = device(session)
    found = Student.objects.filter(shared_device=shared, archived=False)
    found = found.filter(school_class__archived=False).select_related("school_class")
    return found if shared else found.none()


def common_language(children: Iterable[Student]) -> str:
    """English, unless they all read another."""
    spoken = {child.language for child in children}
    return spoken.pop() if len(spoken) == 1 else ""


@transaction.atomic
def add(request: HttpRequest, student: Student) -> None:
    """Sign in one more child, who has proved who they are. Raises `Refused`."""
    lock_students([student])
    others = list(students(request.session))
    if student in others:
        return
    if len(others) >= MOST:
        raise Refused(_("This device is full. Someone must leave before you can join."))
    in_common = rolls.classes_of(student)
    for other in others:
        in_common = in_common.filter(pk__in=rolls.classes_of(other))
    if not in_common.exists():
        raise Refused(_("Only children from the same class can share a device."))
    sessions.sign_out_everywhere([student.pk])
    Student.objects.filter(pk=student.pk).update(shared_device=device(request.session))
    request.session.cycle_key()
    request.session[READY] = False
    request.session[sessions.ACTIVE_AT] = time.time()
