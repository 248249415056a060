"""Free play runs on assignments that no list shows: one for each class, game and focus."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from classroom.limits import Refused
from classroom.locks import lock
from classroom.models import SchoolClass, Student
from games.engine import writer
from games.entry import Entry
from games.home import rooms
from games.lessons import controls
from games.models import Assignment, Game
from games.rules.protocol import BotLevel, Focus


@transaction.atomic
def start(
    student: Student,
    entry: Entry,
    level: BotLevel | None,
    focus: Focus,
    house_rules: Mapping[str, object],
) -> Game | None:
    """Against bots of this level, or else classmates. None if the child is wanted in a lesson."""
    if controls.lesson_for(student):
        return None
    if not lock(student.school_class).free_play:
        raise Refused(_("Your teacher has turned free play off."))
    assignment = _assignment(student.school_class, entry, focus, house_rules)
    if level is None and not entry.played_alone:
        return rooms.play_classmates(student, assignment)
    return rooms.play_bots(student, assignment, level or BotLevel.EASY)


@transaction.atomic
def set_for_class(school_class: SchoolClass, *, free_play: bool, sounds_in_lessons: bool) -> None:
    """Turning free play off ends the games of it that are going on."""
    lock(school_class)
    school_class.free_play, school_class.sounds_in_lessons = free_play, sounds_in_lessons
    school_class.save(update_fields=["free_play", "sounds_in_lessons"])
    if not free_play:
        games = Game.objects.filter(assignment__school_class=school_class, ended_at=None)
        for game_id in games.filter(assignment__free_play=True).values_list("pk", flat=True):
            writer.stop(game_id)


def _assignment(
    school_class: SchoolClass, entry: Entry, focus: Focus, house_rules: Mapping[str, object]
) -> Assignment:
    assignment, _is_new = school_class.assignments.get_or_create(
        free_play=True,
        rules_name=entry.name,
        house_rules=dict(house_rules),
        focus_times_tables=list(focus.times_tables),
        focus_families=list(focus.families),
        defaults={"title": _("%(game)s (free play)") % {"game": entry.title}, "listed": False},
    )
    return assignment
