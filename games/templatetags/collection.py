"""Where a child's collection and free play show on pages that are about something else."""

from typing import NamedTuple

from django import template

from classroom.models import Student
from games import catalogue
from games.collection import counting, ladder
from games.entry import Entry
from games.free_play.actions import usual_decks
from games.guide.offers import games_new_to
from games.home import rooms
from games.lessons import controls
from games.models import Collection, Game

register = template.Library()


class FreeGame(NamedTuple):
    entry: Entry
    rungs: list[ladder.Rung]
    unfinished: Game | None
    is_new: bool
    deck: str | None


@register.inclusion_tag("games/collection/on_home.html")
def own_time(student: Student) -> dict[str, object]:
    collection = counting.count(student)
    return {
        "collection": collection,
        "free_games": _free_games(student, collection) if student.school_class.free_play else [],
    }


@register.simple_tag
def collection_of(student: Student | str) -> Collection | None:
    """None on a page that no child is signed in to."""
    return Collection.of(student) if isinstance(student, Student) else None


@register.simple_tag
def has_sounds(student: Student) -> bool:
    lesson = controls.lesson_for(student)
    return lesson is None or lesson.school_class.sounds_in_lessons


def _free_games(student: Student, collection: Collection) -> list[FreeGame]:
    playing = rooms.unfinished(student).filter(
        assignment__free_play=True, status=Game.Status.PLAYING
    )
    unfinished = {game.rules_name: game for game in playing.defer("state", "setup")}
    new, decks = games_new_to(student), usual_decks(student)
    return [
        FreeGame(
            entry,
            ladder.rungs(collection, name),
            unfinished.get(name),
            name in new,
            decks.get(name),
        )
        for name, entry in catalogue.entries().items()
    ]
