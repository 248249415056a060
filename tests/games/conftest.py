import pytest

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
