import pytest

from analytics.learning.avoidance import avoided_tables
from analytics.learning.links import table_links
from analytics.learning.mastery import Level
from analytics.learning.misconceptions import behind, diagnose
from analytics.learning.patterns import patterns_matched
from analytics.reports.teaching import TEACHING
from games.rules.verdicts import Misconception
from tests.analytics.learning.claims import (
    TABLES,
    answer,
    call,
    draw,
    fact,
    numerator,
    run,
    string,
    total,
    wrong_fact,
)

M = Misconception
# For each pattern, a mistake that fits it and one much like it that does not.
EXAMPLES = {
    M.CHECKS_ONE_CARD: (call(42, on=48, factor=7), call(42, on=48, factor=5)),
    M.PREVIOUS_TARGET: (
        call(42, on=48, factor=7, previous_target=35),
        call(42, on=48, factor=7, previous_target=36),
    ),
    M.NEIGHBOURING_FACT: (fact(6, 7, given=8), fact(6, 7, given=9)),
    M.LAST_DIGIT: (call(54, on=16, factor=4), call(42, on=16, factor=4)),
    M.REVERSED_DIGITS: (fact(9, 6, given=5), fact(9, 6, given=7)),
    M.ADDS_INSTEAD: (fact(6, 2, given=6), fact(6, 2, given=5)),
    M.AVOIDS_TABLE: (draw(on=35, holding=[49]), call(49, on=35, factor=5)),
    M.ADDS_SAME_TO_BOTH: (string((2, 3), (3, 4)), string((2, 3), (3, 5))),
    M.INVERTS: (string((2, 3), (6, 4)), string((2, 3), (6, 5))),
    M.SCALES_ONE_PART: (string((1, 2), (1, 4)), string((1, 2), (3, 4))),
    M.DIFFERENT_MULTIPLIERS: (string((2, 3), (4, 9)), string((2, 3), (5, 9))),
    M.REPEATS_VALUE: (run((1, 4), (1, 2), (2, 4)), run((1, 4), (1, 2), (4, 4))),
    M.SKIPS_STEP: (run((1, 6), (2, 6), (4, 6)), run((1, 6), (2, 6), (5, 6))),
    M.ADDS_TOPS_AND_BOTTOMS: (
        total((1, 2), (1, 3), stated="2/5"),
        total((1, 2), (1, 3), stated="2/6"),
    ),
    M.ADDS_TOPS_OVER_PRODUCT: (
        total((1, 2), (1, 3), stated="2/6"),
        total((1, 2), (1, 3), stated="2/5"),
    ),
}


def added_straight_across(bottom):
    return total((1, 2), (1, bottom), stated=f"2/{2 + bottom}")


@pytest.mark.parametrize("pattern", Misconception)
def test_each_pattern_is_told_from_a_mistake_that_is_much_like_it(pattern):
    fitting, other = EXAMPLES[pattern]
    assert pattern in patterns_matched(fitting[0])
    assert not other[0].verdict.ok
    assert pattern not in patterns_matched(other[0])


def test_every_pattern_has_its_own_advice():
    assert len({str(TEACHING[pattern].teach) for pattern in Misconception}) == len(Misconception)


def test_saying_no_to_a_true_pair_fits_nothing():
    assert patterns_matched(*answer("equivalent_or_not:1:2:2:4", 0)) == []


def test_it_is_named_at_the_third_match_with_the_childs_own_claims(child):
    ids = child.makes(added_straight_across(3), added_straight_across(4))
    assert child.named == []
    ids += child.makes(added_straight_across(5))
    (found,) = diagnose(child.record, child.now)
    assert (found.misconception, found.matches) == (M.ADDS_TOPS_AND_BOTTOMS, 3)
    assert found.claim_ids == tuple(reversed(ids))


def test_one_item_is_not_enough_however_often_it_is_wrong(child):
    child.makes(*[added_straight_across(3)] * 20)
    assert child.named == []


def test_a_fact_asked_either_way_round_is_one_item(child):
    child.makes(*[fact(3, 6, given=15), fact(6, 3, given=12)] * 10)
    assert child.named == []


def test_near_misses_are_not_named_when_luck_would_give_as_many(child):
    for table in (6, 7, 8, 9):
        child.makes(*(fact(table, n, given=n + (1 if n % 2 else 3)) for n in range(2, 10)))
    assert M.NEIGHBOURING_FACT not in child.named


def test_near_misses_are_named_when_nearly_every_mistake_is_one(child):
    for table in (6, 7, 8):
        child.makes(*(fact(table, n, given=n + 1) for n in range(2, 10)))
    assert child.named == [M.NEIGHBOURING_FACT]


def test_it_is_put_behind_only_the_topics_whose_mistakes_it_accounts_for(child):
    for by in range(2, 6):
        child.makes(numerator(3, 8, by, given=200))
    for by in range(2, 8):
        child.makes(numerator(2, 3, by, given=3 * by - 1), numerator(3, 4, by, given=4 * by - 1))
    named = diagnose(child.record, child.now)
    assert behind(child.record, "family:3", named).misconception == M.ADDS_SAME_TO_BOTH
    assert behind(child.record, "family:8", named) is None
    assert behind(child.record, "table:7", named) is None


def test_a_child_who_says_yes_to_everything_has_no_one_misconception(child):
    for top, bottom in ((2, 3), (3, 4), (2, 5), (3, 5), (5, 6), (3, 8)):
        for by in (2, 3):
            for other in ((top + by, bottom + by), (bottom * by, top * by), (top, bottom * by)):
                child.makes(answer("equivalent_or_not:{}:{}:{}:{}".format(top, bottom, *other), 1))
    assert child.named == []


def test_not_knowing_a_table_is_not_taken_for_checking_one_card(child):
    child.knows(*(n for n in TABLES if n != 7), except_with=[7])
    child.lacks(7)
    for pair in ("14:49", "21:49", "35:49", "63:49", "56:49", "77:49"):
        first = int(pair[:2])
        child.makes(answer(f"common_factor:{pair}", first // 7))
    assert M.CHECKS_ONE_CARD not in child.named


def test_it_is_dropped_once_the_child_stops_showing_it(child):
    child.makes(*map(added_straight_across, (3, 4, 5, 6)))
    assert child.named
    child.makes(*[total((1, 2), (1, 3), stated="5/6")] * 15)
    assert child.named == []


def test_it_is_dropped_when_the_claims_behind_it_grow_old(child):
    child.makes(*map(added_straight_across, (3, 4, 5, 6)))
    child.waits(days=91)
    assert child.named == []


def test_missing_the_matches_in_one_known_table_names_that_table(child):
    child.knows(*TABLES)
    child.makes(*(draw(on=target, holding=[49]) for target in (14, 21, 35, 63, 77)))
    (found,) = diagnose(child.record, child.now)
    assert (found.misconception, found.times_table) == (M.AVOIDS_TABLE, 7)


def test_missing_one_tables_matches_is_not_put_behind_a_weak_table(child):
    child.knows(*TABLES)
    child.makes(*(draw(on=target, holding=[49]) for target in (14, 21, 35, 63, 77)))
    child.makes(draw(on=22, holding=[121]))
    named = diagnose(child.record, child.now)
    assert [found.times_table for found in named] == [7]
    assert behind(child.record, "table:11", named) is None
    assert behind(child.record, "table:7", named) is None


@pytest.mark.parametrize(("plays_a_seven_every", "avoided"), [(100, [7]), (2, [])])
def test_steering_round_a_table_is_reported(child, plays_a_seven_every, avoided):
    for turn in range(1, 17):
        target, other, factor = ((35, 25, 5), (63, 81, 9))[turn // 2 % 2]
        if turn % plays_a_seven_every:
            child.makes(call(other, on=target, factor=factor, also_holding=[49]))
        else:
            child.makes(call(49, on=target, factor=7, also_holding=[other]))
    assert [found.times_table for found in avoided_tables(child.record, child.now)] == avoided


class TestTablesBehindFractions:
    VALUES = ((3, 4), (2, 3), (2, 5), (5, 6), (3, 8), (4, 9))

    @pytest.fixture
    def child(self, child):
        child.knows(*(n for n in TABLES if n != 7), except_with=[7])
        child.makes(*(numerator(*value, by) for value in self.VALUES for by in (2, 3, 4)))
        return child

    def goes_wrong(self, child, by, values=VALUES):
        return child.makes(*(numerator(t, b, by, given=t * (by + 1)) for t, b in values))

    def test_errors_that_gather_on_a_weak_table_are_put_down_to_it(self, child):
        child.lacks(7)
        ids = self.goes_wrong(child, by=7)
        (link,) = table_links(child.record, child.now)
        assert (link.times_table, set(link.claim_ids)) == (7, set(ids))
        assert child.named == []
        assert child.mastery.needs().families == ()

    def test_the_weak_table_may_be_the_tops_multiplier(self, child):
        child.lacks(7)
        for card in ("3:4:21:24", "2:3:14:18", "4:5:28:30", "5:6:35:36"):
            child.makes(answer(f"equivalent_or_not:{card}", 1))
        assert [link.times_table for link in table_links(child.record, child.now)] == [7]

    def test_a_table_that_is_known_is_not_blamed(self, child):
        child.knows(7)
        self.goes_wrong(child, by=7)
        assert table_links(child.record, child.now) == []

    def test_nor_is_a_weak_one_when_every_multiplier_goes_wrong(self, child):
        child.lacks(7)
        for by in (5, 6, 7, 8, 9):
            self.goes_wrong(child, by)
        assert table_links(child.record, child.now) == []

    def test_nor_when_the_errors_are_all_in_one_family(self, child):
        child.lacks(7)
        self.goes_wrong(child, by=7, values=[(1, 8), (3, 8), (5, 8), (7, 8)])
        assert table_links(child.record, child.now) == []

    def test_nor_when_the_child_knows_the_facts_that_were_needed(self, child):
        for _ in range(3):
            child.makes(*(fact(7, n) if n <= 5 else wrong_fact(7, n) for n in TABLES))
        self.goes_wrong(child, by=7, values=self.VALUES[:3] * 2)
        assert child.mastery.times_table(7).level == Level.NEEDS_HELP
        assert table_links(child.record, child.now) == []
