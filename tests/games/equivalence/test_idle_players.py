import pytest
from django.utils import timezone

from games.engine import writer
from games.engine.snapshot import Snapshot
from games.equivalence.rules import Phase
from games.live import presence
from games.models import Claim
from tests import factories


@pytest.mark.parametrize("page_is_open", [True, False])
def test_an_idle_or_absent_child_cannot_hold_up_scoring(ada, ben, time_machine, page_is_open):
    time_machine.move_to(timezone.now(), tick=False)
    house_rules = {"scoring_method": 2}
    game = factories.make_game(ada, ben, rules_name="equivalence", house_rules=house_rules)
    factories.rig(game, hands=((1, 2), (3, 8)), phase=Phase.ADDING_UP, due=(0, 1))

    for phase in (Phase.ADDING_UP, Phase.CHALLENGING, Phase.RESULTS):
        assert Snapshot.load(game.pk).state.phase == phase
        if 0 in Snapshot.load(game.pk).due:
            factories.make_move(game, ada)
        time_machine.shift(91)
        for child in (ada, ben) if page_is_open else (ada,):
            presence.arrive(game.pk, child.pk)
        writer.tick(game.pk)

    state = Snapshot.load(game.pk).state
    assert (state.round, state.totals[1]) == (2, 11)
    assert not Claim.objects.filter(student=ben).exists()
