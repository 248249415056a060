from hypothesis import given
from hypothesis import strategies as st

from analytics.totals.position import GAP_SECONDS, Position


def waited_for(position):
    return {pk for gap in position.gaps for pk in range(gap.first, gap.last + 1)}


@given(st.permutations(range(1, 30)), st.integers(1, 7))
def test_every_id_that_was_passed_over_is_waited_for(commit_order, at_a_time):
    position, read = Position(), set()
    for start in range(0, len(commit_order), at_a_time):
        batch = commit_order[start : start + at_a_time]
        position = position.after(sorted(batch), now=0)
        read.update(batch)
        assert waited_for(position) == set(range(1, max(read))) - read


def test_a_move_that_was_rolled_back_is_given_up_on():
    position = Position().after([1, 3], now=0)
    assert position.after([], now=GAP_SECONDS) == Position(last_move=3)
