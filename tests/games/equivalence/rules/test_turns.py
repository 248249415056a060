from dataclasses import replace

import pytest

from games.equivalence.rules import RULES, Move, Pattern, Phase, Row
from games.rules.protocol import IllegalMove
from tests.games.equivalence.rules.positions import after, claim_of, new_game, position

HAND = (1, 2, 2, 3, 3, 4, 5, 6)
OTHER = (1, 2, 2, 4, 9)
HALVES = Move("string", ((1, 2), (2, 4)))
WRONG = Move("string", ((2, 3), (3, 4)))
PICK_UP, DONE = Move("pick_up"), Move("done")
SIXTHS = Row(((1, 3), (1, 2), (2, 3)), Pattern.EQUAL_STEPS, seat=1)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_everyone_is_dealt_ten_cards(seats):
    state = new_game(seats)
    assert [len(hand) for hand in state.hands] == [10] * seats
    assert len(state.pile) == 80 - 10 * seats


def test_a_turn_holds_several_plays_and_ends_with_done():
    state = after(position(HAND, OTHER), HALVES, Move("add", ((3, 6),), row=0))
    assert state.rows == (Row(((1, 2), (2, 4), (3, 6)), None, seat=0),)
    assert (state.hands[0], state.due) == ((3, 5), (0,))
    assert after(state, DONE).due == (1,)


def test_picking_up_takes_two_cards_and_ends_the_turn():
    state = after(position(HAND, OTHER), PICK_UP)
    assert (state.hands[0], state.pile, state.due) == ((*HAND, 9, 10), (12,), (1,))


def test_a_turn_is_laying_or_picking_up_but_never_both():
    with pytest.raises(IllegalMove, match="already_laid"):
        after(position(HAND, OTHER), HALVES, PICK_UP)
    with pytest.raises(IllegalMove, match="nothing_laid"):
        after(position(HAND, OTHER), WRONG, DONE)


def test_a_wrong_claim_returns_the_cards_and_the_player_may_still_pick_up():
    state = after(position(HAND, OTHER), WRONG)
    assert (state.hands[0], state.rows, state.due) == (HAND, (), (0,))
    assert RULES.view(state, 0).wrong_try.mistake == "not_equivalent"
    assert RULES.view(state, 1).wrong_try is None
    assert after(state, PICK_UP).due == (1,)


def test_anyone_may_add_to_a_run_and_it_is_kept_in_order():
    state, move = position(HAND, OTHER, rows=(SIXTHS,)), Move("add", ((5, 6),), row=0)
    assert (claim_of(state, move).kind, claim_of(state, move).family) == ("addition", 6)
    state = after(state, Move("add", ((1, 6),), row=0))
    assert state.rows[0].fractions == ((1, 6), *SIXTHS.fractions)


def test_a_teacher_can_narrow_runs_to_equal_steps():
    hand, run = (1, 1, 1, 2, 3, 4, 9), Move("run", ((1, 3), (1, 4), (1, 2)), Pattern.SAME_TOP)
    assert after(position(hand, OTHER), run).rows[0].fractions == ((1, 2), (1, 3), (1, 4))
    with pytest.raises(IllegalMove, match="pattern_not_allowed"):
        after(position(hand, OTHER, run_patterns="equal_steps"), run)


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move("string", ((1, 2), (1, 2))), "card_used_twice"),
        (Move("string", ((1, 2), (4, 8))), "card_not_held"),
        (Move("string", ((1, 0), (2, 0))), "card_not_held"),
        (Move("string"), "no_fractions"),
        (Move("run", ((1, 2), (2, 3), (5, 6))), "pattern_not_allowed"),
        (Move("add", ((5, 6),), row=1), "no_such_row"),
        (Move("add", ((5, 6),), row=-1), "no_such_row"),
        (Move("total", total="3"), "not_now"),
    ],
)
def test_a_move_that_cannot_be_judged_is_refused(move, code):
    with pytest.raises(IllegalMove, match=code):
        after(position(HAND, OTHER, rows=(SIXTHS,)), move)


def test_a_claim_records_what_was_laid_and_from_which_hand():
    claim = claim_of(after(position(HAND, OTHER), WRONG), WRONG)
    assert (claim.answer, claim.family, claim.try_number) == ("2/3 = 3/4", 3, 2)
    assert claim.detail == {"fractions": [[2, 3], [3, 4]]}
    assert claim.hand == list(map(str, HAND))


def test_repeating_a_fraction_is_allowed_but_shows_nothing():
    state = position(HAND, OTHER, rows=(Row(((1, 2), (2, 4)), None, seat=1),))
    for copy in (Move("string", ((2, 3), (2, 3))), Move("add", ((2, 4),), row=0)):
        assert claim_of(state, copy).verdict.ok
        assert not claim_of(state, copy).telling
    assert claim_of(state, Move("add", ((3, 6),), row=0)).telling


def test_picking_up_records_the_plays_that_were_open():
    missed = claim_of(position((5, 6), OTHER, rows=(SIXTHS,)), PICK_UP)
    assert missed.open_plays == [{"kind": "addition", "fractions": [[5, 6]], "family": 6}]
    assert claim_of(position((5, 6), OTHER), PICK_UP).open_plays == []


@pytest.mark.parametrize(("tries", "helped"), [(2, ""), (3, "hint"), (4, "hint"), (5, "shown")])
def test_help_comes_after_three_and_five_wrong_tries_and_is_logged(tries, helped):
    state = after(position(HAND, OTHER), *[WRONG] * tries)
    suggestion = RULES.view(state, 0).suggestion
    assert bool(suggestion) == bool(helped)
    claim = claim_of(state, suggestion.move if suggestion else HALVES)
    assert (claim.verdict.ok, claim.help) == (True, helped)
    assert claim_of(after(state, PICK_UP), HALVES, seat=1).help == ""


def test_a_hint_prefers_a_play_that_takes_some_maths():
    state = replace(position((1, 1, 2, 2, 3, 6), OTHER), wrong_tries=3)
    assert RULES.view(state, 0).suggestion.fractions == ((1, 2), (3, 6))


def test_a_round_ends_as_soon_as_someone_has_no_cards():
    state = after(position((1, 2, 2, 4), OTHER), HALVES)
    assert (state.phase, state.due) == (Phase.ADDING_UP, (1,))


def test_a_round_ends_when_the_pile_is_empty_and_nobody_can_play():
    assert after(position((1,), (5, 9), pile=(3, 3)), PICK_UP).phase == Phase.ADDING_UP
    assert after(position((1,), OTHER, pile=(3, 3)), PICK_UP).phase == Phase.LAYING


def test_a_round_ends_when_everyone_passes_in_a_row():
    state = position(HAND, OTHER, pile=())
    assert after(state, PICK_UP, PICK_UP).phase == Phase.ADDING_UP
    assert after(state, PICK_UP, HALVES, DONE, PICK_UP).phase == Phase.LAYING


def test_a_seat_sees_neither_another_hand_nor_the_pile():
    state = position(HAND, OTHER)
    swapped = replace(state, hands=(HAND, (8, 8, 8, 8, 8)), pile=(1, 1, 1), seed="other")
    assert RULES.view(state, 0) == RULES.view(swapped, 0)
