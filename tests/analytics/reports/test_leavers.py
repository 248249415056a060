"""A class keeps what a child had done by the time that they left, and sees nothing later."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from analytics.learning.mastery import Level
from analytics.models import LeavingRecord
from analytics.reports.figures import figures_for
from analytics.reports.filters import Filters
from analytics.reports.trend import trends_for
from analytics.totals.catch_up import catch_up, rebuild
from classroom import rolls
from classroom.classes import school_classes, students
from games.history.past_games import set_voided
from tests import factories
from tests.analytics.answers import adding_the_same, ago, facts, take_check
from tests.analytics.reports.pages import links, outcomes, words
from tests.analytics.stored import assert_a_rebuild_changes_nothing


@pytest.fixture
def next_class(db):
    return factories.make_class(name="Year 6")


@pytest.fixture
def early_games(ada, ben):
    """Ada is weak on the 7s for three weeks, and Ben plays once."""
    take_check(ben, facts(6, right=True))
    games = []
    for weeks in (5, 4, 3):
        with ago(weeks=weeks):
            games.append(take_check(ada, facts(7, right=False)))
    return games


def move(student, destination, **when):
    with ago(**when):
        students.move_students([student], destination)


def play_on(ada):
    """She masters the 7s, and takes up a misconception. Returns the last game."""
    for weeks in (2, 1, 0):
        with ago(weeks=weeks):
            for _ in range(2):
                take_check(ada, facts(7, right=True))
    return take_check(ada, adding_the_same())


def seen_by(school_class, student):
    catch_up()
    return figures_for(list(rolls.ever_in(school_class).filter(pk=student.pk)))[0]


def test_nothing_that_a_former_teacher_can_open_changes_as_the_child_plays_on(
    read, teacher, school_class, ada, early_games, next_class
):
    move(ada, next_class, days=20)
    school_classes.archive_class(school_class)
    client = factories.client_for(teacher)

    def everything():
        pages = [
            read("class_report", school_class),
            read("class_report", school_class, game="quick_check"),
            read("topic_report", school_class, "table:7"),
            read("claims", school_class),
            read("claims", school_class, student=ada.pk, topic="table:7"),
            read("student_report", ada),
            read("student_games", ada),
            read("progress", school_class),
            read("assignment_effect", early_games[0].assignment),
            read("lesson_starter", school_class),
            read(reverse("games:history", args=[school_class.pk]), student=ada.pk),
        ]
        files = [
            client.post(reverse(f"analytics:{route}", args=[row.pk]), {"contents": contents})
            for route, row in [("export_class", school_class), ("export_student", ada)]
            for contents in ("log", "figures")
        ]
        return [*map(words, pages), *(b"".join(file.streaming_content) for file in files)]

    before = everything()
    assert "Ada" in before[0]
    assert "0 of 33" in before[5]
    assert before[-2].count(b"Ada") == 33
    play_on(ada)
    assert everything() == before
    rebuild()
    assert everything() == before


def test_the_new_class_sees_the_whole_history(school_class, ada, early_games, next_class):
    move(ada, next_class, days=20)
    play_on(ada)
    then, now = seen_by(school_class, ada), seen_by(next_class, ada)
    assert (then.tally("table:7").tried, now.tally("table:7").tried) == (33, 99)
    assert then.mastery.of("table:7").level == Level.NEEDS_HELP != now.mastery.of("table:7").level
    assert now.diagnoses
    assert not then.diagnoses


def test_voiding_an_old_game_corrects_the_figures_at_leaving(
    school_class, ada, early_games, next_class
):
    move(ada, next_class, days=20)
    play_on(ada)
    catch_up()
    set_voided(early_games[0], True)
    assert seen_by(school_class, ada).tally("table:7").tried == 22


def test_a_leavers_level_counts_in_the_class_trend_only_while_they_were_there(
    school_class, ada, ben, next_class
):
    for weeks, child in [(5, ada), (5, ben), (1, ben)]:
        with ago(weeks=weeks):
            for table in (6, 7, 8):
                take_check(child, facts(table, right=child == ben))
    move(ada, next_class, weeks=3)

    def known(*children):
        everyone = [seen_by(school_class, child) for child in children]
        line = trends_for(everyone, Filters())["tables"].accuracy.lines[0]
        return [point.text for point in line.points]

    together, alone = known(ada, ben), known(ben)
    assert [a == b for a, b in zip(together, alone, strict=True)] == [False] * 3 + [True] * 2


def test_a_move_between_two_answers_of_one_day_is_exact(school_class, ada, next_class):
    take_check(ada, facts(7, right=True, partners=[3]))
    students.move_students([ada], next_class)
    take_check(ada, facts(7, right=True, partners=[4, 5]))
    assert seen_by(school_class, ada).totals.claims == 1


def test_what_is_kept_at_leaving_does_not_depend_on_when_it_was_counted(ada, next_class):
    take_check(ada, facts(7, right=True, partners=[3]))
    catch_up()
    students.move_students([ada], next_class)
    take_check(ada, facts(7, right=True, partners=[4]))
    catch_up()
    assert LeavingRecord.objects.count() == 1
    assert_a_rebuild_changes_nothing()


def test_a_child_who_left_before_playing_shows_no_play(school_class, ada, next_class):
    students.move_students([ada], next_class)
    take_check(ada, facts(7, right=True))
    assert seen_by(school_class, ada).progress.last_played is None


def test_a_later_claim_or_game_cannot_be_opened_by_its_number(
    read, teacher, school_class, ada, early_games, next_class
):
    move(ada, next_class, days=20)
    later = play_on(ada)
    assert "no longer in this class’s log" in words(
        read("claims", school_class, like=later.claims.first().pk)
    )
    assert not outcomes(read("claims", school_class, student=ada.pk, in_game=later.pk))
    client = factories.client_for(teacher)
    report = reverse("analytics:student_report", args=[ada.pk])
    assert client.get(report, {"class": next_class.pk}).status_code == 404
    export = reverse("analytics:export_student", args=[ada.pk])
    assert "Choose what to export" in words(client.post(export, {"contents": "everything"}))


def test_the_class_report_is_about_todays_children_and_leads_to_those_who_left(
    read, teacher, school_class, ada, ben, early_games, next_class
):
    next_class.teachers.add(teacher)
    move(ada, next_class, days=20)
    play_on(ada)
    report = read("class_report", school_class)
    assert [figures.student for figures in report.context["everyone"]] == [ben]

    (address,) = links(report, "Ada")
    as_she_left = read(address)
    assert "0 of 33" in words(as_she_left)
    assert "Left this class" in words(as_she_left)
    assert not links(as_she_left, "Practise")
    assert "66 of 99" in words(read("student_report", ada))


def test_a_child_in_two_classes_is_in_both_reports_until_one_is_archived(
    read, teacher, school_class, ada, next_class
):
    next_class.teachers.add(teacher)
    students.enrol(ada, next_class)
    take_check(ada, facts(7, right=False))
    for each in (school_class, next_class):
        report = read("class_report", each)
        assert "0 of 11" in words(report)
        assert all(f"/classes/{each.pk}/" in link for link in links(report, "Practise this"))

    school_classes.archive_class(next_class)
    take_check(ada, facts(7, right=False))
    assert [seen_by(each, ada).totals.claims for each in (school_class, next_class)] == [22, 11]


@pytest.mark.parametrize("archived", [False, True])
def test_a_reports_queries_do_not_grow_with_its_leavers(
    read, school_class, ben, next_class, archived
):
    take_check(ben, facts(6, right=True, partners=[3]))
    type(school_class).objects.filter(pk=school_class.pk).update(archived=archived)

    def queries_with_more_leavers(number):
        for _ in range(number):
            child = factories.make_student(school_class)
            take_check(child, facts(6, right=True, partners=[3]))
            students.move_students([child], next_class)
            take_check(child, facts(6, right=True, partners=[4]))
        catch_up()
        with CaptureQueriesContext(connection) as queries:
            read("class_report", school_class)
        return len(queries)

    assert queries_with_more_leavers(1) == queries_with_more_leavers(4)
