from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.lessons.seating import arrange, clashes, group_name


def sizes(children, *apart):
    return sorted(map(len, arrange(range(children), set(map(frozenset, apart)))))


@pytest.mark.parametrize("children", [3, 4, *range(6, 41), 200])
def test_groups_are_of_three_or_four(children):
    assert set(sizes(children)) <= {3, 4}
    assert sum(sizes(children)) == children


def test_nobody_is_alone_when_the_numbers_are_awkward():
    assert [sizes(children) for children in (0, 1, 2, 5)] == [[], [], [2], [2, 3]]


def test_neighbours_in_the_order_sit_together():
    assert arrange(range(8), set()) == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_child_is_swapped_only_as_far_as_the_next_group():
    groups = arrange(range(16), {frozenset({0, 1})})
    assert not {0, 1} <= set(groups[0])
    assert groups[2:] == [[8, 9, 10, 11], [12, 13, 14, 15]]


def test_four_children_become_two_pairs_to_keep_two_apart():
    assert sizes(4, (0, 1)) == [2, 2]


def test_three_children_stay_together_rather_than_leave_one_alone():
    assert sizes(3, (0, 1)) == [3]


@settings(deadline=None, derandomize=True, max_examples=50)
@given(
    order=st.permutations(range(28)),
    apart=st.sets(st.frozensets(st.integers(0, 27), min_size=2, max_size=2), max_size=12),
)
def test_a_class_is_seated_once_each_with_its_pairs_apart(order, apart):
    groups = arrange(order, apart)
    assert sorted(chain(*groups)) == list(range(28))
    assert not any(clashes(group, apart) for group in groups)


def test_the_largest_class_has_a_name_for_every_group():
    assert group_name(0) == "Owls"
    assert len({group_name(number) for number in range(100)}) == 100


@pytest.mark.parametrize("size", range(2, 7))
def test_groups_are_as_few_and_as_even_as_the_chosen_size_allows(size):
    for children in range(2, 40):
        found = sorted(map(len, arrange(range(children), set(), size)))
        assert sum(found) == children
        assert 2 <= found[0] >= found[-1] - 1
        assert (len(found) - 1) * size < children
        assert found[-1] <= size or found == [2] * (len(found) - 1) + [3]
