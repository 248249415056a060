"""Checking a child's class code, secret or card."""

from datetime import timedelta
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from classroom.models import KnownAddress, SchoolClass, Student
from classroom.signing_in import codes
from classroom.signing_in.throttle import CLASS_CODES, SECRETS

# Longer than a summer holiday.
ADDRESS_MEMORY = timedelta(days=90)


def find_class(request: HttpRequest, typed: str) -> SchoolClass | None:
    """The class with this code. Raises `MustWait` at an address that has guessed too often.

    A whole school can share an address, so a class that has been used from there is exempt:
    one child typing nonsense keeps nobody out.
    """
    address = _address(request)
    school_class = SchoolClass.objects.filter(code=codes.as_typed(typed), archived=False).first()
    if school_class is None:
        CLASS_CODES.spend_try(address)
        return None
    if not school_class.known_addresses.filter(key=CLASS_CODES.key(address)).exists():
        CLASS_CODES.check(address)
    remember_address(request, school_class)
    return school_class


def remember_address(request: HttpRequest, school_class: SchoolClass) -> None:
    forget_at = timezone.now() + ADDRESS_MEMORY
    known, _ = KnownAddress.objects.get_or_create(
        school_class=school_class,
        key=CLASS_CODES.key(_address(request)),
        defaults={"forget_at": forget_at},
    )
    if forget_at - known.forget_at > timedelta(days=1):
        KnownAddress.objects.filter(pk=known.pk).update(forget_at=forget_at)


def _address(request: HttpRequest) -> str:
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        # One household has a whole /64 from which to pick addresses.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)


@transaction.atomic
def check_secret(student: Student, typed: str) -> bool:
    """Raises `MustWait` when this child's secret has been guessed at too often."""
    SECRETS.spend_try(student.pk)
    right = codes.is_secret(typed, student.secret)
    if right:
        SECRETS.forgive(student.pk)
    return right


def card_text(student: Student) -> str:
    return f"{student.pk}.{student.card_key}"


def card_holder(text: str) -> Student | None:
    """Whose card this is. It is too long to guess, so it works even while the secret must wait."""
    number, _, key = text.partition(".")
    if not (number.isascii() and number.isdigit() and len(number) < 19):
        return None
    student = Student.objects.filter(
        pk=number, archived=False, school_class__archived=False
    ).first()
    return student if student and constant_time_compare(key, student.card_key) else None
