"""Who is offered a guide."""

from classroom.models import Student
from games import catalogue
from games.lessons import controls
from games.models import Seat


def is_free_to_learn(student: Student) -> bool:
    """Not in a live lesson, where a group may be waiting for them."""
    return controls.lesson_for(student) is None


def games_new_to(student: Student) -> set[str]:
    """The names of the games that have a guide, and that this child has never been dealt."""
    dealt = Seat.objects.filter(student=student, game__state__isnull=False)
    played = set(dealt.values_list("game__rules_name", flat=True).distinct())
    return {name for name, entry in catalogue.entries().items() if entry.guide} - played
