from dataclasses import replace

import pytest

from analytics.learning.evidence import evidence
from analytics.learning.record import Learner
from games.rules.claims import Help
from tests.analytics.learning import claims
from tests.analytics.learning.claims import Pupil, answer, call, draw, fact, string


def about(move, kind):
    """For each claim of the move, its evidence on topics of this kind."""
    return [{t: right for t, right in of.items() if t.startswith(kind)} for of in evidence(move)]


@pytest.mark.parametrize(
    "move",
    [
        pytest.param(call(42, on=48, factor=7, wrong_tries=1), id="a retry"),
        pytest.param([replace(fact(6, 7)[0], help=Help.HINT)], id="after a hint"),
        pytest.param([replace(fact(6, 7)[0], help=Help.SHOWN)], id="a play that was shown"),
        pytest.param(call(42, on=48, factor=1), id="calling 1"),
        pytest.param(call(42, on=48, factor=2), id="a factor beyond the table"),
        pytest.param(string((2, 2), (3, 3)), id="a string equal to 1"),
        pytest.param(string((2, 3)), id="a string of one"),
        pytest.param(string((2, 3), (2, 3)), id="a fraction repeated"),
        pytest.param(claims.pick_up(holding=(1, 2, 2, 4)), id="picking up by choice"),
        pytest.param(claims.total(wholes=(3, 4), stated="8"), id="adding whole numbers"),
        pytest.param(fact(7, 1), id="7 × 1"),
    ],
)
def test_these_say_nothing_about_what_a_child_knows(child, move):
    child.makes(move)
    assert not any(evidence(move))
    assert replace(child.record, corrected={}) == Learner()


def test_a_call_is_two_facts_one_for_each_card():
    move = call(42, on=48, factor=6, complete=False)
    assert about(move, "fact") == [{"fact:6x7": True, "fact:6x8": True}]


def test_a_call_and_its_completion_are_one_observation_of_the_fact_played(child):
    move = call(42, on=48, factor=6, partner=9)
    assert about(move, "fact") == [{"fact:6x8": True}, {"fact:6x7": False}]
    child.makes(move)
    played = child.mastery.fact(6, 7)
    assert (played.right, played.wrong) == (0, 1)


def test_the_same_number_on_both_cards_is_one_fact(child):
    child.makes(call(42, on=42, factor=6))
    assert child.mastery.fact(6, 7).right == 1


def test_a_wrong_call_counts_against_the_table_called_and_no_other(child):
    before = child.mastery.times_table(7).mean, child.mastery.fact(6, 8).mean
    move = call(42, on=48, factor=7)
    child.makes(move)
    assert about(move, "table:") == [{"table:7": False}]
    assert about(move, "fact") == [{}]
    assert child.mastery.times_table(7).mean < before[0]
    assert child.mastery.fact(6, 8).mean == before[1]


def test_a_missed_match_is_weaker_evidence_about_the_factors_that_were_open(child):
    missed = draw(on=35, holding=(49, 12))
    assert about(missed, "table:") == [{"table:7": False}]
    caller = Pupil()
    child.makes(missed)
    caller.makes(call(42, on=48, factor=7))
    means = [each.mastery.times_table(7).mean for each in (caller, child, Pupil())]
    assert means[0] < means[1] < means[2]


def test_a_chosen_play_counts_for_less_than_a_question_that_was_set(child):
    chooser = Pupil()
    chooser.makes(call(42, on=42, factor=6))
    child.makes(fact(6, 7))
    assert chooser.mastery.fact(6, 7).mean < child.mastery.fact(6, 7).mean
    assert chooser.mastery.fact(6, 7).evidence < child.mastery.fact(6, 7).evidence


def test_a_common_factor_not_found_counts_against_the_table_that_was_wanted():
    assert about(answer("common_factor:14:49", 2), "table:") == [{"table:7": False}]


@pytest.mark.parametrize(
    ("move", "topics"),
    [
        (string((6, 8), (9, 12)), {"family:4", "value:3/4"}),
        (claims.run((1, 3), (1, 2), (2, 3)), {"family:6"}),
        (claims.run((1, 2), (1, 3), (1, 4), pattern="same_top"), {"patterns"}),
        (claims.total((1, 2), (1, 3), stated="5/6"), {"adding"}),
        (answer("equivalent_or_not:2:3:3:4", 0), {"family:3", "value:2/3"}),
    ],
)
def test_work_with_fractions_counts_where_the_rules_put_it(move, topics):
    assert evidence(move) == [dict.fromkeys({"fractions", *topics}, True)]


def test_a_run_whose_step_is_an_odd_fraction_makes_no_family_of_it():
    # The first step here is 1/90, of which the child has said nothing.
    move = claims.run((1, 10), (1, 9), (1, 8))
    assert evidence(move) == [{"fractions": False, "patterns": False}]
