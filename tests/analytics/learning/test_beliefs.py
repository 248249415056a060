from math import exp, pi, sqrt

import pytest

from analytics.learning import items
from analytics.learning.beliefs import VARIANCES, YEAR, Belief, Beliefs, Hurdle
from analytics.learning.knowledge import Knowledge
from analytics.learning.record import Learner

# This belief starts with a variance of 1, so practice leaves that much alone.
EVEN = Hurdle(("adding",), 0)


@pytest.mark.parametrize(("odds", "sign"), [(1e9, 1), (0, -1)])
def test_certain_evidence_gives_the_exact_posterior_mean_and_variance(odds, sign):
    # A standard normal times Φ is a skew normal, whose moments are known.
    stored = {}
    Beliefs(stored, 0).update(EVEN, odds, [1])
    assert stored["adding"].mean == pytest.approx(sign / sqrt(pi), abs=1e-4)
    assert stored["adding"].variance == pytest.approx(1 - 0.98 / pi, abs=1e-4)


def test_a_right_answer_that_could_be_a_guess_counts_for_less():
    sure, guessed = {}, {}
    Beliefs(sure, 0).update(EVEN, 1e9, [1])
    Beliefs(guessed, 0).update(EVEN, 2, [1])
    assert guessed["adding"].mean == pytest.approx(sure["adding"].mean / 3, abs=1e-4)


def test_a_belief_drifts_back_to_where_it_started():
    aged = Beliefs({"table:7": Belief(2.0, 0.1, 0)}, 2 * YEAR)["table:7"]
    kept = exp(-0.24)
    assert aged.mean == pytest.approx(2 * kept)
    assert aged.variance == pytest.approx(0.1 * kept**2 + VARIANCES["table"] * (1 - kept**2))


def test_looking_changes_nothing_that_is_stored():
    learner = Learner(beliefs={"table:7": Belief(2.0, 0.1, 0)})
    Knowledge(learner, YEAR).chance_right(items.fact(7, 8))
    assert learner == Learner(beliefs={"table:7": Belief(2.0, 0.1, 0)})


def test_a_wildly_unlikely_answer_leaves_a_usable_belief():
    stored = {"adding": Belief(80.0, 1.0, 0)}
    Beliefs(stored, 0).update(EVEN, 0, [1])
    assert 70 < stored["adding"].mean < 80
    assert stored["adding"].variance > 0


def test_one_fact_however_often_it_is_wrong_moves_its_table_only_so_far():
    knowledge, means = Knowledge(Learner(), 0), []
    for _ in range(30):
        knowledge.update(items.fact(7, 8, 0.1), right=False)
        means.append(knowledge.beliefs["table:7"].mean)
    assert means[-1] == means[4] < 0


def test_a_child_whose_facts_come_and_go_is_taken_to_slip_and_not_to_have_gaps():
    careless, steady = Knowledge(Learner(), 0), Knowledge(Learner(), 0)
    for partner in range(2, 13):
        for right in (True, False, True, True):
            careless.update(items.fact(7, partner, 0.1), right)
            steady.update(items.fact(7, partner, 0.1), right=True)
    item = items.fact(7, 8)
    assert careless.chance_known(item) > 0.95
    assert careless.chance_right(item) < 0.85 < 0.95 < steady.chance_right(item)
