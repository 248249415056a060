"""One whole sample class, made once and only read."""

from collections import defaultdict
from datetime import UTC, datetime
from itertools import pairwise

import pytest
import time_machine
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from analytics.learning.mastery import Level
from analytics.personal.summary import summaries
from analytics.reports.figures import figures_for
from analytics.sample import make_sample_class
from analytics.sample.cast import CAST
from analytics.starter.choosing import commonest
from games import catalogue
from games.engine import replay
from games.engine.log import claim_row
from games.engine.messages import Times
from games.engine.stored import from_json, to_json
from games.models import Claim, Game, Move
from games.right_answers import is_too_quick
from games.waiting.offers import REST, USUAL_AMOUNT
from games.waiting.sittings import asked_in
from tests import factories

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def sample(django_db_setup, django_db_blocker):
    # Where the weekends fall changes what is forgotten, and so which questions are chosen.
    a_monday = time_machine.travel(datetime(2031, 3, 10, 12, tzinfo=UTC))
    with a_monday, django_db_blocker.unblock(), transaction.atomic():
        yield make_sample_class(factories.make_teacher())
        transaction.set_rollback(True)


@pytest.fixture
def found(sample):
    """What the reports say of each character."""
    everyone = figures_for(sample.students.order_by("school_id"))
    return dict(zip(CAST, everyone, strict=True))


def test_every_game_replays_to_its_stored_end_and_its_stored_claims(sample):
    assert set(Game.objects.values_list("rules_name", flat=True)) == set(catalogue.entries())
    for game in Game.objects.all():
        rules = catalogue.entries()[game.rules_name].rules
        *moves, end = replay.steps(game)
        assert rules.standing(end.state).over
        assert to_json(end.state) == to_json(from_json(game.state, rules.state_type))
        for step in moves:
            if step.move.student_id:
                move = from_json(step.move.data, rules.move_type)
                made = rules.apply(step.state, step.move.seat, move).claims
                logged = sorted(step.move.claims.all(), key=lambda claim: claim.pk)
                again = [claim_row(claim, step.move, Times()) for claim in made]
                assert list(map(str, logged)) == list(map(str, again))


def test_waiting_answers_are_logged_at_the_pace_and_in_the_shape_of_live_ones(sample):
    asking = Game.objects.filter(pk__in=Move.objects.filter(waiting=True).values("game"))
    games = {game.rules_name: game for game in asking.order_by("pk")}
    assert set(games) == {
        name for name, entry in catalogue.entries().items() if entry.has_waiting_questions
    }
    for game in games.values():
        assert game.asks_while_waiting
        answered, sequence = defaultdict(list), 1
        for move in game.moves.order_by("pk").prefetch_related("claims"):
            sequence += not move.waiting
            assert move.sequence == sequence
            if move.waiting:
                asked, (claim,) = asked_in(move.data), move.claims.all()
                assert claim.detail == asked.question.claim(asked.given).detail
                assert not is_too_quick(claim)
                answered[move.seat].append(move)
        for moves in answered.values():
            assert [move.prompt for move in moves] == list(range(1, len(moves) + 1))
            gaps = [(b.created_at - a.created_at).total_seconds() for a, b in pairwise(moves)]
            assert all(gap > REST[USUAL_AMOUNT] for gap in gaps)


def test_history_is_weeks_long_in_order_and_all_in_the_past(sample):
    for student in sample.students.all():
        times = list(student.moves.order_by("pk").values_list("created_at", flat=True))
        assert times == sorted(times)
        assert times[-1] < timezone.now()
    assert (timezone.now() - Claim.objects.earliest("created_at").created_at).days > 35


def test_the_reports_find_most_of_the_gaps_that_remain(found):
    levels = [
        figures.mastery.times_table(table).level
        for character, figures in found.items()
        for table in character.weak_tables
        if character.closes < 30
    ]
    assert Level.SECURE not in levels
    assert levels.count(Level.NEEDS_HELP) > len(levels) / 2


def test_the_reports_name_misconceptions_and_only_true_ones(found):
    named = [
        (character.misconception, diagnosis.misconception)
        for character, figures in found.items()
        for diagnosis in figures.diagnoses
    ]
    assert len(named) >= 3
    assert all(true == said for true, said in named)


def test_there_is_improvement_to_see_and_a_starter_to_show(sample):
    assert any(summary.improved for summary in summaries(list(sample.students.all())))
    assert len(commonest(sample)[0]) == 3


def test_a_student_has_every_game_open_to_play(sample):
    open_work = sample.assignments.open_to(sample.students.first(), timezone.localdate())
    assert {assignment.rules_name for assignment in open_work} == set(catalogue.entries())


@pytest.mark.parametrize(
    "route", ["class_report", "sample_class", "lesson_starter", "parents_pages", "export_class"]
)
def test_it_is_labelled_as_simulated(sample, route):
    page = factories.client_for(sample.teachers.get()).get(
        reverse(f"analytics:{route}", args=[sample.pk])
    )
    assert "Simulated student" in page.text
