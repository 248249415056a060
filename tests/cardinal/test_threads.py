"""Work on one thread does not hold up another's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import sync_to_async
from django.db import connection, transaction
from django.urls import reverse

from cardinal.server.pages import threads_for
from classroom.models import Teacher
from games.live.threads import on_games_thread
from tests import factories


def test_a_childs_move_never_queues_behind_a_report_or_a_password():
    of_a_game = (reverse(f"games:{name}", args=[1]) for name in ("play", "board", "move", "again"))
    quick = {*of_a_game, reverse("games:home"), reverse("classroom:join_secret", args=[1])}
    slow = {
        reverse("analytics:class_report", args=[1]),
        reverse("games:replay", args=[1]),
        reverse("classroom:teacher_sign_in"),
    }

    assert set(map(threads_for, quick)).isdisjoint(map(threads_for, slow))


def test_games_go_on_while_the_thread_that_channels_shares_is_busy():
    moved = threading.Event()

    async def both():
        return await asyncio.gather(sync_to_async(moved.wait)(10), on_games_thread(moved.set))

    assert asyncio.run(both())[0]


@pytest.mark.parametrize("ending", ["commit", "roll back", "disconnect"])
def test_a_writer_waits_for_the_one_before_however_that_ends(transactional_db, ending):
    begun = threading.Event()

    def second():
        begun.set()
        with transaction.atomic():
            factories.make_teacher(name="Second")
        connection.close()

    with ThreadPoolExecutor(1) as other:
        with transaction.atomic():
            factories.make_teacher(name="First")
            waiting = other.submit(second)
            begun.wait()
            if ending == "roll back":
                transaction.set_rollback(True)
            elif ending == "disconnect":
                connection.close()
        waiting.result()

    kept = {"First", "Second"} if ending == "commit" else {"Second"}
    assert set(Teacher.objects.values_list("name", flat=True)) == kept
