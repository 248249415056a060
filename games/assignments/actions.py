"""What a teacher can do to an assignment once it is set."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import batches
from classroom.limits import Refused
from classroom.locks import lock
from classroom.models import SchoolClass
from games.engine import writer
from games.history import deleting
from games.lessons.controls import live_lesson
from games.models import Assignment

COPIED = (
    *("title", "rules_name", "house_rules", "waiting_questions", "deck", "goal"),
    *("focus_times_tables", "focus_families", "focus_on_needs"),
)


def copy(assignment: Assignment, school_class: SchoolClass) -> Assignment:
    """The same work for the whole of a class. A due date that has passed is left behind."""
    fields = {name: getattr(assignment, name) for name in COPIED}
    if not (assignment.due_on and assignment.due_on < timezone.localdate()):
        fields |= {"opens_on": assignment.opens_on, "due_on": assignment.due_on}
    return school_class.assignments.create(**fields)


@transaction.atomic
def close(assignment: Assignment) -> None:
    _stop_its_games(assignment)
    assignment.closed, assignment.closed_at = True, assignment.closed_at or timezone.now()
    assignment.save(update_fields=["closed", "closed_at"])


def reopen(assignment: Assignment) -> None:
    assignment.closed, assignment.closed_at = False, None
    assignment.save(update_fields=["closed", "closed_at"])


def delete(assignment: Assignment) -> None:
    """With it go its lessons, its games and their claims."""
    with transaction.atomic():
        _stop_its_games(assignment)
        Assignment.objects.filter(pk=assignment.pk).update(title="", closed=True, deleted=True)
    batches.take(deleting.hide())


def _stop_its_games(assignment: Assignment) -> None:
    lesson = live_lesson(lock(assignment.school_class))
    if lesson and lesson.assignment == assignment:
        raise Refused(_("The class is playing this in a lesson. End the lesson first."))
    for game_id in assignment.games.filter(ended_at=None).values_list("pk", flat=True):
        writer.stop(game_id)
