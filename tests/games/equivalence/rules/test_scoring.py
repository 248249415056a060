from fractions import Fraction

import pytest

from games.equivalence.rules import RULES, Move, Phase
from games.rules.dice import Dice
from games.rules.protocol import IllegalMove
from tests.games.equivalence.rules.positions import adding_up, after, claim_of

HAND = (1, 1, 2, 2, 3, 8)
FRACTIONS = ((1, 8), (1, 3), (2, 2))
RIGHT, WRONG = (Move("total", FRACTIONS, total=total) for total in ("1 11/24", "4/13"))
READY = Move("ready")
TRUE_TOTAL = Fraction(35, 24)


def challenge(total):
    return Move("challenge", seat=0, total=total)


def test_method_one_logs_the_sum_given_and_scores_the_true_one():
    state = adding_up(HAND, (), scoring_method=1)
    claim = claim_of(state, Move("total", total="16"))
    assert (claim.verdict.mistake, claim.expected, claim.family) == ("wrong_total", "17", None)
    state = after(state, Move("total", total="16"))
    assert (state.phase, state.scores) == (Phase.RESULTS, ((17, 0),))


def test_method_two_scores_the_arrangement_that_was_chosen():
    move = Move("total", ((1, 2), (2, 8)), wholes=(1, 3), total="4 3/4")
    state = after(adding_up(HAND, ()), move, READY)
    assert state.scores == ((Fraction(19, 4), 0),)
    assert RULES.view(state, 0).best_total == Fraction(13, 12)


@pytest.mark.parametrize(
    ("wholes", "code"),
    [((1,), "cards_left_out"), ((1, 3, 3), "card_used_twice"), ((1, 4), "card_not_held")],
)
def test_an_arrangement_uses_each_card_exactly_once(wholes, code):
    with pytest.raises(IllegalMove, match=code):
        after(adding_up(HAND, ()), Move("total", ((1, 2), (2, 8)), wholes=wholes, total="1"))


def test_everyone_arranges_at_once_and_sees_no_other_sum_until_all_are_in():
    state = after(adding_up(HAND, HAND, ()), (1, RIGHT))
    assert RULES.view(state, 0).sums == ()
    assert len(RULES.view(after(state, RIGHT), 0).sums) == 2


@pytest.mark.parametrize(
    ("stated", "reply", "penalty"),
    [
        (WRONG, challenge("70/48"), 3),
        (WRONG, challenge("2"), 0),
        (WRONG, READY, 0),
        (RIGHT, challenge("2"), 0),
    ],
)
def test_three_is_added_only_when_a_challenger_gives_the_right_total(stated, reply, penalty):
    assert after(adding_up(HAND, ()), stated, reply).scores == ((TRUE_TOTAL + penalty, 0),)


def test_a_failed_challenge_is_logged():
    claim = claim_of(after(adding_up(HAND, ()), WRONG), challenge("2"), seat=1)
    assert (claim.kind, claim.verdict.mistake) == ("challenge", "wrong_total")
    assert claim.detail["challenged"] == [4, 13]


def test_the_penalty_applies_once_and_is_revealed_only_when_challenges_close():
    state = after(adding_up(HAND, (), ()), WRONG, challenge("35/24"))
    assert RULES.view(state, 1).results == ()
    assert RULES.view(state, 2).challenges == ()
    result = RULES.view(after(state, challenge("35/24")), 2).results[0]
    assert (result.caught_by, result.total) == ((1, 2), TRUE_TOTAL + 3)


def test_a_total_is_challenged_once_by_each_other_player_and_never_with_itself():
    state = after(adding_up(HAND, HAND, ()), WRONG, WRONG)
    for seat, moves, code in [
        (0, [challenge("2")], "cannot_challenge"),
        (2, [challenge("2"), challenge("3")], "cannot_challenge"),
        (2, [challenge("8/26")], "same_total"),
    ]:
        with pytest.raises(IllegalMove, match=code):
            after(state, *[(seat, move) for move in moves])


def test_an_idle_players_cards_score_as_whole_numbers_and_log_no_claim():
    state = adding_up(HAND, ())
    outcome = RULES.apply(state, 0, RULES.stand_in_move(RULES.view(state, 0), Dice("idle")))
    assert (outcome.claims, outcome.state.scores) == ((), ((17, 0),))


def test_the_next_player_starts_the_next_round_with_a_fresh_deal():
    state = after(adding_up(HAND, ()), RIGHT, READY, READY, READY)
    assert (state.round, state.due, state.rows) == (2, (1,), ())
    assert [len(hand) for hand in state.hands] == [10, 10]
    assert state.totals == (TRUE_TOTAL, 0)


def test_the_lowest_total_after_the_last_round_wins_and_a_tie_is_shared():
    totals = [Move("total", total=total) for total in ("5", "5", "6")]
    state = after(adding_up((5,), (2, 3), (6,), scoring_method=1, rounds=1), *totals, *[READY] * 3)
    assert RULES.standing(state).over
    assert RULES.standing(state).winners == (0, 1)
