"""Everything that changes a class."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from classroom import rolls
from classroom.classes import students, years
from classroom.limits import Refused
from classroom.locks import lock
from classroom.models import Enrolment, School, SchoolClass, Student, Teacher
from classroom.signals import deleting_class, students_leaving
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
        name=name,
        year=years.guess(name),
        code=codes.new_class_code(),
        secret_kind=secret_kind,
        simulated=simulated,
    )


@transaction.atomic
def rename(school_class: SchoolClass, name: str) -> None:
    lock(school_class)
    school_class.name = name
    school_class.save(update_fields=["name"])


def set_year(school_class: SchoolClass, year: int | None) -> None:
    school_class.year = year
    school_class.save(update_fields=["year"])


@transaction.atomic
def change_code(school_class: SchoolClass) -> None:
    """The old code stops working. Children stay signed in, and their QR codes still work."""
    school_class.code = codes.new_class_code()
    school_class.save(update_fields=["code"])


@transaction.atomic
def change_secret_kind(school_class: SchoolClass, kind: str) -> None:
    if lock(school_class).secret_kind != kind:
        school_class.secret_kind = kind
        school_class.save(update_fields=["secret_kind"])
        for student in school_class.students.all():
            students.reset_secret(student)


@transaction.atomic
def add_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    lock(school_class).teachers.add(teacher)


@transaction.atomic
def remove_co_teacher(school_class: SchoolClass, teacher: Teacher) -> None:
    School.lock()
    if not school_class.teachers.exclude(pk=teacher.pk).exists():
        raise Refused(_("A class needs a teacher. Add another one first."))
    school_class.teachers.remove(teacher)


@transaction.atomic
def archive_class(school_class: SchoolClass) -> None:
    """Children whose home is elsewhere play on, so its teachers see no more of them."""
    lock(school_class)
    members = rolls.members(school_class)
    if guests := list(members.exclude(school_class=school_class)):
        students_leaving.send(Student, students=guests, school_class=school_class)
    students.take_out_of_play(list(members.filter(school_class=school_class)))
    students.put_on_hold(school_class.enrolments.exclude(student__school_class=school_class))
    school_class.requests.all().delete()
    school_class.archived = True
    school_class.save(update_fields=["archived"])


@transaction.atomic
def restore_class(school_class: SchoolClass) -> None:
    lock(school_class)
    school_class.archived = False
    school_class.save(update_fields=["archived"])
    students.take_off_hold(school_class.enrolments.all())


def delete_class(school_class: SchoolClass) -> None:
    """Erase the children who have no other class. The others keep their games and answers."""
    with transaction.atomic():
        lock(school_class)
        _send_on_those_who_stay(school_class)
        erased = list(school_class.students.all())
        students.take_out_of_play(erased)
        students.mark_deleted(erased)
        deleting_class.send(SchoolClass, school_class=school_class)
        school_class.enrolments.all().delete()
        school_class.requests.all().delete()
        school_class.known_addresses.all().delete()
        school_class.teachers.clear()
        SchoolClass.objects.filter(pk=school_class.pk).update(name="", archived=True, deleted=True)
    students.finish_deleting()


def only_in(school_class: SchoolClass) -> QuerySet[Student]:
    """Those whom deleting the class would erase."""
    return school_class.students.exclude(pk__in=_other_places(school_class).values("student"))


def _send_on_those_who_stay(school_class: SchoolClass) -> None:
    """Those who have another class make that their home."""
    for student in rolls.members(school_class).exclude(school_class=school_class):
        students.withdraw(student, school_class)
    places = _other_places(school_class).select_related("school_class")
    for student in school_class.students.filter(pk__in=places.values("student")):
        place = places.filter(student=student).earliest("school_class__archived", "pk")
        students.move_students([student], place.school_class)
        students.take_off_hold(student.enrolments.all())


def _other_places(school_class: SchoolClass) -> QuerySet[Enrolment]:
    """Where else the children whose home this is are enrolled, and could make their home."""
    theirs = Enrolment.objects.filter(
        student__school_class=school_class, school_class__is_set=False
    )
    return theirs.filter(Q(ended_at=None) | Q(on_hold=True)).exclude(school_class=school_class)
