import pytest

from games.factor_match.rules import RULES, HouseRules, Move
from games.factor_match.rules.seat_view import Hint
from games.factor_match.rules.turns import LAST_TURN
from games.rules.hints import Rung
from games.rules.protocol import IllegalMove
from tests.games.factor_match.rules.positions import after, call, position

DRAW = Move("draw")


def claims_of(state, move):
    return RULES.apply(state, state.seat, move).claims


def test_a_right_call_makes_the_card_the_target_and_claims_the_call_and_the_fact():
    state = position("35 42", "9", previous_target=16)
    played = after(state, call(42, 6))
    assert (played.target, played.hands[0], played.seat) == (42, ("35",), 1)
    made, fact = claims_of(state, call(42, 6))
    assert (made.kind, made.times_table, made.verdict.ok) == ("call", 6, True)
    assert made.detail == {"target": 48, "card": 42, "factor": 6, "previous_target": 16}
    assert (made.hand, made.open_plays) == (["35", "42"], [[42, 6]])
    assert (fact.question, fact.answer, fact.verdict.ok) == ("6 × □ = 42", "7", True)


def test_a_wrong_completion_still_plays_the_card_and_only_its_player_hears_of_it():
    state = position("35 42", "9")
    outcome = RULES.apply(state, 0, Move("play", 42, 6, 8))
    assert [claim.verdict.mistake for claim in outcome.claims] == [None, "wrong_fact"]
    assert RULES.view(outcome.state, 0).feedback.given == 8
    assert RULES.view(outcome.state, 1) == RULES.view(after(state, call(42, 6)), 1)


def test_the_teacher_can_turn_completion_off():
    state = position("35 42", "9", house_rules=HouseRules(complete_the_fact=False))
    assert [claim.kind for claim in claims_of(state, Move("play", 42, 6))] == ["call"]


def test_a_wrong_call_returns_both_cards_and_the_others_see_nothing():
    state = position("42 skip", "9")
    tried = after(state, call(42, 7, "skip"))
    assert (tried.hands, tried.target, tried.seat, tried.wrong_tries) == (state.hands, 48, 0, 1)
    assert RULES.view(tried, 1) == RULES.view(state, 1)


def test_by_house_rule_a_wrong_call_costs_a_card_but_a_refused_draw_does_not():
    state = position("42", "9", house_rules=HouseRules(wrong_call_costs_a_card=True))
    assert after(state, call(42, 7)).hands[0] == ("25", "42")
    assert after(state, DRAW).hands[0] == ("42",)


def test_with_no_match_a_player_draws_one_card_at_a_time_until_they_have_one():
    state = after(position("35", "9", pile="25 42 81"), DRAW, DRAW)
    assert (state.hands[0], state.seat, state.wrong_tries) == (("25", "35", "42"), 0, 0)
    (missed,) = claims_of(state, DRAW)
    assert (missed.verdict.mistake, missed.open_plays) == ("missed_match", [[42, 6]])
    assert missed.detail == {"target": 48, "named": None}
    assert after(state, DRAW).hands == state.hands


def test_an_empty_pile_is_made_again_from_everything_under_the_target():
    state = after(position("35", "9", pile="", played="25 skip 49 48"), DRAW)
    assert state.played == ("48",)
    assert sorted(state.pile + state.hands[0]) == ["25", "35", "49", "skip"]


def test_a_change_fixes_the_next_factor_for_one_card():
    state = after(position("42 change", "48 63 81"), Move("change", factor=7))
    (wrong,) = claims_of(state, Move("play", 48))
    assert (wrong.kind, wrong.verdict.mistake) == ("change_match", "one_card_only")
    state = after(state, Move("play", 63, partner=9))
    assert (state.target, state.named) == (63, None)


def test_a_change_is_never_forced_can_go_on_a_change_and_can_win():
    assert len(after(position("35 change", "9"), DRAW).hands[0]) == 3
    state = after(position("9 change", "change"), *[Move("change", factor=2)] * 2)
    assert RULES.standing(state).winners == (1,)


@pytest.mark.parametrize(
    ("seats", "action", "next_seat"),
    [(4, None, 1), (4, "skip", 2), (4, "reverse", 3), (2, "skip", 0), (2, "reverse", 1)],
)
def test_skip_and_reverse_decide_who_is_next(seats, action, next_seat):
    state = after(position("42 reverse skip", *["9"] * (seats - 1)), call(42, 6, action))
    assert (state.seat, state.target, state.turn) == (next_seat, 42, 2)


def test_a_player_left_with_only_a_skip_draws_and_can_go_out_with_it():
    state = after(position("skip", "9", pile="42 25"), DRAW, call(42, 6, "skip"))
    assert state.winners == (0,)


def test_when_everyone_passes_the_fewest_cards_win_and_ties_are_shared():
    state = after(position("35", "25 49", "81", pile=""), DRAW, DRAW)
    assert not state.winners
    assert after(state, DRAW).winners == (0, 2)


def test_a_game_that_will_not_end_goes_to_the_fewest_cards():
    assert after(position("35 42 49", "9", turn=LAST_TURN), call(42, 6)).winners == (1,)


def test_a_hint_comes_after_three_wrong_tries_and_the_play_after_five():
    state, hints, logged = position("35 42", "9"), [], []
    for move in (DRAW, call(35, 5), DRAW, call(42, 1), DRAW, call(42, 6)):
        hints.append(RULES.view(state, 0).hint)
        assert RULES.view(state, 1).hint is None
        claim = claims_of(state, move)[0]
        logged.append((claim.try_number, claim.help))
        state = after(state, move)
    assert hints == [None, None, None, Hint(6), Hint(6), Hint(6, 42, 7, Rung.PLAY)]
    assert logged == [(1, ""), (2, ""), (3, ""), (4, "hint"), (5, "hint"), (6, "shown")]
    assert state.wrong_tries == 0


def test_the_hint_with_no_match_is_to_draw():
    assert RULES.view(position("35", "9", wrong_tries=3), 0).hint == Hint()


@pytest.mark.parametrize(
    ("move", "changes", "code"),
    [
        (call(24, 6), {}, "card_not_held"),
        (call(42, 6, "reverse"), {}, "card_not_held"),
        (Move("play"), {}, "card_not_held"),
        (Move("play", 42), {}, "no_factor"),
        (Move("play", 42, 0), {}, "no_factor"),
        (Move("play", 42, 14, 3), {}, "no_factor"),
        (Move("play", 42, 6), {}, "fact_not_completed"),
        (Move("play", 42, 6, 13), {}, "fact_not_completed"),
        (call(42, 6), {"played": "change", "named": 7}, "factor_is_fixed"),
        (Move("change", factor=1), {}, "cannot_name"),
        (Move("change", factor=11), {"tables": (6, 7)}, "cannot_name"),
        (Move("change", factor=7, along_with="skip"), {}, "needs_a_number_card"),
    ],
)
def test_a_move_that_cannot_be_judged_is_an_error_and_not_a_mistake(move, changes, code):
    with pytest.raises(IllegalMove, match=code):
        after(position("42 change skip", "9", **changes), move)


def test_the_play_that_is_shown_avoids_a_one_times_fact():
    hint = RULES.view(position("4 8", "25", wrong_tries=5), 0).hint
    assert (hint.card, hint.factor, hint.partner) == (8, 4, 2)


def test_everyone_sees_what_each_seat_last_did_and_how_many_cards_it_drew():
    start = position("25 skip", "49", "14 9", pile="81 42 121")
    state = after(start, DRAW, DRAW, call(42, 6, "skip"), call(14, 7))
    latest = RULES.view(state, 1).latest
    assert [(event.kind, event.card, event.drew) for event in latest] == [
        ("play", 42, 2),
        ("skipped", None, 0),
        ("play", 14, 0),
    ]
