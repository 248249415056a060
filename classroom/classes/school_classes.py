"""Everything that changes a class."""

from django.db import transaction
from django.utils.translation import gettext as _

from classroom import housekeeping
from classroom.classes import students
from classroom.limits import Refused
from classroom.models import School, SchoolClass, Teacher
from classroom.signing_in import codes


@transaction.atomic
def make_class(
    teacher: Teacher,
    name: str,
    *,
    secret_kind: str = SchoolClass.SecretKind.PICTURES,
    simulated: bool = False,
) -> SchoolClass:
    return teacher.classes.create(
        name=name, code=codes.new_class_code(), secret_kind=secret_kind, simulated=simulated
    )


@transaction.atomic
def change_code(school_class: SchoolClass) -> None:
    """The old code stops working. Children stay signed in, and their QR codes still work."""
    school_class.code = codes.new_class_code()
    school_class.save(update_fields=["code"])


@transaction.atomic
def change_secret_kind(school_class: SchoolClass, kind: str) -> None:
    if students.lock(school_class).secret_kind != kind:
        school_class.secret_kind = kind
        school_class.save(update_fields=["secret_kind"])
        for student in school_class.students.all():
            students.reset_secret(student)


@transaction.atomic
def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    School.lock()
    if not school_class.teachers.exclude(pk=teacher.pk).exists():
        raise Refused(_("A class needs a teacher. Add another one first."))
    school_class.teachers.remove(teacher)


@transaction.atomic
def archive_class(school_class: SchoolClass) -> None:
    for student in school_class.students.filter(archived=False):
        students.take_out_of_play(student)
    school_class.archived = True
    school_class.save(update_fields=["archived"])


def restore_class(school_class: SchoolClass) -> None:
    school_class.archived = False
    school_class.save(update_fields=["archived"])


@transaction.atomic
def delete_class(school_class: SchoolClass) -> None:
    """Erase its students, and with the class go its assignments and their games."""
    students.lock(school_class)
    for student in school_class.students.all():
        students.erase_student(student)
    school_class.delete()
    transaction.on_commit(housekeeping.empty_write_ahead_log)
