"""Whatever two teachers do while children play, nothing fails and the log stays true.

A seed fixes each person's dice, and not how their threads interleave. For a longer search, set
BUSY_DAY_SEEDS to the number of seeds.
"""

import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random
from threading import Event

import pytest
from django.db import connection

from analytics.models import Mark
from analytics.totals.catch_up import catch_up
from analytics.totals.steps import recount_some
from classroom import batches
from classroom.models import Student
from games.engine import replay
from games.engine.snapshot import Snapshot
from games.history import deleting, retention
from games.live import presence, ticker
from games.models import Claim, Game, Seat
from games.waiting import exchange
from tests import factories
from tests.analytics.stored import assert_a_rebuild_changes_nothing
from tests.races.busy_day import Children, Teacher, add_class
from tests.rows import clear_away

LEAST_MOVES = 15
PAUSE_SECONDS = 0.2
# Only so that a day which can never end fails.
LONGEST_SECONDS = 300


@pytest.fixture(autouse=True)
def _nobody_rests(settings, monkeypatch):
    settings.BOT_DELAY_SECONDS = 0
    monkeypatch.setattr(exchange, "REST_AFTER_A_TURN", 0)


def keep_time():
    """The ticker, and the heartbeat of a socket at every seat."""
    for game_id in ticker.due_games():
        ticker.tick(game_id)
    seats = Seat.objects.filter(game__ended_at=None, student__isnull=False)
    presence.mark_seen([], list(seats.values_list("pk", flat=True)))


def tidy():
    batches.take(deleting.clear_away(), PAUSE_SECONDS)
    retention.close_abandoned()


def play_the_day(teachers, devices):
    over = Event()

    def repeat(work, until, pause=0):
        try:
            while not (over.is_set() or until()):
                work()
                time.sleep(pause)
        except BaseException:
            over.set()
            raise
        finally:
            connection.close()

    def teach(teacher):
        turns = iter(teacher.ACTIONS)
        repeat(teacher.act, lambda: next(turns, None) is None)

    def played_enough():
        moves = sum(device.done["moves"] for device in devices)
        return moves >= LEAST_MOVES and any(device.done["waiting answers"] for device in devices)

    def home_time():
        return all(thread.done() for thread in teaching) and played_enough()

    with ThreadPoolExecutor(len(teachers) + len(devices) + 3) as pool:
        teaching = [pool.submit(teach, teacher) for teacher in teachers]
        playing = [pool.submit(repeat, device.act, home_time) for device in devices]
        behind = [
            pool.submit(repeat, work, over.is_set, PAUSE_SECONDS)
            for work in (keep_time, catch_up, tidy)
        ]
        wait(playing, LONGEST_SECONDS)
        over.set()
    for thread in (*teaching, *playing, *behind):
        thread.result()
    assert played_enough()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("seed", range(int(os.environ.get("BUSY_DAY_SEEDS", "1"))))
def test_two_teachers_at_random_against_children_at_play(seed, caplog):
    staff = [factories.make_teacher() for _ in range(2)]
    for _ in range(2):
        add_class(staff)
    teachers = [Teacher(Random(f"{seed} teacher {n}"), one, staff) for n, one in enumerate(staff)]
    devices = [Children(Random(f"{seed} device {n}")) for n in range(3)]

    play_the_day(teachers, devices)
    assert [failure for one in (*teachers, *devices) for failure in one.failures] == []
    assert [record.message for record in caplog.records if record.levelno >= logging.ERROR] == []

    clear_away()
    for rows in (Student.with_deleted, Game.with_deleted):
        assert not rows.filter(deleted=True)
    for game in Game.objects.filter(setup__isnull=False):
        assert replay.steps(game)[-1].state == Snapshot.load(game.pk).state
    catch_up()
    while recount_some():
        pass
    assert Mark.objects.count() == Claim.objects.filter(game__voided=False).count()
    assert_a_rebuild_changes_nothing()
