"""Free play runs on assignments that no list shows: one for each class, game, deck and focus."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from classroom.languages import in_language
from classroom.limits import Refused
from classroom.locks import lock
from classroom.models import SchoolClass, Student
from games import catalogue
from games.engine import writer
from games.entry import Entry
from games.home import rooms
from games.lessons import controls
from games.models import Assignment, Game
from games.ready_decks import suited
from games.rules.protocol import BotLevel, Focus
from games.rules.teaching_order import taught_by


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
    assignment = assignment_for(student.school_class, entry, focus, house_rules)
    if level is None and not entry.played_alone:
        return rooms.play_classmates(student, assignment)
    return rooms.play_bots(student, assignment, level or BotLevel.EASY)


def usual_decks(student: Student) -> dict[str, str]:
    """For each card game, the deck that the child last picked, or one that suits their class."""
    taught = taught_by(student.school_class.tables_taught)
    decks = {
        name: suited(entry.ready_decks, taught, Focus()).name
        for name, entry in catalogue.entries().items()
        if entry.ready_decks
    }
    picked = (
        Assignment.objects.filter(
            school_class=student.school_class_id, free_play=True, games__seats__student=student
        )
        .annotate(latest=Max("games"))
        .order_by("latest")
        .values_list("rules_name", "house_rules")
    )
    return decks | {name: rules["deck"] for name, rules in picked if "deck" in rules}


@transaction.atomic
def set_for_class(
    school_class: SchoolClass, *, free_play: bool, sounds_in_lessons: bool, open_hands: bool
) -> None:
    """Turning free play off ends the games of it that are going on."""
    lock(school_class)
    school_class.free_play, school_class.sounds_in_lessons = free_play, sounds_in_lessons
    school_class.open_hands = open_hands
    school_class.save(update_fields=["free_play", "sounds_in_lessons", "open_hands"])
    if not free_play:
        games = Game.objects.filter(assignment__school_class=school_class, ended_at=None)
        for game_id in games.filter(assignment__free_play=True).values_list("pk", flat=True):
            writer.stop(game_id)


def assignment_for(
    school_class: SchoolClass, entry: Entry, focus: Focus, house_rules: Mapping[str, object]
) -> Assignment:
    # Teachers read this title, whichever child's play made it.
    with in_language(""):
        title = _("%(game)s (free play)") % {"game": entry.title}
    assignment, _is_new = school_class.assignments.get_or_create(
        free_play=True,
        rules_name=entry.name,
        house_rules=dict(house_rules),
        focus_times_tables=list(focus.times_tables),
        focus_families=list(focus.families),
        defaults={"title": title, "listed": False},
    )
    return assignment
