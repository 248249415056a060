from collections import Counter

import pytest

from games.equivalence.rules import RULES, Pattern, Row
from games.equivalence.rules.finder import Play
from games.equivalence.rules.teaching import teaches
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests.games.equivalence.rules.positions import new_game, played_out, position

EASY, MEDIUM, HARD = BotLevel


def claims_by(level, **house_rules):
    """How often the first seat made each kind of claim, rightly and wrongly, against easy bots."""
    games = (new_game(3, seed, scoring_method=2, **house_rules) for seed in range(25))
    return Counter(
        (claim.kind, claim.verdict.ok)
        for game in games
        for seat, _, outcome in played_out(game, level, EASY, EASY)
        for claim in outcome.claims
        if seat == 0
    )


@pytest.mark.parametrize("level", BotLevel)
def test_every_bot_lays_adds_arranges_and_challenges_and_only_weak_ones_add_up_wrongly(level):
    made = claims_by(level)
    assert {kind for kind, ok in made if ok} >= {"string", "run", "addition", "total", "challenge"}
    assert {kind for kind, ok in made if not ok} == (set() if level == HARD else {"total"})


def test_bots_keep_to_the_patterns_that_the_teacher_allows():
    games = (new_game(2, seed, run_patterns="equal_steps", deck="wide") for seed in range(5))
    moves = [move for game in games for _, move, _ in played_out(game, HARD, HARD)]
    assert {move.pattern for move in moves if move.action == "run"} == {"equal_steps"}


@pytest.mark.parametrize(("weaker", "stronger"), [(EASY, MEDIUM), (MEDIUM, HARD)])
def test_a_stronger_bot_wins_more_often(weaker, stronger):
    wins = Counter()
    for seed in range(60):
        *_, (_, _, last) = played_out(new_game(2, seed), weaker, stronger)
        wins.update(RULES.standing(last.state).winners)
    assert wins[1] > 1.5 * wins[0]


@pytest.mark.parametrize(
    ("play", "does"),
    [
        (Play("string", ((1, 2), (2, 4))), True),
        (Play("string", ((8, 3), (8, 3))), False),
        (Play("string", ((1, 3), (1, 3))), False),
        (Play("string", ((8, 3), (16, 6))), False),
        (Play("run", ((1, 3), (1, 2), (2, 3)), Pattern.EQUAL_STEPS), True),
        (Play("run", ((3, 12), (5, 16), (3, 8)), Pattern.EQUAL_STEPS), False),
        (Play("run", ((5, 2), (5, 1), (10, 1)), Pattern.MULTIPLES), False),
        (Play("run", ((1, 16), (1, 4), (2, 2)), Pattern.MULTIPLES), False),
        (Play("run", ((1, 1), (4, 10), (3, 12)), Pattern.SAME_TOP), False),
        (Play("addition", ((9, 6),), row=0), True),
        (Play("addition", ((3, 2),), row=0), False),
        (Play("addition", ((1, 5),), Pattern.SAME_TOP, 1), True),
        (Play("addition", ((2, 10),), Pattern.SAME_TOP, 1), False),
    ],
)
def test_which_plays_teach(play, does):
    rows = Row(((3, 2), (6, 4)), None, 1), Row(((1, 2), (1, 3), (1, 4)), Pattern.SAME_TOP, 1)
    assert teaches(play, rows) == does


@pytest.mark.parametrize("hand", [(3, 3, 8, 8), (1, 1, 2, 5, 5, 10)])
@pytest.mark.parametrize(("level", "wholes"), [(EASY, 1), (MEDIUM, 2)])
def test_an_easier_bot_lays_no_copy_and_nothing_top_heavy(hand, level, wholes):
    view = RULES.view(position(hand, (9,)), 0)
    for seed in range(40):
        laid = RULES.bot_move(view, level, Dice(seed)).fractions
        assert len(set(laid)) == len(laid)
        assert all(top <= wholes * bottom for top, bottom in laid)


@pytest.mark.parametrize(
    ("hand", "laid"),
    [((1, 1, 2, 2, 5, 10), ((1, 2), (5, 10))), ((3, 3, 8, 8), ((3, 8), (3, 8)))],
)
def test_a_stand_in_prefers_a_play_that_teaches_and_any_play_to_picking_up(hand, laid):
    fractions = RULES.stand_in_move(RULES.view(position(hand, (9,)), 0), Dice(0)).fractions
    assert fractions == laid
