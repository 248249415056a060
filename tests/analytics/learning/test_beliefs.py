from dataclasses import replace
from math import exp, pi, sqrt

import pytest

from analytics.learning.beliefs import CONSTANTS, YEAR, Belief, Beliefs, Item

PLAIN = replace(CONSTANTS, variances={"table": 1.0}, practice={"table": 0.0})
EVEN = Item(topics=("table:7",), ease=0)


@pytest.mark.parametrize(("right", "sign"), [(True, 1), (False, -1)])
def test_one_answer_gives_the_exact_posterior_mean_and_variance(right, sign):
    # A standard normal times Φ is a skew normal, whose moments are known.
    stored = {}
    Beliefs(stored, 0, PLAIN).update(EVEN, right)
    assert stored["table:7"].mean == pytest.approx(sign / sqrt(pi), abs=1e-4)
    assert stored["table:7"].variance == pytest.approx(1 - 1 / pi, abs=1e-4)


def test_a_right_answer_that_could_be_a_guess_counts_for_less():
    sure, guessed = {}, {}
    Beliefs(sure, 0, PLAIN).update(EVEN, True)
    Beliefs(guessed, 0, PLAIN).update(replace(EVEN, guess=0.5), True)
    assert guessed["table:7"].mean == pytest.approx(sure["table:7"].mean / 3, abs=1e-4)


def test_a_belief_drifts_back_to_where_it_started():
    aged = Beliefs({"table:7": Belief(2.0, 0.1, 0)}, 2 * YEAR, PLAIN)["table:7"]
    kept = exp(-0.24)
    assert aged.mean == pytest.approx(2 * kept)
    assert aged.variance == pytest.approx(0.1 * kept**2 + 1 - kept**2)


def test_looking_changes_nothing_that_is_stored():
    stored = {"table:7": Belief(2.0, 0.1, 0)}
    Beliefs(stored, YEAR).chance_right(Item(topics=("tables", "table:7"), ease=0))
    assert stored == {"table:7": Belief(2.0, 0.1, 0)}


def test_a_wildly_unlikely_answer_leaves_a_usable_belief():
    stored = {"table:7": Belief(80.0, 1.0, 0)}
    Beliefs(stored, 0, PLAIN).update(EVEN, False)
    assert 70 < stored["table:7"].mean < 80
    assert stored["table:7"].variance > 0
