"""A correction builds the fact from others that this child knows."""

from itertools import product

import pytest

from games.rules.splits import Split, best_split, facts_on_the_way, nothing_known
from games.rules.times_tables import PAD, TIMES_TABLES


def knowing(*tables):
    return lambda one, other: 0.97 if one in tables or other in tables else 0.3


@pytest.mark.parametrize(
    ("groups", "parts"),
    [(3, (2, 1)), (4, (2, 2)), (6, (5, 1)), (7, (5, 2)), (8, (4, 4)), (9, (10, -1)), (12, (10, 2))],
)
def test_with_nothing_known_a_fact_is_split_as_schools_teach_it(groups, parts):
    assert best_split(groups, 8, nothing_known) == Split(8, *parts)


@pytest.mark.parametrize(
    ("tables", "split"),
    [
        ((2, 5, 10), Split(8, 5, 2)),
        ((2, 10), Split(7, 10, -2)),
        ((2, 4), Split(7, 4, 4)),
        ((6,), Split(8, 6, 1)),
    ],
)
def test_seven_eights_start_from_the_tables_that_the_child_knows(tables, split):
    assert best_split(7, 8, knowing(*tables)) == split


def test_a_fact_stays_in_its_own_groups_when_asked_to():
    assert best_split(7, 8, knowing(2, 4), may_turn=False).size == 8


@pytest.mark.parametrize("tables", [(), (2, 5, 10), (3, 4, 8), TIMES_TABLES])
def test_every_split_is_true_within_the_tables_and_never_leans_on_the_fact_itself(tables):
    for groups, size in product(TIMES_TABLES, repeat=2):
        split = best_split(groups, size, knowing(*tables))
        parts = {(part, split.size) for part, _ in split.parts}
        assert {split.groups, split.size} == {groups, size}
        assert all(part in PAD and part != split.groups for part, _ in parts)
        assert parts <= facts_on_the_way(groups, size)
