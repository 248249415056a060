from collections import Counter

import pytest

from games.equivalence.rules import RULES
from games.rules.protocol import BotLevel
from tests.games.equivalence.rules.positions import new_game, played_out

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
