import pytest

from analytics.reports.effect import effects_of
from classroom.classes import students
from tests import factories
from tests.analytics.answers import ago, facts, set_voided, take_check
from tests.analytics.reports.pages import words


@pytest.fixture
def sevens(school_class):
    return factories.make_assignment(school_class, "quick_check", focus_times_tables=[7])


def test_an_assignment_that_nobody_has_played_shows_no_figure(read, sevens):
    assert "Once students have played this" in words(read("assignment_effect", sevens))


def test_a_child_with_no_level_beforehand_is_given_no_change(read, ada, sevens):
    take_check(ada, facts(7, right=True) * 2, assignment=sevens)
    text = words(read("assignment_effect", sevens))
    assert "Nobody has enough answers" in text
    assert "22 of 22" in text
    assert "points" not in text


def test_one_more_right_answer_is_no_clear_change(read, ada, sevens):
    take_check(ada, facts(7, right=False))
    take_check(ada, facts(7, right=True, partners=[8]), assignment=sevens)
    assert "No clear change yet" in words(read("assignment_effect", sevens))


def test_a_large_rise_is_shown_with_its_uncertainty_and_its_caution(read, ada, ben, sevens):
    for child in (ada, ben):
        with ago(days=1):
            take_check(child, facts(7, right=False))
        take_check(child, facts(7, right=True) * 3, assignment=sevens)
    text = words(read("assignment_effect", sevens))
    assert "Higher than before" in text
    assert "regression to the mean" in text
    both = effects_of(sevens)[0].summary
    assert f"{both.change:+} points, give or take {both.give_or_take}" in text

    students.move_students([ben], factories.make_class())
    assert effects_of(sevens)[0].summary == both
    students.erase_student(ben)
    one = effects_of(sevens)[0].summary
    assert (both.students, one.students) == (2, 1)
    assert one.give_or_take > both.give_or_take


def test_each_child_is_compared_on_their_own_needs(read, school_class, ada, ben):
    needs = factories.make_assignment(school_class, "quick_check", focus_on_needs=True)
    for child, table in [(ada, 7), (ben, 9)]:
        take_check(child, facts(3, right=True) + facts(table, right=False))
        take_check(child, facts(table, right=True), assignment=needs)
    (effect,) = read("assignment_effect", needs).context["effects"]
    compared = [(change.cell.student, change.cell.topic) for change in effect.changes]
    assert compared == [(ada, "table:7"), (ben, "table:9")]


def test_a_voided_game_is_not_taking_part(read, ada, sevens):
    game = take_check(ada, facts(7, right=True), assignment=sevens)
    read("assignment_effect", sevens)
    set_voided(game)
    assert not read("assignment_effect", sevens).context["effects"]
