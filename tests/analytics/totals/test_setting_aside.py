"""One claim that cannot be counted is set aside and reported, and holds up nobody's report."""

import pytest
from django.db.models import QuerySet
from django.urls import reverse

from analytics.models import Mark, Outcome
from analytics.reports.figures import figures_for
from analytics.totals import marking
from analytics.totals.catch_up import catch_up, rebuild
from games.models import Claim
from tests import factories
from tests.analytics.answers import facts, take_check


def tried(*students):
    return [figures.tally("tables").tried for figures in figures_for(students)]


@pytest.mark.parametrize(
    "damage",
    [
        {"kind": "from_the_future"},
        {"detail": {"factor": 7}},
        {"detail": {"factor": 0, "product": "x", "given": 1}},
        {"mistake": "unheard_of"},
    ],
)
def test_the_rest_are_counted_and_the_teacher_is_told(teacher, student, damage, caplog):
    other = factories.make_student(student.school_class, "Ben")
    take_check(student, facts(7, right=True))
    take_check(other, facts(7, right=True))
    bad = student.claims.order_by("pk")[3]
    # The log refuses to be changed, so this goes round it, as a fault would.
    QuerySet(Claim).filter(pk=bad.pk).update(**damage)

    catch_up()

    assert tried(student, other) == [10, 11]
    assert Mark.objects.get(outcome=Outcome.SET_ASIDE).claim == bad
    assert f"[{bad.pk}] cannot be counted" in caplog.text
    client, class_id = factories.client_for(teacher), student.school_class_id
    report = client.get(reverse("analytics:class_report", args=[class_id]))
    assert "1 answer could not be counted" in report.text
    listed = client.get(reverse("analytics:claims", args=[class_id]), {"outcome": "set_aside"})
    assert [mark.claim for mark in listed.context["marks"]] == [bad]


def test_its_game_can_still_be_replayed(teacher, student):
    game = factories.play_out(factories.make_game(student, rules_name="quick_check")).game
    QuerySet(Claim).update(kind="from_the_future", mistake="unheard_of", question="Why")
    page = factories.client_for(teacher).get(reverse("games:replay", args=[game.pk]))
    assert "Why: " in page.text


def test_a_fault_in_the_model_costs_one_answer_until_it_is_mended(student, monkeypatch):
    take_check(student, facts(7, right=True))
    learn = marking.learn
    with monkeypatch.context() as broken:
        broken.setattr(
            marking,
            "learn",
            lambda learner, claims, *rest: (
                learn(learner, claims, *rest) if claims[0].answer != "8" else 1 / 0
            ),
        )
        catch_up()
    assert tried(student) == [10]

    rebuild()
    assert tried(student) == [11]
