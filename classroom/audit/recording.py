from datetime import timedelta

from django.utils import timezone

from classroom.models import Action, SchoolClass, Student, Teacher

KEPT_FOR = timedelta(days=730)
# A page of secrets that is opened again within this is the same look.
ONE_LOOK = timedelta(minutes=10)


def record(
    teacher: Teacher,
    kind: Action.Kind,
    school_class: SchoolClass | None = None,
    student: Student | None = None,
    *,
    colleague: Teacher | None = None,
) -> None:
    what = {
        "by": _named(teacher),
        "kind": kind,
        "school_class": school_class,
        "student": student,
        "about_a_student": student is not None,
        "colleague": _named(colleague) if colleague else "",
    }
    lately = Action.objects.filter(at__gt=timezone.now() - ONE_LOOK, **what)
    if kind != Action.Kind.SAW_SECRETS or not lately.exists():
        Action.objects.create(**what)


def _named(teacher: Teacher) -> str:
    return f"{teacher.name} ({teacher.username})"
