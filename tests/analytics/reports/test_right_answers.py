"""A right answer is one thing on every page, and an answer too quick to be read is nothing."""

from datetime import timedelta

import pytest
from django.utils import timezone

from analytics.exports import log
from analytics.models import Record
from analytics.reports.filters import Filters
from games.assignments.progress import Status, progress_of
from games.engine.messages import WaitingMessage
from games.models import Assignment
from games.right_answers import TOO_QUICK, is_too_quick
from games.rules.claims import QUICKEST_ANSWER_MS
from games.waiting import exchange
from tests import factories
from tests.analytics.answers import ago, facts, take_check
from tests.analytics.reports.pages import outcomes, words

TOO_FAST = QUICKEST_ANSWER_MS - 1


def progress(child):
    [[found]] = progress_of(list(Assignment.objects.all()), [child]).values()
    return found


def exported(child):
    sheet = log.claims([child], Filters(), lambda *_: None)
    return [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows]


def test_every_page_gives_one_number_for_a_second_try_and_a_waiting_answer(read, ada, ben):
    game = factories.make_game(ada, ben)
    factories.rig(game, hands=(("42", "25", "35"), ("121", "49")), played=("48",))
    factories.make_move(game, ada, {"action": "play", "card": 25, "factor": 5, "partner": 5})
    factories.make_move(game, ada, {"action": "play", "card": 42, "factor": 6, "partner": 7})
    with ago(seconds=-60):
        asked = exchange.respond(game.pk, ada.pk, WaitingMessage())
        answer = asked.offer.question.right_answers[0]
        exchange.respond(game.pk, ada.pk, WaitingMessage(asked.ticket, answer))
    Assignment.objects.update(goal=10)

    teachers_page, child = read("student_report", ada), factories.client_for(ada)
    assert "3 of 10 right answers" in words(child.get("/play"))
    assert "3 right answers so far" in words(child.get("/my-progress"))
    assert read("parents_page", ada).context["summaries"][0].right_answers == 3
    assert [row["Right answer"] for row in exported(ada)] == ["No", "Yes", "Yes", "Yes"]
    assert "Right answers Right first time" in words(teachers_page)
    assert f"{game.assignment.title} 3 1 of 2" in words(teachers_page)


@pytest.mark.parametrize("right", [True, False])
def test_an_answer_too_quick_to_be_read_is_listed_and_counts_for_nothing(read, ada, right):
    take_check(ada, facts(7, right=right), ms=TOO_FAST)
    listed = read("claims", ada.school_class)
    assert outcomes(listed) == ["too_quick"] * 11
    assert "Too quick to count (11)" in words(listed)
    counted = Record.objects.get().unpack()
    assert (counted.learner.tallies, counted.totals.tallies, counted.totals.mistakes) == ({},) * 3
    assert progress(ada).right_answers == 0
    assert {(row["Counted as"], row["Right answer"]) for row in exported(ada)} == {
        ("too_quick", "No")
    }


@pytest.mark.parametrize("ms", [None, QUICKEST_ANSWER_MS])
def test_an_answer_that_is_slow_enough_or_untimed_counts(read, ada, ms):
    take_check(ada, facts(7, right=True), ms=ms)
    assert outcomes(read("claims", ada.school_class)) == ["right"] * 11
    assert progress(ada).right_answers == 11


def test_only_a_set_question_can_be_too_quick_as_a_play_may_be_planned(ada, ben):
    game = factories.make_game(ada, ben)
    factories.rig(game, hands=(("42", "25"), ("121", "49")), played=("48",))
    with ago(seconds=-5):
        play = {"action": "play", "card": 42, "factor": 6, "partner": 7}
        factories.make_move(game, ada, play, find=100, answer=100, recall=100)
    take_check(ada, facts(7, right=True, partners=[8]), ms=TOO_FAST)
    quick = [claim for claim in ada.claims.all() if is_too_quick(claim)]
    assert quick == list(ada.claims.filter(TOO_QUICK))
    assert ([claim.kind for claim in quick], ada.claims.count()) == (["missing_factor"], 3)


def test_a_goal_reached_before_the_upgrade_stands_until_it_is_raised(ada):
    with ago(days=1):
        check = take_check(ada, facts(7, right=True), ms=TOO_FAST)
    Assignment.objects.update(goal=11, due_on=timezone.localdate())
    assert progress(ada).status == Status.STARTED
    Assignment.objects.update(quick_answers_counted_until=timezone.now() - timedelta(hours=1))
    kept = progress(ada)
    assert (kept.status, kept.done_late, kept.done_by_quick_answers) == (Status.DONE, False, True)

    Assignment.objects.update(goal=12)
    take_check(ada, facts(8, right=True), assignment=check.assignment, ms=TOO_FAST)
    assert progress(ada).status == Status.STARTED
