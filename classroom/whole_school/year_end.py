"""Moving every class up. Each becomes a new class, so last year's reports stay as they were."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.classes import school_classes, students, years
from classroom.limits import Refused
from classroom.locks import lock_classes
from classroom.models import Enrolment, School, SchoolClass, Teacher
from classroom.whole_school.listed_classes import class_key

# A second year end within this is probably a mistake.
LATELY = timedelta(days=270)
END_OF_PRIMARY = 6
KEPT_SETTINGS = (
    "secret_kind",
    "simulated",
    "free_play",
    "sounds_in_lessons",
    "open_hands",
    "tables_taught",
)


class Fate(StrEnum):
    UP = "up"
    LEAVING = "leaving"
    STAYS = "stays"


class Step(NamedTuple):
    school_class: SchoolClass
    fate: Fate
    name: str
    # None keeps the class's teachers.
    teacher: Teacher | None = None


def this_years() -> QuerySet[SchoolClass]:
    """Classes and sets. The simulated ones count only in a school that has no others."""
    current = SchoolClass.objects.filter(archived=False)
    return current.filter(simulated=not current.filter(simulated=False, is_set=False).exists())


def ended_lately(school: School) -> bool:
    return school.year_ended_at is not None and timezone.now() - school.year_ended_at < LATELY


def proposed() -> list[Step]:
    """The oldest year leaves, and teachers stay with the name on their door."""
    classes = sorted(this_years().filter(is_set=False), key=SchoolClass.alphabetically)
    classes.sort(key=lambda each: (each.year is None, each.year))
    known = {each.year for each in classes if each.year is not None}
    has_leavers = len(known) > 1 and not any(_may_be_older(each, max(known)) for each in classes)
    steps = []
    for each in classes:
        if each.year is None:
            steps.append(Step(each, Fate.STAYS, each.name))
            continue
        above = [other for other in classes if other.year == each.year + 1]
        name = years.a_year_on(each.name) or (above[0].name if len(above) == 1 else each.name)
        door = next((other for other in above if class_key(other.name) == class_key(name)), None)
        is_oldest = has_leavers and each.year == max(known)
        teacher = door.teachers.first() if door else None
        steps.append(Step(each, Fate.LEAVING if is_oldest else Fate.UP, name, teacher))
    return steps


def _may_be_older(school_class: SchoolClass, than: int) -> bool:
    """Of a class with no year, such as "Year 5/6"."""
    has_a_number = any(map(str.isdigit, school_class.name))
    return school_class.year is None and (than < END_OF_PRIMARY or has_a_number)


@transaction.atomic
def carry_out(steps: Sequence[Step], *, end_sets: bool, last_ended: datetime | None) -> None:
    """`last_ended` is as the page had it, so that a second click or a second tab does nothing."""
    school = School.lock()
    held = lock_classes(SchoolClass.objects.values_list("pk", flat=True))
    current = {each for each in held.values() if not each.archived}
    if not current >= {step.school_class for step in steps} or school.year_ended_at != last_ended:
        raise Refused(
            _("The classes have changed since that page was opened, so nothing more was done.")
        )
    for a_set in list(this_years().filter(is_set=True)) if end_sets else ():
        school_classes.archive_class(a_set)
    made: dict[str, SchoolClass] = {}
    for step in steps:
        if step.fate == Fate.UP:
            _move_up(step, made)
        elif step.fate == Fate.LEAVING:
            _leave(step.school_class)
    school.year_ended_at = timezone.now()
    school.save(update_fields=["year_ended_at"])


def _move_up(step: Step, made: dict[str, SchoolClass]) -> None:
    """Classes that are given one name become one class."""
    old, key = step.school_class, class_key(step.name)
    year = None if old.year is None else min(old.year + 1, years.LAST_YEAR)
    if key not in made:
        # The code goes up with the children, so their cards still work.
        code = old.code
        school_classes.change_code(old)
        kept = {name: getattr(old, name) for name in KEPT_SETTINGS}
        made[key] = SchoolClass.objects.create(name=step.name, code=code, year=year, **kept)
        old.known_addresses.update(school_class=made[key])
    elif made[key].year != year:
        school_classes.set_year(made[key], None)
    made[key].teachers.add(*([step.teacher] if step.teacher else old.teachers.all()))
    students.move_students(list(old.students.filter(archived=False)), made[key])
    school_classes.archive_class(old)


def _leave(school_class: SchoolClass) -> None:
    """The children are archived with their class, so restoring it brings them all back."""
    elsewhere = Enrolment.objects.filter(student__school_class=school_class, ended_at=None)
    for place in list(elsewhere.exclude(school_class=school_class)):
        students.withdraw(place.student, place.school_class)
    school_classes.archive_class(school_class)
