"""The Hint button in both card games, through the one writer."""

import pytest

from games.engine import boards, replay, stand_ins, writer
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.equivalence.rules import Pattern, Row
from games.models import Claim
from games.rules.hints import Rung
from tests import factories
from tests.factories import make_move
from tests.games.equivalence.reading import as_read

HINT, DRAW, PICK_UP, DONE = ({"action": each} for each in ("hint", "draw", "pick_up", "done"))
HALVES = {"action": "string", "fractions": [[1, 2], [2, 4]]}
THIRDS = {"action": "string", "fractions": [[1, 3], [3, 9]]}
OFFER = "Stuck? Get a hint"
each_game = pytest.mark.parametrize("name", ["factor_match", "equivalence"])


@pytest.fixture
def fractions(ada, ben):
    """The Equivalence Game, with Ada to lay. She holds 1/2 = 2/4 and 1/3 = 3/9."""
    game = factories.make_game(ada, ben, rules_name="equivalence")
    factories.rig(game, hands=((1, 1, 2, 2, 3, 3, 4, 9, 11), (5, 7)), pile=(11,) * 20)
    return game


def screen(game, child):
    snapshot = Snapshot.load(game.pk)
    return as_read(boards.render(snapshot, snapshot.seat_of(child.pk)))


def ask(game, child):
    make_move(game, child, HINT)
    return screen(game, child)


def helps(child):
    return list(Claim.objects.filter(student=child).order_by("pk").values_list("help", flat=True))


def test_factor_match_climbs_from_a_table_to_its_numbers_to_the_play(game, ada):
    nudge, picture, play = (ask(game, ada) for _ in range(3))
    assert "48 is in the 6 times table" in nudge
    assert "Find one of your cards" in picture
    assert "Play 42" not in nudge + picture
    assert "Play 42 and call 6" in play
    assert ["More help" in each for each in (nudge, picture, play)] == [True, True, False]


def test_equivalence_climbs_from_one_fraction_to_a_gap_to_the_play(fractions, ada):
    nudge, picture, play = (ask(fractions, ada) for _ in range(3))
    assert "Make 1/2, then another" in nudge
    assert "Which card finishes the string? 1/2 = what over 4" in picture
    assert "Try the string 1/2 = 2/4" in play


@pytest.mark.parametrize(
    ("hand", "laid", "pattern", "gap"),
    [
        ((3, 4), ((1, 3), (2, 3), (3, 3)), Pattern.EQUAL_STEPS, "run 2/3, 3/3, what over 3"),
        ((1, 5), ((2, 5), (3, 5), (4, 5)), Pattern.EQUAL_STEPS, "run what over 5, 2/5, 3/5"),
        ((1, 5), ((1, 2), (1, 3), (1, 4)), Pattern.SAME_TOP, "run 1/3, 1/4, 1 over what"),
        ((1, 8), ((1, 4), (1, 2), (2, 2)), Pattern.MULTIPLES, "run what over 8, 1/4, 1/2"),
        ((3, 6), ((1, 2), (2, 4)), None, "string 1/2 = what over 6"),
    ],
)
def test_the_picture_of_an_addition_leaves_one_card_to_find(
    fractions, ada, hand, laid, pattern, gap
):
    rows = (Row(laid, pattern, seat=1),)
    factories.rig(fractions, hands=(hand, (5, 7)), rows=rows, asked=Rung.PICTURE)
    snapshot = Snapshot.load(fractions.pk)
    board = boards.render(snapshot, snapshot.seats[0])
    assert f"Add to the {gap}" in as_read(board)
    assert board.count(">?</text>") == 1


@pytest.mark.parametrize(("asks", "logged"), [(0, ""), (1, "hint"), (2, "hint"), (3, "shown")])
def test_a_play_is_logged_with_the_help_that_came_before_it(game, ada, ben, asks, logged):
    for _ in range(asks):
        make_move(game, ada, HINT)
    make_move(game, ada, {"action": "play", "card": 42, "factor": 6, "partner": 7})
    make_move(game, ben, {"action": "play", "card": 49, "factor": 7, "partner": 7})
    make_move(game, ada, {"action": "play", "card": 35, "factor": 7, "partner": 5})
    assert (helps(ada), helps(ben)) == ([logged, logged, "", ""], ["", ""])


def test_asking_goes_on_from_the_hint_that_wrong_tries_brought(game, ada):
    for _ in range(3):
        make_move(game, ada, DRAW)
    assert "Find one of your cards" in ask(game, ada)


def test_a_hint_goes_once_its_play_is_laid_but_the_whole_turn_is_assisted(fractions, ada):
    make_move(fractions, ada, HINT)
    make_move(fractions, ada, HALVES)
    assert "Make" not in screen(fractions, ada)
    make_move(fractions, ada, THIRDS)
    assert helps(ada) == ["hint", "hint"]


def test_a_hinted_play_that_is_kept_for_the_next_turn_is_still_assisted(fractions, ada, ben):
    moves = [(ada, HINT), (ada, PICK_UP), (ben, PICK_UP), (ada, HALVES), (ada, DONE)]
    for child, move in [*moves, (ben, PICK_UP), (ada, THIRDS)]:
        make_move(fractions, child, move)
    assert (helps(ada), helps(ben)) == (["hint", "hint", ""], ["", ""])


@each_game
def test_a_hint_changes_nothing_that_another_seat_sees_and_replays(ada, ben, name):
    game = factories.make_game(ada, ben, rules_name=name)
    before = Snapshot.load(game.pk)
    after = make_move(game, ada, HINT)
    assert after.rules.view(after.state, 0) != before.rules.view(before.state, 0)
    assert after.rules.view(after.state, 1) == before.rules.view(before.state, 1)
    assert (after.standing, after.state.hands) == (before.standing, before.state.hands)
    assert replay.steps(game)[-1].state == Snapshot.load(game.pk).state
    assert not Claim.objects.exists()
    with pytest.raises(MoveRefused, match="turn"):
        make_move(game, ben, HINT)


@pytest.mark.parametrize(("hand", "hints"), [(("42",), 3), (("25",), 1)])
def test_hints_run_out_so_that_asking_cannot_hold_up_the_group(game, ada, hand, hints):
    factories.rig(game, hands=(hand, ("49",)))
    for _ in range(hints):
        make_move(game, ada, HINT)
    with pytest.raises(MoveRefused) as refused:
        make_move(game, ada, HINT)
    assert refused.value.code == "no_more_hints"


def test_drawing_twice_with_a_match_brings_an_offer_which_is_not_itself_a_hint(game, ada, ben):
    make_move(game, ada, DRAW)
    assert OFFER not in screen(game, ada)
    make_move(game, ada, DRAW)
    assert OFFER in screen(game, ada)
    make_move(game, ada, {"action": "play", "card": 42, "factor": 6, "partner": 7})
    make_move(game, ben)
    assert OFFER not in screen(game, ada)
    assert set(helps(ada)) == {""}


def test_picking_up_twice_brings_an_offer_only_to_a_child_who_held_a_play(fractions, ada, ben):
    factories.rig(fractions, pile=(11, 11, 13, 17, 11, 11, 19, 23, 11, 11, 11, 11))
    offers = []
    for child in (ada, ben) * 3:
        offers.append(OFFER in screen(fractions, child))
        make_move(fractions, child, PICK_UP)
    assert offers == [False, False, False, False, True, False]


def test_a_child_with_a_goal_is_told_that_a_hinted_turn_does_not_count(game, ada):
    assert "your goal" not in ask(game, ada)
    game.assignment.goal = 20
    game.assignment.save()
    assert "your goal" in screen(game, ada)


def test_a_replay_tells_of_a_hint_only_to_the_child_and_their_teacher(game, ada, ben, teacher):
    make_move(game, ada, HINT)
    writer.stop(game.pk)
    pages = [
        factories.client_for(each).get(f"/games/{game.pk}/replay") for each in (teacher, ada, ben)
    ]
    assert ["Asked for a hint" in page.text for page in pages] == [True, True, False]


def test_hints_do_not_make_a_stand_ins_win_the_childs_own(game, ada):
    factories.rig(game, hands=(("42",), ("49",)))
    make_move(game, ada, HINT)
    writer.move_for(game.pk, ada.pk)
    seat = game.seats.get(student=ada, won=True)
    assert stand_ins.wins_among([seat]) == {seat}
