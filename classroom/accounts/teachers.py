"""Everything that changes who teaches at the school."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.limits import Refused
from classroom.models import Invitation, School, Teacher

INVITATION_LIFE = timedelta(days=7)


@transaction.atomic
def found_school(teacher: Teacher, time_zone: str) -> None:
    """Save the first teacher, who is the school's admin."""
    school = School.lock()
    if Teacher.objects.exists():
        raise Refused(_("Cardinal has just been set up by someone else. Ask them to invite you."))
    school.time_zone = time_zone
    school.save()
    teacher.is_admin = True
    teacher.save()


def invite(name: str) -> Invitation:
    return Invitation.objects.create(name=name, expires_at=timezone.now() + INVITATION_LIFE)


@transaction.atomic
def accept(invitation: Invitation, teacher: Teacher) -> None:
    School.lock()
    if Teacher.objects.filter(username=teacher.username).exists():
        raise Refused(_("Another teacher has that username. Choose a different one."))
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refused(_("This invitation has just been used. Ask your admin for another."))
    teacher.save()


def reset_path(teacher: Teacher) -> str:
    """A link to choose a new password. It ends when the teacher next signs in or changes it."""
    token = default_token_generator.make_token(teacher)
    return reverse("classroom:reset_password", args=[teacher.pk, token])


@transaction.atomic
def set_admin(teacher: Teacher, is_admin: bool) -> None:
    if not is_admin:
        _keep_an_admin_besides(teacher)
    teacher.is_admin = is_admin
    teacher.save(update_fields=["is_admin"])


def set_school_lead(teacher: Teacher, is_lead: bool) -> None:
    teacher.is_school_lead = is_lead
    teacher.save(update_fields=["is_school_lead"])


def first_page(teacher: Teacher) -> str:
    """The route that a teacher starts from."""
    only_leads = teacher.is_school_lead and not teacher.classes.filter(archived=False).exists()
    return "analytics:school_view" if only_leads else "classroom:classes"


@transaction.atomic
def remove_teacher(teacher: Teacher, successor: Teacher) -> None:
    """Delete an account. Classes that it leaves with no teacher go to `successor`."""
    _keep_an_admin_besides(teacher)
    for school_class in teacher.classes.all():
        if school_class.teachers.count() == 1:
            school_class.teachers.add(successor)
    teacher.delete()


def _keep_an_admin_besides(teacher: Teacher) -> None:
    School.lock()
    if not Teacher.objects.filter(is_admin=True).exclude(pk=teacher.pk).exists():
        raise Refused(_("The school needs an admin. Make another teacher an admin first."))
