import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.totals.tallies import Tally, Timing, to_tenths


def timed(times):
    tally = Tally()
    for milliseconds in times:
        tally.add_time(Timing.RECALL, to_tenths(milliseconds))
    return tally


@given(st.lists(st.integers(0, 9900), min_size=1), st.lists(st.integers(0, 9900)))
def test_the_median_of_added_tallies_is_that_of_all_their_times(first, second):
    median = Tally.of([timed(first), timed(second)]).recall
    assert median.answers == len(first + second)
    assert median.seconds == pytest.approx(statistics.median(first + second) / 1000, abs=0.101)


def test_a_tally_stays_small_however_many_times_it_holds():
    assert len(timed(range(0, 3_000_000, 37)).times[Timing.RECALL]) < 250


def test_nothing_tried_gives_no_figure():
    assert (Tally().percent, Tally().recall) == (None, None)


@pytest.mark.parametrize(
    ("right", "tried", "percent"), [(2, 3, 67), (999, 1000, 99), (1, 1000, 1), (4, 4, 100)]
)
def test_a_percentage_never_rounds_to_all_or_none(right, tried, percent):
    assert Tally(right, tried).percent == percent
