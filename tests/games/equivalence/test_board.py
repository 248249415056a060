import pytest

from games import boards
from games.snapshot import Snapshot
from tests import factories


@pytest.mark.parametrize("method", [1, 2])
def test_every_board_of_a_game_can_be_drawn_live_and_as_a_replay(school_class, method):
    students = [factories.make_student(school_class, name) for name in ("Ada", "Ben", "Cy")]
    house_rules = {"scoring_method": method}
    game = factories.make_game(*students, rules_name="equivalence", house_rules=house_rules)
    snapshot = Snapshot.load(game.pk)
    while snapshot.due:
        snapshot = factories.make_move(game, snapshot.seats[min(snapshot.due)].student)
        for seat in snapshot.seats:
            assert f'data-phase="{snapshot.state.phase}"' in boards.render(snapshot, seat)
            assert "<button" not in boards.render(snapshot, seat, replay=True)
