"""A program written against version 1 still runs, and its judging still needs no Django."""

import subprocess
import sys
from importlib import import_module

import pytest

PROGRAM = """
import sys
from datetime import UTC, datetime
from fractions import Fraction

from games.rules import equivalence, factor_match, quick_check

assert factor_match.table_factors(48) == {4, 6, 8, 12}
assert factor_match.judge_call(48, 42, 6).ok
assert factor_match.judge_call(target=48, card=42, factor=2).slip
assert factor_match.judge_change(7, 48).mistake == "one_card_only"
assert len(factor_match.standard_deck()) == 99
assert equivalence.judge_string([(3, 2), (6, 4)]).ok
assert equivalence.judge_run([(1, 4), (2, 4), (4, 4)], pattern="equal_steps").mistake
assert equivalence.judge_total([(1, 2), (2, 8), 1, 3], Fraction(19, 4)).ok
assert equivalence.best_total([1, 1, 2, 2, 3, 8]) == Fraction(13, 12)

from analytics.learning import chooser, learn, mastery, misconceptions, record
from analytics.learning.patterns import Misconception
from games.rules.claims import Claim, Kind, Mistake, Verdict
from games.rules.dice import Dice
from games.rules.protocol import Focus
from games.rules.quick_check.questions import claim, read, right_answers

learner, at = record.Learner(), datetime(2030, 9, 2, tzinfo=UTC)
for partner in range(3, 13):
    added = Claim(
        kind=Kind.MISSING_FACTOR,
        verdict=Verdict(Mistake.WRONG_FACT),
        question=f"7 x ? = {7 * partner}",
        answer=str(7 * partner - 7),
        detail={"factor": 7, "product": 7 * partner, "given": 7 * partner - 7},
    )
    learn.learn(learner, [added], [partner], at)
assert mastery.Mastery(learner, at).times_table(7).level == mastery.Level.NEEDS_HELP
(found,) = misconceptions.diagnose(learner, at)
assert found.misconception == Misconception.ADDS_INSTEAD

house_rules = quick_check.HouseRules(topic=quick_check.Topic.TIMES_TABLES)
cards = chooser.choose_questions(learner, at, house_rules, Focus(), Dice("seed"))
for question in map(read, cards):
    assert claim(question, right_answers(question)[0]).verdict.ok
assert quick_check.Question(Kind.MISSING_FACTOR, (6, 42)).card == "missing_factor:6:42"

assert len(cards) == 20
assert "django" not in sys.modules
"""


def test_the_calls_in_version_1s_manual_still_work():
    ran = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("analytics.sample", "make_sample_class"),
        ("games.rules.equivalence.finder", "find_plays"),
        ("games.rules.equivalence.judge", "judge_addition"),
        ("games.rules.equivalence.totals", "best_arrangement"),
        ("games.rules.factor_match.judging", "table_factors"),
        ("games.rules.factor_match.state", "open_plays"),
        ("games.rules.factor_match.views", "View"),
        ("games.rules.quick_check.state", "Topic"),
        ("games.rules.quick_check.deck", "check_deck"),
    ],
)
def test_version_1s_modules_can_still_be_imported(module, name):
    assert callable(getattr(import_module(module), name))
