"""Running totals always come to what a count from the start of the log would."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from django.db import connection

from analytics.models import Mark, Record, Week
from analytics.reports.figures import figures_for
from analytics.reports.filters import Filters
from analytics.totals import steps
from analytics.totals.batch import Batch
from analytics.totals.catch_up import catch_up, rebuild
from classroom.classes import students
from classroom.models import School
from games.assignments import actions
from games.models import Claim, Move
from tests import factories
from tests.analytics.answers import ago, at, call_7_on_48, facts, set_voided, take_check
from tests.analytics.stored import assert_a_rebuild_changes_nothing, stored
from tests.rows import clear_away


def tried(student, topic="tables"):
    catch_up()
    return figures_for([student])[0].tally(topic).tried


@pytest.fixture
def other(school_class):
    return factories.make_student(school_class, "Ben")


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(steps, "MOVES_A_STEP", 4)
    monkeypatch.setattr(steps, "DELETIONS_A_STEP", 5)


def test_a_rebuild_gives_the_same_as_the_running_totals(student, other, small_steps):
    for weeks, rules_name in [(3, "factor_match"), (1, "equivalence")]:
        with ago(weeks=weeks):
            factories.play_out(factories.make_game(student, other, rules_name=rules_name))
        catch_up()
    take_check(student, facts(7, right=False), ms=2500)
    catch_up()
    assert Mark.objects.count() == Claim.objects.count()
    assert Week.objects.count() == 3
    assert_a_rebuild_changes_nothing()
    everything = Filters(since=date(2000, 1, 1))
    assert figures_for([student], everything)[0].totals == figures_for([student])[0].totals


def test_a_step_rewrites_few_records_and_the_next_carries_on(student, other, monkeypatch):
    monkeypatch.setattr(steps, "MOVERS_A_STEP", 1)
    for child in (student, other):
        take_check(child, facts(7, right=True))

    assert steps.read_new_moves()
    assert set(Mark.objects.values_list("student", flat=True)) == {student.pk}
    assert not steps.read_new_moves()
    assert Mark.objects.count() == Claim.objects.count() == 22


def test_running_twice_counts_once(student):
    take_check(student, facts(7, right=True))
    assert tried(student) == tried(student) == 11


def test_running_at_once_counts_once(transactional_db, student, other, small_steps):
    take_check(student, facts(7, right=True))
    take_check(other, facts(8, right=False))

    def worker(_):
        catch_up()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(worker, range(4)))
    assert (tried(student), tried(other)) == (11, 11)
    assert_a_rebuild_changes_nothing()


@pytest.mark.parametrize("late", [slice(0, 1), slice(1, None, 2)])
def test_moves_that_appear_after_later_ones_are_counted_in_their_place(student, late, monkeypatch):
    monkeypatch.setattr("analytics.totals.position.GAPS_A_QUERY", 2)
    take_check(student, facts(7, right=False))
    moves = list(Move.objects.order_by("pk"))[late]
    claims = list(Claim.objects.filter(move__in=moves))
    Move.objects.filter(pk__in=[move.pk for move in moves]).delete()
    assert tried(student) == 11 - len(moves)

    Move.objects.bulk_create(moves)
    Claim.objects.bulk_create(claims)
    assert tried(student) == 11
    assert_a_rebuild_changes_nothing()


def test_a_voided_game_leaves_no_trace_and_restoring_it_brings_all_back(student):
    take_check(student, facts(3, right=True))
    catch_up()
    without = figures_for([student])[0].progress.learner
    game = take_check(student, facts(7, right=False))
    catch_up()
    whole = stored()

    set_voided(game)
    assert figures_for([student])[0].recounting
    assert tried(student, "table:7") == 1
    assert figures_for([student])[0].progress.learner == without
    set_voided(game, False)
    catch_up()
    assert stored() == whole


@pytest.mark.parametrize("change", ["void", "erase"])
def test_a_step_that_read_the_log_before_a_change_is_thrown_away(
    student, other, change, monkeypatch
):
    game = call_7_on_48(student, other)
    save = Batch.save

    def change_then_save(batch):
        monkeypatch.setattr(Batch, "save", save)
        set_voided(game) if change == "void" else students.erase_student(student)
        return save(batch)

    monkeypatch.setattr(Batch, "save", change_then_save)
    catch_up()
    assert not Mark.objects.exists()


def test_a_deleted_game_stops_counting(student):
    old = take_check(student, facts(7, right=False))
    take_check(student, facts(3, right=True, partners=[2, 4]))
    assert tried(student) == 13
    actions.delete(old.assignment)
    assert tried(student) == 2
    assert_a_rebuild_changes_nothing()


def test_erasing_a_child_leaves_nothing_of_theirs(student, other):
    with ago(weeks=2):
        take_check(student, facts(7, right=False))
    call_7_on_48(student, other)
    catch_up()
    students.erase_student(student)
    clear_away()
    catch_up()
    assert not any(stored().values())


def test_records_from_another_version_are_recounted(student):
    take_check(student, facts(7, right=True))
    catch_up()
    Record.objects.update(version="0.0", packed=b"another shape")
    assert figures_for([student])[0].recounting
    assert tried(student) == 11


def test_a_rebuild_restores_a_record_that_was_lost(student):
    take_check(student, facts(7, right=True))
    catch_up()
    whole = stored()
    Record.objects.all().delete()
    rebuild()
    assert stored() == whole


def test_weeks_follow_the_schools_time_zone(student):
    with at(datetime(2026, 3, 1, 20, tzinfo=UTC)):
        take_check(student, facts(7, right=True, partners=[2]))
    catch_up()
    assert Record.objects.get().unpack().week.monday == date(2026, 2, 23)
    School(pk=1, time_zone="Pacific/Auckland").save()
    catch_up()
    assert Record.objects.get().unpack().week.monday == date(2026, 3, 2)
