"""The one-time link that makes a school's first teacher."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from classroom.models import Teacher


def _key() -> str:
    # Derived, not stored, so that every process agrees on it and a restart keeps it.
    return salted_hmac("classroom.first_run", "", algorithm="sha256").hexdigest()[:32]


def is_open(key: str) -> bool:
    return constant_time_compare(key, _key()) and not Teacher.objects.exists()


def link_path() -> str | None:
    """The link's path, or None once there is a teacher."""
    return None if Teacher.objects.exists() else reverse("classroom:first_run", args=[_key()])
