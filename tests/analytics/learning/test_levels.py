import pytest

from analytics.learning import fluency, topics
from analytics.learning.chooser import choose_questions
from analytics.learning.fluency import Band
from analytics.learning.mastery import Level
from games.questions.cards import read
from games.quick_check.rules import HouseRules
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from tests.analytics.learning.claims import TABLES, call, fact, numerator, wrong_fact

OTHERS = [table for table in TABLES if table != 7]


def test_one_answer_gives_no_level_anywhere(child):
    child.makes(wrong_fact(7, 8))
    for topic in ("tables", "table:7", "table:8", "fact:7x8"):
        assert child.mastery.of(topic).level == Level.NOT_ENOUGH_YET
    assert child.mastery.needs() == Focus()


def test_a_table_never_asked_about_is_not_enough_yet_however_good_the_child(child):
    child.knows(*OTHERS, except_with=[7])
    assert child.mastery.times_table(8).level == Level.SECURE
    assert child.mastery.times_table(7).mean > 0.9
    assert child.mastery.times_table(7).level == Level.NOT_ENOUGH_YET


def test_nor_does_a_weak_child_need_help_with_a_table_that_they_have_got_right(child):
    for table in (6, 8, 9, 12):
        child.makes(*(wrong_fact(table, n) for n in OTHERS))
    child.makes(*(fact(7, n) for n in (2, 3, 4, 5, 10)))
    assert child.mastery.times_table(7).level == Level.NOT_ENOUGH_YET


def test_one_weak_table_is_found_and_the_rest_stay_clear_of_it(child):
    child.knows(*OTHERS, except_with=[7])
    child.lacks(7)
    levels = {table: child.mastery.times_table(table).level for table in TABLES}
    assert levels == dict.fromkeys(OTHERS, Level.SECURE) | {7: Level.NEEDS_HELP}
    assert child.mastery.needs() == Focus(times_tables=(7,))


def test_two_easy_facts_again_and_again_do_not_make_a_table_secure(child):
    child.makes(*[fact(7, 2), fact(7, 10)] * 30)
    assert child.mastery.fact(7, 2).level == Level.SECURE
    assert child.mastery.times_table(7).level == Level.NOT_ENOUGH_YET


def test_one_fact_wrong_again_and_again_does_not_condemn_its_table(child):
    child.knows(7, except_with=[8])
    child.makes(*[wrong_fact(7, 8)] * 12)
    assert child.mastery.fact(7, 8).level == Level.NEEDS_HELP
    assert child.mastery.times_table(7).level not in (Level.NEEDS_HELP, Level.DEVELOPING)


def test_a_few_right_plays_of_the_childs_own_choosing_are_not_enough(child):
    child.makes(*(call(7 * n, on=7 * n, factor=7) for n in range(2, 10)))
    assert child.mastery.times_table(7).level == Level.NOT_ENOUGH_YET


def test_most_of_a_table_known_is_developing(child):
    for _ in range(2):
        child.makes(*(wrong_fact(7, n) if n in (8, 12) else fact(7, n) for n in TABLES))
    assert child.mastery.times_table(7).level == Level.DEVELOPING


def test_a_fact_that_is_often_right_and_often_wrong_is_developing(child):
    for move in [wrong_fact(7, 8), fact(7, 8), fact(7, 8)] * 3:
        child.makes(move)
        child.waits(days=1)
    assert child.mastery.fact(7, 8).level == Level.DEVELOPING


def test_the_interval_narrows_with_evidence(child):
    widths = []
    for partners in ((2, 3), (4, 5, 6), (7, 8, 9, 10, 11, 12)):
        child.makes(*(fact(7, n) for n in partners))
        estimate = child.mastery.times_table(7)
        assert 0 < estimate.low < estimate.mean < estimate.high <= 1
        widths.append(estimate.high - estimate.low)
    assert widths == sorted(widths, reverse=True)


def test_a_level_rises_when_a_child_learns(child):
    for _ in range(4):
        child.lacks(7)
    for _ in range(5):
        child.waits(days=3)
        child.knows(7)
    assert child.mastery.times_table(7).level == Level.SECURE


def test_a_level_falls_even_after_a_long_good_record(child):
    for _ in range(30):
        child.knows(7)
    child.lacks(7)
    assert child.mastery.times_table(7).level != Level.SECURE


@pytest.mark.parametrize("right", [True, False])
def test_a_level_outlasts_a_holiday_but_not_a_year_of_silence(child, right):
    for _ in range(10):
        child.knows(7) if right else child.lacks(7)
    child.waits(days=45)
    assert child.mastery.times_table(7).level == (Level.SECURE if right else Level.NEEDS_HELP)
    child.waits(days=320)
    assert child.mastery.times_table(7).level == Level.NOT_ENOUGH_YET


def take_a_check(child, subject, seed, *, right):
    for card in choose_questions(child.record, child.now, HouseRules(subject), Focus(), Dice(seed)):
        question = read(card)
        wrong = next(n for n in question.allowed_answers[::-1] if n not in question.right_answers)
        child.makes([question.claim(question.right_answers[0] if right else wrong)])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("subject", Subject)
@pytest.mark.parametrize(("right", "level"), [(True, Level.SECURE), (False, Level.NEEDS_HELP)])
def test_one_check_all_right_or_all_wrong_gives_levels_at_once(child, seed, subject, right, level):
    take_a_check(child, subject, seed, right=right)
    for area in filter(child.mastery.has_met, topics.AREAS):
        parts = [topic for topic in child.record.tallies if topics.area_holding(topic) == area]
        assert child.mastery.of(area).level == level
        assert {child.mastery.of(part).level for part in parts} - {Level.NOT_ENOUGH_YET} == {level}


def test_an_area_is_not_secure_until_one_of_its_parts_is(child):
    child.makes(*(numerator(1, n, by) for n in topics.FAMILIES[:-1] for by in (2, 3, 4)))
    child.makes(numerator(1, 2, 5, given=200))
    assert child.mastery.of("fractions").low > 0.85
    assert child.mastery.of("fractions").level == Level.NOT_ENOUGH_YET
    child.makes(*(numerator(2, 3, by) for by in range(2, 6)))
    assert child.mastery.of("family:3").level == child.mastery.of("fractions").level == Level.SECURE


def test_nor_while_most_of_them_are_weak(child):
    gaps = [(2, 3), (2, 4), (3, 4), (5, 6), (5, 7), (6, 7)]
    for _ in range(3):
        child.makes(*(wrong_fact(*each) if each in gaps else fact(*each) for each in topics.FACTS))
        child.waits(days=1)
    assert child.mastery.of("tables").low > 0.85
    assert child.mastery.of("tables").level == Level.DEVELOPING


def test_an_areas_share_known_is_given_exactly_when_it_has_a_level(child):
    moves = [numerator(1, n, by) for n in topics.FAMILIES[:-1] for by in (2, 3, 4)]
    moves.append(numerator(1, 2, 5, given=200))
    moves += [numerator(2, 3, by) for by in range(2, 6)]
    moves += [wrong_fact(7, n) for n in TABLES]
    for move in moves:
        child.makes(move)
        for area in topics.AREAS:
            found = child.mastery.of(area)
            expected = None if found.level == Level.NOT_ENOUGH_YET else found.mean
            assert child.mastery.share_known(area) == expected


def test_wrong_calls_do_not_condemn_a_table_whose_facts_keep_being_right(child):
    for _ in range(10):
        child.makes(*(call(42, on=target, factor=5) for target in (48, 36, 54)))
        child.knows(5)
        child.waits(days=4)
    assert child.mastery.times_table(5).level == Level.SECURE


def test_right_fractions_count_in_full_for_a_child_with_weak_tables(child):
    for table in TABLES:
        child.lacks(table)
    child.makes(*(numerator(top, 4, by) for top in (1, 3) for by in range(2, 6)))
    assert child.mastery.of("family:4").level == Level.SECURE


def test_a_family_with_ten_right_of_nineteen_is_not_secure_even_if_a_table_is_to_blame(child):
    child.knows(*OTHERS, except_with=[7])
    child.lacks(7)
    tops = [1, 2, 4, 5, 7, 8, 10, 11, 13, 14]
    for top in tops:
        child.makes(*([numerator(top, 9, 7, given=0)] * (top > 1)), numerator(top, 9, 2))
    ninths = child.mastery.of("family:9")
    assert (ninths.right, ninths.wrong) == (10, 9)
    assert ninths.level != Level.SECURE
    assert ninths.mean < 0.85


def test_once_its_eleven_facts_are_seen_a_table_is_judged_by_their_count(child):
    child.knows(*OTHERS, except_with=[7])
    for _ in range(2):
        child.makes(*(wrong_fact(7, n) if n in (6, 8, 9, 12) else fact(7, n) for n in TABLES))
        child.waits(days=1)
    sevens = child.mastery.times_table(7)
    assert sevens.level == Level.NEEDS_HELP
    assert 0.5 < sevens.low < 7 / 11 < sevens.high < 0.8


@pytest.mark.parametrize(("mistakes", "secure"), [(1, True), (2, False)])
def test_after_a_long_good_record_a_second_new_mistake_is_noticed(child, mistakes, secure):
    for _ in range(5):
        child.knows(*TABLES)
        child.waits(days=4)
    child.makes(*(wrong_fact(7, n) for n in (8, 9)[:mistakes]))
    assert (child.mastery.times_table(7).level == Level.SECURE) == secure


def test_a_family_opens_into_its_values(child):
    for by in range(2, 9):
        child.makes(numerator(1, 4, by), numerator(3, 4, by, given=200), numerator(2, 5, by))
    mastery = child.mastery
    assert mastery.families_met() == [4, 5]
    assert mastery.of("value:3/4").level == Level.NEEDS_HELP
    assert mastery.of("value:1/4").level != Level.NEEDS_HELP
    assert mastery.of("family:8").level == Level.NOT_ENOUGH_YET


def test_only_the_right_recall_of_a_fact_is_timed_against_the_bands():
    called, completed = call(42, on=48, factor=6)
    others = [called, *wrong_fact(6, 7), *numerator(1, 2, 3)]
    assert fluency.is_recall(completed)
    assert fluency.is_recall(*fact(6, 7))
    assert not any(map(fluency.is_recall, others))


@pytest.mark.parametrize(
    ("median", "answers", "band"),
    [
        (3000, 5, Band.AUTOMATIC),
        (6000, 5, Band.IN_TIME),
        (6001, 5, Band.WORKING_IT_OUT),
        (1000, 4, None),
    ],
)
def test_the_band_comes_from_the_median_of_at_least_five_times(median, answers, band):
    assert fluency.band(median, answers) == band


def test_a_child_with_no_timers_has_no_band():
    assert fluency.band(1000, 9, no_timers=True) is None
