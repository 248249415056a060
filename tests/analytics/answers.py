"""Chosen answers, given through the real rules and the one writer."""

from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

from django.utils import timezone

from games.engine import dealing
from games.signals import history_changed
from tests import factories


def facts(table, *, right, partners=range(2, 13)):
    """Questions on one table with their answers. Wrong ones fit no pattern."""
    return [
        (f"missing_factor:{table}:{table * partner}", partner if right else partner + 200)
        for partner in partners
    ]


def adding_the_same():
    """2/3 = 5/6, and so on."""
    asked = [(2, 3, 6), (3, 4, 12), (2, 5, 10), (5, 6, 18), (3, 8, 16), (3, 5, 20)]
    return [(f"missing_numerator:{a}:{b}:{c}", a + c - b) for a, b, c in asked]


def take_check(student, answers, *, assignment=None, ms=None):
    """A quick check of these (card, answer) pairs."""
    assignment = assignment or factories.make_assignment(student.school_class, "quick_check")
    game = dealing.deal(assignment, [student])
    factories.rig(game, questions=tuple(card for card, _ in answers), spare=())
    for number, (_, given) in enumerate(answers, start=1):
        # The server keeps a time only if it saw that much pass.
        with ago(milliseconds=-number * (ms or 0)):
            factories.make_move(game, student, {"action": "answer", "given": given}, answer=ms)
    return game


def call_7_on_48(student, other):
    """One wrong call in one game of Factor Match, where 6 would have been right."""
    game = factories.make_game(student, other)
    factories.rig(game, hands=(("42", "25", "35"), ("121", "49")), played=("48",))
    factories.make_move(game, student, {"action": "play", "card": 42, "factor": 7})
    return game


def set_voided(game, voided=True):
    type(game).objects.filter(pk=game.pk).update(voided=voided)
    history_changed.send(type(game), student_ids=game.seats.values_list("student", flat=True))


@contextmanager
def ago(**span):
    with at(timezone.now() - timedelta(**span)):
        yield


def at(moment):
    return patch("django.utils.timezone.now", return_value=moment)
