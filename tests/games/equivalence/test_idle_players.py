import pytest

from games.engine import writer
from games.engine.messages import Message
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.equivalence.rules import Phase
from games.models import Claim
from tests import factories
from tests.games.engine.reading import screen


def adding_up(ada, ben, hand, method=2):
    house_rules = {"scoring_method": method}
    game = factories.make_game(ada, ben, rules_name="equivalence", house_rules=house_rules)
    factories.rig(game, hands=(hand, ()), phase=Phase.ADDING_UP, due=(0,))
    return game


def arrange(game, child, *fractions):
    draft = {"action": "total", "fractions": list(fractions)}
    writer.submit(game.pk, child.pk, Message(1, None, draft=draft))


@pytest.mark.parametrize("page_is_open", [True, False])
def test_an_idle_or_absent_child_cannot_hold_up_scoring(wait, ada, ben, page_is_open):
    house_rules = {"scoring_method": 2}
    game = factories.make_game(ada, ben, rules_name="equivalence", house_rules=house_rules)
    factories.rig(game, hands=((1, 2), (3, 8)), phase=Phase.ADDING_UP, due=(0, 1))

    for phase in (Phase.ADDING_UP, Phase.CHALLENGING, Phase.RESULTS):
        assert Snapshot.load(game.pk).state.phase == phase
        if 0 in Snapshot.load(game.pk).due:
            factories.make_move(game, ada)
        for _ in range(90 // 5):
            if Snapshot.load(game.pk).state.phase == phase:
                wait(5, *((ada, ben) if page_is_open else (ada,)))

    state = Snapshot.load(game.pk).state
    assert (state.round, state.totals[1]) == (2, 11)
    assert not Claim.objects.filter(student=ben).exists()


@pytest.mark.parametrize(
    ("hand", "fractions", "score"),
    [
        (
            (1, 2, 3, 3, 4, 5, 5, 6, 8, 9, 9, 10),
            [(1, 5), (2, 6), (3, 8), (3, 9), (4, 9), (5, 10)],
            "787/360",
        ),
        ((4, 5, 12, 12), [(4, 12), (5, 12)], "3/4"),
        ((4, 5, 12, 12), [(4, 12)], "52/3"),
        ((4, 5, 12, 12), [], "33"),
        ((4, 5, 12, 12), [(4, 12), (4, 12)], "33"),
    ],
)
def test_the_arrangement_on_screen_is_what_is_scored(wait, ada, ben, hand, fractions, score):
    game = adding_up(ada, ben, hand)
    arrange(game, ada, (5, 4))
    arrange(game, ada, *fractions)
    wait(75, ada, ben)
    assert "Your fractions will be scored as they are" in screen(game, ada)

    wait(15, ada, ben)

    assert str(Snapshot.load(game.pk).state.totals[0]) == score
    assert not Claim.objects.exists()
    assert "A bot played for you." in screen(game, ada)


def test_no_arrangement_counts_by_method_1(ada, ben):
    game = adding_up(ada, ben, (4, 12), method=1)
    arrange(game, ada, (4, 12))
    with pytest.raises(MoveRefused):
        factories.make_move(game, ada, {"action": "unfinished", "fractions": [(4, 12)]})

    writer.move_for(game.pk, ada.pk)

    assert Snapshot.load(game.pk).state.totals[0] == 16


def test_a_draft_that_is_no_move_is_refused(ada, ben):
    with pytest.raises(MoveRefused) as refusal:
        arrange(adding_up(ada, ben, (4, 12)), ada, (4, None))
    assert refusal.value.code == "malformed"


@pytest.mark.parametrize(
    ("hand", "told", "news"),
    [
        ((1, 2, 2, 4, 7), "It laid 12 = 24.", "laid 12 = 24"),
        ((1, 2, 2, 4), "It laid 12 = 24.", "went out."),
        ((5, 7), "It picked up 2 cards.", "picked up."),
    ],
)
def test_a_bots_turn_is_told_as_the_bots(ada, ben, hand, told, news):
    game = factories.make_game(ada, ben, rules_name="equivalence")
    factories.rig(game, hands=(hand, (3, 8)))

    writer.move_for(game.pk, ada.pk)

    assert f"A bot played for you. {told}" in screen(game, ada)
    assert f"A bot (for you) {news}" in screen(game, ada)
    assert f"A bot (for Ada) {news}" in screen(game, ben)


def test_a_childs_play_stays_theirs_when_a_bot_ends_the_turn(ada, ben):
    game = factories.make_game(ada, ben, rules_name="equivalence")
    factories.rig(game, hands=((1, 2, 2, 4, 7), (3, 8)))
    factories.make_move(game, ada, {"action": "string", "fractions": [(1, 2), (2, 4)]})

    writer.move_for(game.pk, ada.pk)

    assert "It ended your turn." in screen(game, ada)
    assert "Ada laid" in screen(game, ben)
