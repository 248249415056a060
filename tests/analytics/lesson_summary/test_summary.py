import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.utils import timezone

from analytics.learning.mastery import Level
from analytics.lesson_summary import counting
from analytics.lesson_summary.summary import LessonArea
from analytics.totals.catch_up import catch_up
from classroom.models import Student
from games.engine import dealing
from games.history import past_games
from games.lessons import controls
from games.live import presence
from games.models import Assignment
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.analytics.reports.pages import links, words

HTMX = {"HX-Request": "true"}


@pytest.fixture
def browser(teacher):
    return factories.client_for(teacher)


def at(lesson, page):
    return f"/classes/{lesson.school_class_id}/lessons/{lesson.pk}/{page}"


@pytest.fixture
def end_now(browser, played):
    return lambda: browser.post(at(played.lesson, "end"), follow=True)


def needs(page):
    (tables,) = page.context["summary"].subjects
    return {need.column.topic: [cell.student for cell in need.cells] for need in tables.needs}


def test_end_now_leads_to_what_the_lesson_showed_with_no_worker(played, end_now, browser):
    page = end_now()
    assert needs(page)["table:7"] == [played.ada]
    said = words(page)
    assert re.search(r"in this lesson [^.]*208[^.]*\.? ?[^.]*\.? 2 students", said)
    assert "Cy (1) Not in this lesson: Dee" in said

    report = browser.get(f"/classes/{played.lesson.school_class_id}/report").context["tables"]
    in_report = {each.topic: each.needing_help for each in report.columns if each.needing_help}
    assert needs(page) == in_report


def test_counts_are_the_lessons_own_and_levels_are_from_all_play(played, end_now):
    take_check(played.ben, facts(8, right=False))
    page = end_now()
    (tables,) = page.context["summary"].subjects
    eights = next(need.column for need in tables.needs if need.column.topic == "table:8")
    assert played.ben in eights.needing_help
    # Only the 8s among the other tables' facts: three each, and 7 × 8 from Ada and from Cy.
    assert (eights.tally.right, eights.tally.tried) == (6, 8)


def test_a_topic_is_secure_when_three_in_four_are(played, end_now):
    for child in played.ada, played.ben, played.cy:
        take_check(child, facts(2, right=True) * 2)
    (tables,) = end_now().context["summary"].subjects
    assert [(column.topic, number) for column, number in tables.secure] == [("table:2", 3)]


def test_it_says_that_it_is_still_counting_and_names_nobody(played, end_now, browser, monkeypatch):
    monkeypatch.setattr(counting, "PATIENCE_SECONDS", 0)
    said = words(end_now())
    assert "Still counting" in said
    assert "Ada" not in said
    assert browser.get(at(played.lesson, "summary"), headers=HTMX).status_code == 204
    catch_up()
    assert browser.get(at(played.lesson, "summary"), headers=HTMX)["HX-Refresh"] == "true"


def test_a_voided_game_leaves_it_at_once(played, end_now, browser):
    end_now()
    past_games.set_voided(played.ada.seats.latest("game").game, True)
    page = browser.get(at(played.lesson, "summary"))
    assert "table:7" not in needs(page)
    assert "Ada (0)" in words(page)


def test_new_groups_are_one_lesson_which_can_be_found_again(played, browser):
    first = played.lesson
    second = controls.start(first.assignment, replacing=first.pk)
    assert "still going on" in browser.get(at(first, "summary")).text
    controls.end(second)
    (address,) = links(browser.get(f"/classes/{first.school_class_id}/lessons"), "/summary")
    assert needs(browser.get(address))["table:7"] == [played.ada]


def test_a_lesson_with_no_answers_says_so(school_class, browser):
    lesson = controls.start(factories.make_assignment(school_class))
    assert "fills in as answers arrive" in browser.get(at(lesson, "class-picture")).text
    assert "nothing to show" in browser.post(at(lesson, "end"), follow=True).text


def test_those_weak_in_most_are_named_once_when_the_page_would_overflow():
    ada, ben = (Student(pk=pk, given_name=name) for pk, name in enumerate(("Ada", "Ben"), start=1))

    def column(*weak):
        cells = [SimpleNamespace(student=student) for student in weak]
        return SimpleNamespace(needing_help=weak, at={Level.NEEDS_HELP: cells}.get)

    columns = [column(ada, ben), column(ada), column(ada)]
    assert LessonArea("tables", columns, most_names=4).named_once == {}
    crowded = LessonArea("tables", columns, most_names=3)
    assert crowded.named_once == {ada: 3}
    assert [(len(one.cells), one.named_once) for one in crowded.needs] == [
        (2, 1),
        (1, 1),
        (1, 1),
    ]


def test_tomorrows_practice_is_set_once_and_can_be_undone(played, end_now, browser):
    end_now()
    practice = Assignment.objects.filter(focus_on_needs=True)
    for _double_click in range(2):
        page = browser.post(at(played.lesson, "practice"), {"area": "tables"}, follow=True)
    assert "Practice is set" in page.text
    work, today = practice.get(), timezone.localdate()
    assert (work.rules_name, work.waiting_questions) == ("factor_match", "plenty")
    assert work not in Assignment.objects.open_to(played.ada, today)
    assert work in Assignment.objects.open_to(played.ada, today + timedelta(days=1))

    for _double_click in range(2):
        page = browser.post(at(played.lesson, "practice"), {"undo": ""}, follow=True)
    assert "Set tomorrow’s practice" in page.text
    assert not practice.exists()
    assert needs(page)


def test_undoing_practice_that_has_been_played_keeps_the_answers(played, end_now, browser):
    end_now()
    browser.post(at(played.lesson, "practice"), {"area": "fractions"})
    work = Assignment.objects.get(focus_on_needs=True, rules_name="equivalence")
    dealing.deal(work, [played.ada, played.ben])
    assert "are kept" in browser.post(at(played.lesson, "practice"), {"undo": ""}, follow=True).text
    assert Assignment.objects.get(games__isnull=False, pk=work.pk).closed


def test_the_class_picture_forms_without_names_in_a_few_queries(
    played, browser, django_assert_max_num_queries
):
    def sevens():
        page = browser.get(at(played.lesson, "class-picture")).text
        assert "Ada" not in page
        return " ".join(re.search(r'>7s<.*?aria-label="(.*?)"', page, re.DOTALL)[1].split())

    assert sevens() == "Not enough yet: 3."
    catch_up()
    for number in range(12):
        late = factories.make_student(played.lesson.school_class, f"Late {number}")
        presence.mark_seen([late.pk])
        controls.follow(played.lesson, late)
    with django_assert_max_num_queries(10):
        assert sevens().startswith("Needs help: 1.")


def test_a_child_who_has_met_only_halves_is_not_called_secure_in_all_fractions(
    school_class, browser
):
    ada = factories.make_student(school_class, "Ada")
    lesson = controls.start(factories.make_assignment(school_class, "equivalence"))
    game = take_check(ada, [(f"missing_numerator:1:2:{2 * top}", top) for top in range(2, 13)])
    game.lesson = lesson
    game.save(update_fields=["lesson"])
    said = words(browser.post(at(lesson, "end"), follow=True))
    assert "Secure in all fractions" not in said
    assert "Secure in all the fractions that these students have tried: Ada" in said
