"""One claim that the model could not take would hold up every report behind it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.learning.avoidance import avoided_tables
from analytics.learning.chooser import choose_questions
from analytics.learning.links import table_links
from analytics.learning.mastery import Level
from games.equivalence.rules import Pattern
from games.quick_check.rules import RULES, HouseRules
from games.rules.dice import Dice
from games.rules.protocol import Focus
from tests.analytics.learning import claims

pad = st.integers(1, 12)
product = st.builds(lambda one, other: one * other, st.integers(2, 12), pad)
pair = st.tuples(*[pad | st.integers(1, 144)] * 2)
pairs = st.lists(pair, min_size=1, max_size=4)
typed = st.integers(0, 12) | st.integers(0, 999)
ROWS = (
    {"to": ((1, 2), (2, 4))},
    {"to": ((1, 6), (1, 3), (1, 2)), "pattern": "equal_steps"},
    {"to": ((1, 2), (1, 3), (1, 4)), "pattern": "same_top"},
    {"to": ((1, 8), (1, 4), (1, 2)), "pattern": "multiples"},
)
moves = st.one_of(
    st.builds(claims.call, product, on=product, factor=pad, partner=pad),
    st.builds(claims.draw, on=product, holding=st.lists(product, max_size=4)),
    st.builds(lambda laid: claims.string(*laid), pairs),
    st.builds(lambda laid, p: claims.run(*laid, pattern=p), pairs, st.sampled_from(Pattern)),
    st.builds(lambda laid, row: claims.add(*laid, **row), pairs, st.sampled_from(ROWS)),
    st.builds(lambda laid, n, d: claims.total(*laid, stated=f"{n}/{d}"), pairs, typed, pad),
    st.builds(claims.fact, st.integers(2, 12), pad, typed),
    st.builds(claims.numerator, pad, pad, pad, typed),
    st.builds(lambda given: claims.answer("common_factor:24:36", given), pad),
)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(moves, min_size=15, max_size=30))
def test_whatever_a_child_answers_the_record_can_be_read_and_the_next_check_dealt(made):
    child = claims.Pupil()
    ids = child.makes(*made)
    for topic in child.record.tallies:
        estimate = child.mastery.of(topic)
        assert 0 <= estimate.low <= estimate.mean <= estimate.high <= 1
        assert estimate.level != Level.NEEDS_HELP or estimate.wrong >= 2
    for found in (*table_links(child.record, child.now), *avoided_tables(child.record, child.now)):
        assert set(found.claim_ids) <= set(ids)
    assert len(child.named) <= len(made) // 3
    RULES.check_deck(choose_questions(child.record, child.now, HouseRules(), Focus(), Dice()))
