"""Moves that share a commit."""

import asyncio
from contextlib import contextmanager

import pytest
from django.db import IntegrityError, OperationalError, connection
from django.utils import timezone

from classroom import sql
from games.engine import writer
from games.engine.messages import Message
from games.engine.refusals import MoveRefused
from games.live import commits, push
from games.live.threads import on_games_thread
from games.models import Game, Move
from tests import factories

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's commits are shared"),
]
DRAW = Message(1, {"action": "draw"})


@pytest.fixture
def games(ada, ben):
    games = [factories.make_game(ada, ben) for _ in range(3)]
    for game in games:
        factories.rig(game, hands=(("25", "35"), ("121", "49")), played=("48",))
    return games


@pytest.fixture
def shown(monkeypatch, games):
    """For each board that is pushed: its game, and whether a transaction was still open."""
    pushes = []
    monkeypatch.setattr(
        push, "boards", lambda snapshot: pushes.append((snapshot.game, connection.in_atomic_block))
    )
    return pushes


def drawing(game, student):
    return lambda: writer.submit(game.pk, student.pk, DRAW)


def moved_in():
    return sorted(Move.objects.values_list("game", flat=True))


def test_moves_that_arrive_together_are_shown_after_one_commit(games, ada, shown):
    statements = []

    async def three_at_once():
        await on_games_thread(lambda: connection.ensure_connection())
        await on_games_thread(lambda: connection.connection.set_trace_callback(statements.append))
        # While the thread is busy, as it is with the commit before.
        arrived = asyncio.Event()
        loop = asyncio.get_running_loop()
        busy = on_games_thread(
            lambda: asyncio.run_coroutine_threadsafe(arrived.wait(), loop).result()
        )
        moves = [commits.committed(writer.submit, game.pk, ada.pk, DRAW) for game in games]
        all_done = asyncio.gather(busy, *moves)
        await asyncio.sleep(0)
        arrived.set()
        _, *snapshots = await all_done
        await on_games_thread(lambda: connection.close())
        return [snapshot.game for snapshot in snapshots]

    assert asyncio.run(three_at_once()) == games
    assert statements.count("COMMIT") == 1
    assert shown == [(game, False) for game in games]


def after_writing(error):
    def work(game, student):
        writer.submit(game.pk, student.pk, DRAW)
        raise error

    return work


def refused(game, student):
    writer.submit(game.pk, student.pk, Message(1, {"action": "play", "card": 144, "factor": 2}))


def refused_only_by_the_commit(game, student):
    writer.submit(game.pk, student.pk, DRAW)
    sql.insert(Move, game_id=0, sequence=1, seat=0, prompt=1, data={}, created_at=timezone.now())


@pytest.mark.parametrize(
    ("work", "error"),
    [
        (refused, MoveRefused),
        (after_writing(ValueError()), ValueError),
        (refused_only_by_the_commit, IntegrityError),
    ],
)
def test_a_bad_move_fails_alone(games, ada, shown, work, error):
    first, bad, last = games
    changes = [drawing(first, ada), lambda: work(bad, ada), drawing(last, ada)]

    results = commits.commit(changes)

    assert isinstance(results[1], error)
    assert [results[n].game for n in (0, 2)] == [first, last]
    assert moved_in() == [first.pk, last.pk]
    assert shown == [(first, False), (last, False)]


def test_a_double_tap_within_one_commit_lands_once(games, ada):
    changes = [drawing(games[0], ada), drawing(games[0], ada)]
    results = commits.commit(changes)
    assert results[1].code == "stale"
    assert moved_in() == [games[0].pk]


@contextmanager
def failing_commits():
    def fail():
        raise OperationalError("disk I/O error")

    connection.commit = fail
    try:
        yield
    finally:
        del connection.commit


def test_a_failed_commit_leaves_nothing_and_the_moves_can_be_made_again(games, ada, shown):
    before = list(Game.objects.order_by("pk").values())
    changes = [drawing(game, ada) for game in games]

    with failing_commits():
        results = commits.commit(changes)

    assert [type(result) for result in results] == [OperationalError] * 3
    assert (shown, moved_in(), list(Game.objects.order_by("pk").values())) == ([], [], before)
    commits.commit([drawing(game, ada) for game in games])
    assert moved_in() == [game.pk for game in games]


def test_a_database_that_stays_locked_is_waited_for_once(games, ada, monkeypatch):
    waits = []

    def locked(*arguments, **options):
        waits.append(arguments)
        raise OperationalError("database is locked")

    monkeypatch.setattr(connection, "set_autocommit", locked)
    results = commits.commit([drawing(game, ada) for game in games])
    assert ([type(result) for result in results], len(waits)) == ([OperationalError] * 3, 1)


@pytest.mark.parametrize(
    "code", ["stale", "malformed", "card_not_held", "out_of_turn", "not_seated"]
)
def test_a_refusal_comes_before_any_write(games, ada, ben, code):
    student_id, message = {
        "stale": (ada.pk, Message(9, DRAW.move)),
        "malformed": (ada.pk, Message(1, {"action": "fly"})),
        "card_not_held": (ada.pk, Message(1, {"action": "play", "card": 144, "factor": 2})),
        "out_of_turn": (ben.pk, DRAW),
        "not_seated": (0, DRAW),
    }[code]
    before = connection.connection.total_changes
    (refusal,) = commits.commit([lambda: writer.submit(games[0].pk, student_id, message)])
    assert (refusal.code, connection.connection.total_changes) == (code, before)
