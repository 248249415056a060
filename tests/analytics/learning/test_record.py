"""The running totals, fed whole games between simulated children."""

import json
from dataclasses import replace
from datetime import timedelta

import msgspec
import pytest

from analytics.learning.chooser import choose_questions
from analytics.learning.learn import MOST_TOPICS, learn
from analytics.learning.patterns import patterns_matched
from analytics.learning.record import Learner
from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.quick_check import rules as quick_check
from games.rules.dice import Dice
from games.rules.protocol import Focus, Setup
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild
from games.simulation.playing import play
from tests.analytics.learning.claims import MONDAY, TABLES, numerator

SHAKY = SimulatedChild(seed="shaky", weak_tables=(7, 8), weak_families=(4,), known=70, careless=10)
GAMES = (
    (factor_match.RULES, factor_match.HouseRules()),
    # Method 2, or no fractions would be added.
    (equivalence.RULES, equivalence.HouseRules(scoring_method=2)),
)


def a_lesson(child, number=0):
    """The claims of each of the child's moves in a quick check, and in each game with SHAKY."""
    seed, focus = f"{child.seed}/{number}", (Focus(), Focus())
    house_rules = quick_check.HouseRules()
    questions = choose_questions(Learner(), MONDAY, house_rules, Focus(), Dice(seed))
    turns = list(play(quick_check.RULES, Setup(seed, house_rules, questions, focus[:1]), [child]))
    for rules, house_rules in GAMES:
        setup = Setup(seed, house_rules, rules.deck(house_rules, focus), focus)
        turns += play(rules, setup, [child, SHAKY])
    return [turn.claims for turn in turns if turn.seat == 0 and turn.claims]


def test_a_record_stored_between_moves_comes_out_as_one_built_in_a_single_pass():
    whole, stored = Learner(), Learner()
    for place, claims in enumerate(move for n in range(3) for move in a_lesson(SHAKY, n)):
        ids, at = [place] * len(claims), MONDAY + timedelta(hours=5 * place)
        learn(whole, claims, ids, at)
        learn(stored, claims, ids, at)
        # Sorted, because PostgreSQL keeps an object's keys in an order of its own.
        text = json.dumps(json.loads(msgspec.json.encode(stored)), sort_keys=True)
        stored = msgspec.json.decode(text, type=Learner)
    assert whole.trails
    assert stored == whole


def test_a_record_stays_small_whatever_fractions_a_deck_makes(child):
    child.makes(*(numerator(top, 101, 2, given=0) for top in range(1, MOST_TOPICS + 50)))
    assert len(child.record.tallies) == len(child.record.beliefs) == MOST_TOPICS
    assert len(msgspec.json.encode(child.record)) < 80_000


def test_a_simulated_child_who_knows_everything_makes_no_mistake():
    moves = a_lesson(SimulatedChild(seed="sure", known=100))
    assert len(moves) > 20
    assert all(claim.verdict.ok for claims in moves for claim in claims)


def test_a_simulated_weak_table_has_its_share_known_until_it_is_learned():
    assert sum(SHAKY.knows_fact(7, n) for n in TABLES) == 6
    assert all(replace(SHAKY, progress=100).knows_fact(7, n) for n in TABLES)


@pytest.mark.parametrize("pattern", Misconception)
def test_the_simulations_idea_of_each_misconception_is_one_that_is_recognised(pattern):
    child = SimulatedChild(seed="one idea", known=100, misconception=pattern, avoided_table=6)
    claims = (claim for n in range(80) for move in a_lesson(child, n) for claim in move)
    assert pattern in patterns_matched(next(claim for claim in claims if not claim.verdict.ok))
