import pytest
from django.utils import timezone

from games.live import presence, ticker
from tests import factories


@pytest.fixture
def ada(school_class):
    return factories.make_student(school_class, "Ada")


@pytest.fixture
def ben(school_class):
    return factories.make_student(school_class, "Ben")


@pytest.fixture
def game(ada, ben):
    """Factor Match, with Ada to play on 48. Her 42 matches it, for 6."""
    game = factories.make_game(ada, ben)
    factories.rig(game, hands=(("42", "25", "35"), ("121", "49")), played=("48",))
    return game


@pytest.fixture
def wait(time_machine):
    """Lets time pass with these children's pages open, and the ticker running."""
    time_machine.move_to(timezone.now(), tick=False)

    def passing(seconds, *online):
        for _ in range(seconds // 5):
            time_machine.shift(5)
            for student in online:
                presence.mark_seen([student.pk], list(student.seats.values_list("pk", flat=True)))
            for game_id in ticker.due_games():
                ticker.tick(game_id)

    return passing
