"""Everything that changes a student."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from classroom import housekeeping
from classroom.classes import display_names
from classroom.limits import MAX_CLASS_SIZE, Refused
from classroom.models import SchoolClass, Student, new_key
from classroom.roster import ListedChild
from classroom.roster.names import comparable
from classroom.signals import erasing_student, student_leaving
from classroom.signing_in import codes, sessions, throttle


def match(school_class: SchoolClass, children: Sequence[ListedChild]) -> list[Student | None]:
    """For each child, the student in the class whom they already are.

    An id settles it. Otherwise each student stands for one child of that name, so a list with
    two Sam Smiths makes two students, and the same list again makes none.
    """
    students = list(school_class.students.order_by("pk"))
    by_id = {student.school_id: student for student in students if student.school_id}
    found = [by_id.pop(child.school_id, None) for child in children]
    by_name = defaultdict(list)
    for student in students:
        if student not in found:
            by_name[comparable(student.full_name)].append(student)
    for at, child in enumerate(children):
        namesakes = by_name[comparable(child.full_name)]
        same = [student for student in namesakes if _ids_agree(student, child)]
        if found[at] is None and same:
            found[at] = same[0]
            namesakes.remove(same[0])
    return found


def _ids_agree(student: Student, child: ListedChild) -> bool:
    # A spreadsheet may have dropped leading zeros since the last import.
    ids = [student.school_id, child.school_id]
    return not all(ids) or ids[0].lstrip("0") == ids[1].lstrip("0")


def check_room(school_class: SchoolClass, newcomers: int) -> None:
    size = school_class.students.filter(archived=False).count() + newcomers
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
    kind = lock(school_class).secret_kind
    added = []
    for child, student in zip(children, match(school_class, children), strict=True):
        if student is None:
            secret = codes.new_secret(kind)
            added.append(Student(school_class=school_class, secret=secret, **vars(child)))
        elif child.school_id and not student.school_id:
            student.school_id = child.school_id
            student.save(update_fields=["school_id"])
    check_room(school_class, len(added))
    _refresh_display_names(school_class, added)
    return Student.objects.bulk_create(added)


@transaction.atomic
def save_details(student: Student) -> None:
    """Store a student's changed name, id and aids."""
    lock(student.school_class)
    aids = ["no_timers", "larger_text", "read_aloud"]
    student.save(update_fields=["given_name", "family_name", "school_id", *aids])
    _refresh_display_names(student.school_class)


@transaction.atomic
def reset_secret(student: Student) -> None:
    """A new secret and card. The old ones stop working, and the child is signed out."""
    student.secret = codes.new_secret(student.school_class.secret_kind, unlike=student.secret)
    student.card_key = new_key()
    student.save(update_fields=["secret", "card_key"])
    unlock(student)
    sessions.sign_out_everywhere([student.pk])


def unlock(student: Student) -> None:
    throttle.SECRETS.forgive(student.pk)


@transaction.atomic
def move_students(students: Sequence[Student], destination: SchoolClass) -> None:
    """Their history goes with them, and so does their secret if it is of the right kind."""
    lock(destination)
    check_room(destination, sum(not student.archived for student in students))
    for student in students:
        take_out_of_play(student)
        kind_changes = student.school_class.secret_kind != destination.secret_kind
        student.school_class = destination
        student.save(update_fields=["school_class"])
        if kind_changes:
            reset_secret(student)
    _refresh_display_names(destination)


@transaction.atomic
def archive_student(student: Student) -> None:
    take_out_of_play(student)
    student.archived = True
    student.save(update_fields=["archived"])


@transaction.atomic
def restore_student(student: Student) -> None:
    lock(student.school_class)
    if student.archived:
        check_room(student.school_class, 1)
        student.archived = False
        student.save(update_fields=["archived"])


@transaction.atomic
def erase_student(student: Student) -> None:
    """Remove a child and their claims for good. Their seats stay, nameless, so games replay."""
    take_out_of_play(student)
    unlock(student)
    erasing_student.send(Student, student=student)
    student.delete()
    transaction.on_commit(housekeeping.empty_write_ahead_log)


def take_out_of_play(student: Student) -> None:
    """Take a student out of any game or lesson, and sign them out."""
    student_leaving.send(Student, student=student)
    sessions.sign_out_everywhere([student.pk])


def lock(school_class: SchoolClass) -> SchoolClass:
    """The class as it stands, held so that two changes to its students take turns."""
    return SchoolClass.objects.select_for_update().get(pk=school_class.pk)


def _refresh_display_names(school_class: SchoolClass, unsaved: Sequence[Student] = ()) -> None:
    students = list(school_class.students.order_by("pk"))
    display_names.assign([*students, *unsaved])
    Student.objects.bulk_update(students, ["display_name"])
