import gc
import weakref
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from analytics.reports.figures import figures_for
from analytics.reports.views.frame import render_report
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from classroom.models import School
from games.engine import writer
from tests import factories
from tests.analytics.answers import (
    adding_the_same,
    ago,
    at,
    call_7_on_48,
    facts,
    set_voided,
    take_check,
)
from tests.analytics.reports.pages import links, outcomes, query_of, words


def test_a_class_with_no_students_or_no_play_is_told_what_to_do(read, school_class):
    assert links(read("class_report", school_class), "Add students")
    factories.make_student(school_class)
    page = read("class_report", school_class)
    assert query_of(links(page, "Set a quick check")[0])["game"] == ["quick_check"]
    assert "%" not in words(page)


def test_one_wrong_call_is_found_under_its_student_and_table(read, school_class, ada, ben):
    game = call_7_on_48(ada, ben)
    writer.stop(game.pk)
    page = read("class_report", school_class)
    assert links(page, "Ada, 6 times table: Not enough yet, no tries")
    assert links(page, "Ben, 7 times table: Not enough yet, no tries")

    (cell,) = links(page, "Ada, 7 times table: Not enough yet, 0 of 1")
    claims = read(cell)
    assert outcomes(claims) == ["wrong"]
    assert "Played 42 on 48 and called 7" in words(claims)
    assert "Plays that were open" in words(claims)
    assert "Known" not in words(claims)
    replay = reverse("games:replay", args=[game.pk])
    assert links(claims, "Replay") == [f"{replay}?move={ada.claims.get().move_id}"]


def test_a_retry_is_listed_but_not_counted(read, school_class, ada, ben):
    game = call_7_on_48(ada, ben)
    factories.make_move(game, ada, {"action": "play", "card": 35, "factor": 7})
    (cell,) = links(
        read("class_report", school_class), "Ada, 7 times table: Not enough yet, 0 of 1"
    )
    assert outcomes(read(cell)) == ["retry", "wrong"]


def test_a_voided_game_is_withdrawn_at_once(read, teacher, school_class, ada, ben):
    game = call_7_on_48(ada, ben)
    read("class_report", school_class)
    set_voided(game)
    address = reverse("analytics:class_report", args=[school_class.pk])
    meanwhile = words(factories.client_for(teacher).get(address))
    assert "being counted again" in meanwhile
    assert "0 of 1" not in meanwhile
    assert "No play yet" in words(read(address))
    assert "Voided" in words(read("student_report", ada))


def test_a_moved_child_takes_their_figures_but_not_the_replays(
    read, teacher, school_class, ada, ben
):
    writer.stop(call_7_on_48(ada, ben).pk)
    (old_cell,) = links(read("class_report", school_class), "Ada, 7 times table")
    new_class = factories.make_class(teacher)
    students.move_students([ada], new_class)

    assert not links(read("class_report", school_class), "Ada, 7 times table")
    assert "Left this class" in words(read(old_cell))
    (cell,) = links(read("class_report", new_class), "Ada, 7 times table: Not enough yet, 0 of 1")
    assert outcomes(read(cell)) == ["wrong"]
    assert not links(read(cell), "Replay")


def test_a_link_to_an_erased_child_says_so(read, school_class, ada, ben):
    call_7_on_48(ada, ben)
    (cell,) = links(read("class_report", school_class), "Ada, 7 times table")
    students.erase_student(ada)
    assert "no longer in this class" in words(read(cell))
    assert "No play yet" in words(read("class_report", school_class))


def test_a_name_stays_text(read, school_class):
    zoe = factories.make_student(school_class, '<b>"Zoë"</b>')
    take_check(zoe, facts(7, right=False) + adding_the_same())
    for page in (
        read("class_report", school_class),
        read("student_report", zoe),
        read("topic_report", school_class, "table:7"),
        read("claims", school_class),
        read("claims", school_class, student=zoe.pk),
    ):
        assert "&lt;b&gt;&quot;Zoë" in page.text
        assert '<b>"' not in page.text


class TestFilters:
    @pytest.fixture
    def check(self, ada, ben):
        School(pk=1, time_zone="America/New_York").save()
        # Late on 2 March at the school.
        with at(datetime(2026, 3, 3, 2, tzinfo=UTC)):
            call_7_on_48(ada, ben)
        return take_check(ada, facts(7, right=False))

    @pytest.mark.parametrize(
        ("query", "count"),
        [
            ({}, 12),
            ({"since": "2026-03-02", "until": "2026-03-02"}, 1),
            ({"since": "2026-03-03"}, 11),
            ({"game": "factor_match"}, 1),
            ({"game": "quick_check"}, 11),
            ({"game": "factor_match", "since": "2026-03-02"}, 1),
            ({"game": "quick_check", "until": "2999-01-01"}, 11),
        ],
    )
    def test_narrow_counts_and_their_claims_but_not_levels(self, read, ada, check, query, count):
        page = read("class_report", ada.school_class, **query)
        (cell,) = links(page, f"Ada, 7 times table: Needs help, 0 of {count}")
        assert len(outcomes(read(cell))) == count

    def test_by_a_game_that_the_child_left(self, read, school_class, ada, ben):
        writer.leave(call_7_on_48(ada, ben).pk, ada.pk)
        page = read("class_report", school_class, game="factor_match")
        assert links(page, "Ada, 7 times table: Not enough yet, 0 of 1")

    def test_offer_a_title_as_it_was_typed(self, read, school_class):
        work = factories.make_assignment(school_class, title='<b>"Tables" & more')
        option = f'<option value="{work.pk}">&lt;b&gt;&quot;Tables&quot; &amp; more</option>'
        assert option in read("assignment_choices", school_class).text

    def test_list_any_number_of_assignments_in_the_same_queries(self, read, school_class):
        def queries():
            with CaptureQueriesContext(connection) as made:
                read("assignment_choices", school_class)
            return len(made)

        factories.make_assignment(school_class)
        # The first request of all also makes the school's row.
        read("assignment_choices", school_class)
        with_one = queries()
        for _ in range(3):
            factories.make_assignment(school_class)
        assert queries() == with_one

    def test_by_assignment(self, read, school_class, check):
        page = read("class_report", school_class, assignment=check.assignment_id)
        assert f'<option value="{check.assignment_id}" selected>' in page.text
        assert links(page, "Ada, 7 times table: Needs help, 0 of 11")

    @pytest.mark.parametrize(
        ("query", "error"),
        [
            ({"since": "2026-05-01", "until": "2026-04-01"}, "Swap the two dates"),
            ({"since": "soon"}, "Enter a valid date"),
            ({"until": "9999-12-31"}, "between the years"),
            ({"assignment": "9" * 30}, "no such assignment"),
            ({"game": "snap"}, "no such game"),
        ],
    )
    def test_that_make_no_sense_are_named_and_ignored(
        self, read, school_class, check, query, error
    ):
        page = read("class_report", school_class, **query)
        assert error in words(page)
        assert links(page, "Ada, 7 times table: Needs help, 0 of 12")
        if "since" in query:
            assert f'value="{query["since"]}"' in page.text

    def test_that_match_nothing_give_no_figure(self, read, school_class, check):
        page = read("class_report", school_class, since="2001-01-01", until="2001-01-02")
        assert links(page, "Ada, 7 times table: Needs help, no tries")
        assert "%" not in words(page)


def test_assignment_progress_counts_those_who_have_finished(read, school_class, ada, ben):
    take_check(ada, facts(7, right=True))
    assert "1 of 2 Not started: 1" in words(read("progress", school_class))


def test_the_queries_do_not_grow_with_students_or_history(teacher, school_class, ada):
    def queries(route, *ids):
        catch_up()
        client = factories.client_for(teacher)
        with CaptureQueriesContext(connection) as made:
            assert client.get(reverse(f"analytics:{route}", args=ids)).status_code == 200
        return len(made)

    def every_page():
        return {
            "class": queries("class_report", school_class.pk),
            "student": queries("student_report", ada.pk),
            "topic": queries("topic_report", school_class.pk, "table:7"),
            "claims": queries("claims", school_class.pk),
            "progress": queries("progress", school_class.pk),
        }

    answers = facts(7, right=False) + adding_the_same()
    with ago(weeks=3):
        take_check(ada, answers)
    few = every_page()
    for weeks, name in enumerate(["Ben", "Cy"]):
        with ago(weeks=1 - weeks):
            take_check(factories.make_student(school_class, name), answers)
            take_check(ada, answers)
    assert every_page() == few
    assert few["class"] <= 12


def test_a_pages_figures_are_freed_without_the_garbage_collector(rf, ada):
    values = {"everyone": figures_for([ada])}
    figures = weakref.ref(values["everyone"][0])
    gc.disable()
    try:
        render_report(rf.get("/"), "analytics/reports/parts/key.html", values)
        values.clear()
        assert figures() is None
    finally:
        gc.enable()
