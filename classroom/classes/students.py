"""Everything that changes a student."""

from collections.abc import Sequence
from functools import cache

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import housekeeping, rolls
from classroom.classes import display_names
from classroom.limits import MAX_CLASS_SIZE, Refused
from classroom.locks import lock, lock_students, lock_unarchived
from classroom.models import Enrolment, LinkedAccount, SchoolClass, Student, new_key
from classroom.roster import ListedChild, matching
from classroom.signals import students_deleted, students_leaving
from classroom.signing_in import codes, sessions, throttle

AIDS = (
    "no_timers",
    "larger_text",
    "read_aloud",
    "wider_spacing",
    "tint",
    "language",
    "parents_language",
)


def check_room(school_class: SchoolClass, newcomers: int) -> None:
    size = rolls.members(school_class).count() + newcomers
    if size > MAX_CLASS_SIZE:
        raise Refused(
            _(
                "That would make %(size)d students, and a class holds at most %(limit)d. "
                "Share them between several classes."
            )
            % {"size": size, "limit": MAX_CLASS_SIZE}
        )


@transaction.atomic
def add_students(school_class: SchoolClass, children: Sequence[ListedChild]) -> list[Student]:
    """Add those who are not in the class yet, all or none. Returns them in the list's order."""
    _check_is_home(school_class)
    kind = lock(school_class).secret_kind
    there = matching.already_there(list(listed_in(school_class).order_by("pk")), children)
    added = []
    for child, student in zip(children, there, strict=True):
        if student is None:
            secret = codes.new_secret(kind)
            added.append(Student(school_class=school_class, secret=secret, **vars(child)))
        elif child.school_id and not student.school_id:
            student.school_id = child.school_id
            student.save(update_fields=["school_id"])
    check_room(school_class, len(added))
    _refresh_display_names(school_class, added)
    Student.objects.bulk_create(added)
    Enrolment.objects.bulk_create(Enrolment.beginning(student, school_class) for student in added)
    return added


@transaction.atomic
def save_details(student: Student) -> None:
    """Store a student's changed name, id and aids."""
    lock_students([student])
    student.save(update_fields=["given_name", "family_name", "school_id", *AIDS])
    _refresh_display_names(student.school_class)


@transaction.atomic
def reset_secret(student: Student) -> None:
    """A new secret and card. The old ones stop working, and the child is signed out."""
    lock_students([student])
    _give_new_secret(student)


def _give_new_secret(student: Student) -> None:
    student.secret = codes.new_secret(student.school_class.secret_kind, unlike=student.secret)
    student.card_key = new_key()
    student.save(update_fields=["secret", "card_key"])
    unlock(student)
    LinkedAccount.objects.filter(student=student).delete()
    sessions.sign_out_everywhere([student.pk])


def unlock(student: Student) -> None:
    throttle.SECRETS.forgive(student.pk)


def enrol(student: Student, school_class: SchoolClass) -> None:
    enrol_students([student], school_class)


@transaction.atomic
def enrol_students(students: Sequence[Student], school_class: SchoolClass) -> None:
    """Put children in a class as well as their home class, unless they are in it already."""
    lock_students(students, school_class)
    lock_unarchived(school_class)
    for student in students:
        _join(student, school_class)
    _refresh_display_names(school_class)


@transaction.atomic
def withdraw(student: Student, school_class: SchoolClass) -> None:
    """Take a child out of a class that is not their home class."""
    lock_students([student], school_class)
    if student.school_class_id == school_class.pk:
        raise Refused(_("That is their home class. Move them to another, or archive them."))
    _leave(student, school_class)


@transaction.atomic
def move_students(students: Sequence[Student], destination: SchoolClass) -> None:
    """Give them a new home class. They keep their secret if it is of the right kind."""
    _check_is_home(destination)
    lock_students(students, destination)
    for student in students:
        home = student.school_class
        # A second click, or a co-teacher, may have moved them already.
        if home == destination:
            continue
        _leave(student, home)
        _join(student, destination)
        student.school_class = destination
        student.save(update_fields=["school_class"])
        sessions.sign_out_everywhere([student.pk])
        if home.secret_kind != destination.secret_kind:
            _give_new_secret(student)
    _refresh_display_names(destination)


def _check_is_home(school_class: SchoolClass) -> None:
    if school_class.is_set:
        raise Refused(_("A set only borrows students. Choose them from their classes."))


def same_id_in(school_class: SchoolClass, student: Student) -> Student | None:
    """Another student of that class who has this one's school id."""
    others = listed_in(school_class).exclude(pk=student.pk).exclude(school_id="")
    return others.filter(school_id=student.school_id).first()


def listed_in(school_class: SchoolClass) -> QuerySet[Student]:
    """Its members and its archived students, among whom a short name or an id means one child."""
    members = rolls.members(school_class).values("pk")
    return Student.objects.filter(Q(school_class=school_class) | Q(pk__in=members))


def _join(student: Student, school_class: SchoolClass) -> None:
    theirs = student.enrolments.filter(school_class=school_class)
    if theirs.filter(Q(ended_at=None) | Q(on_hold=True)).exists():
        return
    # Two classes may each number their own children, and no list is matched against a set.
    if not school_class.is_set and (other := same_id_in(school_class, student)):
        raise Refused(
            _(
                "%(name)s has the id %(id)s, and so has %(other)s in %(class)s. "
                "If they are one child, merge the two records. If not, change one of the ids."
            )
            % {
                "name": student.full_name,
                "id": student.school_id,
                "other": other.full_name,
                "class": school_class.name,
            }
        )
    check_room(school_class, 0 if student.archived else 1)
    Enrolment.beginning(student, school_class).save()


def _leave(student: Student, school_class: SchoolClass) -> None:
    students_leaving.send(Student, students=[student], school_class=school_class)
    theirs = student.enrolments.filter(school_class=school_class)
    theirs.filter(ended_at=None).update(ended_at=timezone.now())
    theirs.update(on_hold=False)


@transaction.atomic
def archive_student(student: Student) -> None:
    lock_students([student])
    take_out_of_play([student])
    put_on_hold(student.enrolments.all())
    student.archived = True
    student.save(update_fields=["archived"])


@transaction.atomic
def restore_student(student: Student) -> None:
    lock_students([student])
    if student.archived:
        check_room(student.school_class, 1)
        student.archived = False
        student.save(update_fields=["archived"])
        take_off_hold(student.enrolments.all())


def put_on_hold(enrolments: QuerySet[Enrolment]) -> None:
    enrolments.filter(ended_at=None).update(ended_at=timezone.now(), on_hold=True)


def take_off_hold(enrolments: QuerySet[Enrolment]) -> None:
    """Open again those that nothing archived still holds."""
    at_home = Q(school_class=F("student__school_class"))
    free = enrolments.filter(at_home | Q(school_class__archived=False), student__archived=False)
    free.filter(on_hold=True).update(ended_at=None, on_hold=False)


def erase_student(student: Student) -> None:
    """Remove a child and their claims for good. Their seats stay, nameless, so games replay."""
    with transaction.atomic():
        lock_students([student])
        take_out_of_play([student])
        mark_deleted([student])
    finish_deleting()


def mark_deleted(students: Sequence[Student]) -> None:
    """Blank their rows and take them off every roll. They must be out of play already."""
    Enrolment.objects.filter(student__in=students).delete()
    LinkedAccount.objects.filter(student__in=students).delete()
    blank = ("given_name", "family_name", "display_name", "school_id", "secret", "card_key")
    no_aids = {aid: getattr(Student(), aid) for aid in AIDS}
    Student.objects.filter(pk__in=[student.pk for student in students]).update(
        deleted=True, archived=True, **dict.fromkeys(blank, ""), **no_aids
    )
    for student in students:
        unlock(student)


def finish_deleting() -> None:
    """Follows the transaction of `mark_deleted`. If it is cut short, the background does it."""
    students_deleted.send(Student)
    housekeeping.empty_write_ahead_log()


def take_out_of_play(students: Sequence[Student]) -> None:
    """Take students out of any game or lesson, and sign them out."""
    students_leaving.send(Student, students=students, school_class=None)
    sessions.sign_out_everywhere(student.pk for student in students)


def _refresh_display_names(school_class: SchoolClass, unsaved: Sequence[Student] = ()) -> None:
    students = list(listed_in(school_class).order_by("pk"))
    # A child has one short name, which must tell them from namesakes in their other classes too.
    elsewhere = Enrolment.objects.filter(student__in=students, ended_at=None).exclude(
        school_class=school_class
    )
    listed_once = cache(lambda other_class: list(listed_in(other_class)))
    for enrolment in elsewhere.select_related("student", "school_class"):
        students += [
            other
            for other in listed_once(enrolment.school_class)
            if other not in students and display_names.alike(other, enrolment.student)
        ]
    display_names.assign([*sorted(students, key=lambda student: student.pk), *unsaved])
    Student.objects.bulk_update(students, ["display_name"])
