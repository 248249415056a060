"""Each place that corrects a fact splits it by what the reports know of that child."""

import pytest

from analytics.totals.catch_up import catch_up
from games.engine import boards
from games.engine.snapshot import Snapshot
from games.engine.support import Support
from games.questions.cards import read
from games.rules.meanings import Product
from games.waiting.group_picture import GroupPicture
from games.waiting.offers import Asked
from games.waiting.replies import Answered
from tests import factories
from tests.analytics.answers import take_check
from tests.games.engine.reading import screen

FROM_FIVES = "5 × 8 = 40 2 × 8 = 16 40 + 16 = 56"
FROM_SIXES = "6 × 8 = 48 1 × 8 = 8 48 + 8 = 56"


@pytest.fixture
def children(school_class):
    """Ada knows 6 × 8 and not 5 × 8. Nothing is known of Ben."""
    ada, ben = (factories.make_student(school_class, name) for name in ("Ada", "Ben"))
    take_check(ada, [("product:6:8", 48), ("product:5:8", 1)] * 2)
    catch_up()
    return ada, ben


def finishing_56_wrongly(child, other):
    game = factories.make_game(child, other)
    factories.rig(game, hands=(("56", "25"), ("121", "49")), played=("48",))
    factories.make_move(game, child, {"action": "play", "card": 56, "factor": 8, "partner": 6})
    return game


def test_in_a_quick_check(children):
    ada, ben = (screen(take_check(each, [("product:7:8", 54)]), each) for each in children)
    assert FROM_SIXES in ada
    assert FROM_FIVES in ben


def test_in_factor_match_for_that_child_alone(children):
    ada, ben = children
    game = finishing_56_wrongly(ada, ben)
    assert FROM_SIXES in screen(game, ada)
    assert "× 8" not in screen(game, ben)
    assert FROM_FIVES in screen(finishing_56_wrongly(ben, ada), ben)


def test_in_a_waiting_question(children):
    snapshot = Snapshot.load(factories.make_game(*children).pk)
    asked, support = Asked(read("product:7:8"), 54), Support(children[0], snapshot.game)
    assert "6 × 8 = 48" in Answered(GroupPicture.of(snapshot), 0, asked, support).as_html()


def test_a_waiting_question_cannot_be_read_off_a_correction(children):
    snapshot = Snapshot.load(finishing_56_wrongly(*children).pk)
    around = snapshot.rules.surroundings(snapshot.rules.view(snapshot.state, 0))
    assert around.shows(Product(8, 6, 48))
    assert not around.shows(Product(8, 12, 96))


def test_only_a_new_correction_costs_a_query(children, django_assert_num_queries):
    plain = Snapshot.load(factories.make_game(*children).pk)
    corrected = Snapshot.load(finishing_56_wrongly(*children).pk)
    for snapshot, queries in ((plain, 0), (corrected, 1), (corrected, 0)):
        with django_assert_num_queries(queries):
            boards.render_each(snapshot, snapshot.seats)
