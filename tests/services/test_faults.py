"""Something dies in the middle of a lesson, and no child loses a move or their seat."""

import asyncio
from contextlib import contextmanager

import pytest

from games.engine.replay import steps
from games.engine.snapshot import Snapshot
from games.models import Game
from tests import factories
from tests.harness.players import Ledger, carrying_on, playing
from tests.harness.school import enrol
from tests.server import wait_until
from tests.services.school import assert_reports_match_the_log


@contextmanager
def in_mid_move(school):
    """Both groups have a move that is half written."""
    with school.holding_up("games_move"):
        wait_until(lambda: school.waiting_for_locks() >= 2)
        yield


def kill_a_server(school):
    with in_mid_move(school):
        school.servers[0].kill()


def stop_a_server(school):
    assert school.servers[1].stop() == 0


def crash_redis(school):
    with in_mid_move(school):
        school.redis.crash()
    # So that the news of those moves is lost.
    wait_until(lambda: not school.waiting_for_locks())


def crash_postgresql(school):
    with in_mid_move(school):
        school.postgres.crash()


def play_through(school, students, fault):
    async def lesson():
        ports = [server.port for server in school.servers]
        async with playing(students, ports, ledger) as players:
            await carrying_on(players)
            await asyncio.to_thread(fault, school)
            await asyncio.to_thread(school.mend)
            await carrying_on(players)

    ledger = Ledger()
    asyncio.run(lesson())
    return ledger


@pytest.mark.parametrize("fault", [kill_a_server, stop_a_server, crash_redis, crash_postgresql])
def test_a_lesson_carries_on_with_every_move_there_once(school, fault):
    students = enrol(8)
    ledger = play_through(school, students, fault)
    school.end_games()

    assert ledger.audit() == (0, 0)
    for game in Game.objects.filter(seats__student__in=students).distinct():
        assert steps(game)[-1].state == Snapshot.load(game.pk).state
    assert_reports_match_the_log(students)


def test_the_ledger_notices_a_lost_move_and_one_that_nobody_sent(school, game, children):
    draw = {"action": "draw"}
    factories.make_move(game, children[0], draw)
    logged, missing = [(game.pk, child.pk, 1) for child in children]

    assert Ledger(sent={logged: draw}, acknowledged={logged}).audit() == (0, 0)
    assert Ledger(sent={missing: draw}, acknowledged={missing}).audit() == (1, 1)
    assert Ledger(sent={logged: draw}, forgotten={logged}).audit() == (1, 0)
    answer = {"answers_sent": {missing}, "answers_acknowledged": {missing: 12}}
    assert Ledger(sent={logged: draw}, **answer).audit() == (1, 0)
