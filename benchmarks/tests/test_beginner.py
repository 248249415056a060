from analytics.learning.topics import FACTS
from benchmarks import beginner
from games.simulation.lesson import Timing
from games.waiting.offers import USUAL_AMOUNT


def test_the_beginner_knows_three_tables_and_halves():
    child = beginner.beginner("test")
    assert sum(child.knows_fact(*fact) for fact in FACTS) == 30
    assert [child.knows_equivalence(pair) for pair in [(3, 6), (2, 6)]] == [True, False]


def test_a_slow_beginner_collects_about_as_much_as_an_expert():
    timing = Timing(15 * 60, USUAL_AMOUNT)
    theirs, experts = (
        beginner.collect(child, timing, lessons=2).feathers
        for child in (beginner.beginner("test"), beginner.expert("test"))
    )
    assert theirs >= 0.8 * experts > 0
