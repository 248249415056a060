"""A busy server chooses waiting questions in a second process, and does without it if it must."""

import json
import time
from contextlib import ExitStack
from itertools import filterfalse

import psutil
import pytest
from django.db import connection

from games.live.consumer import BUSY_SOCKETS
from games.models import Claim
from games.questions.cards import read
from tests import factories
from tests.server import wait_until
from tests.sockets import attribute, open_socket, receive, send_move

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's server has it")


@pytest.fixture
def his(server, game, ben):
    with open_socket(server, game, ben) as socket:
        receive(socket)
        yield socket


@pytest.fixture
def fill_the_server(server, game, ada):
    headers = {"Cookie": f"sessionid={factories.session_cookie(ada)}"}

    def fill():
        for _ in range(BUSY_SOCKETS):
            receive(tabs.enter_context(open_socket(server, game, None, additional_headers=headers)))

    with ExitStack() as tabs:
        yield fill


def offer(socket):
    while True:
        socket.send(json.dumps({"waiting": {}}))
        if attribute(reply := receive(socket), "state") == "offered":
            return reply
        time.sleep(int(attribute(reply, "rest")) / 1000)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def choosers(server):
    running = filterfalse(has_ended, psutil.Process(server.process.pid).children())
    return [child for child in running if "--multiprocessing-fork" in child.cmdline()]


def test_it_asks_what_the_server_would_and_ends_with_it(server, his, fill_the_server):
    card = attribute(offer(his), "card")
    assert choosers(server) == []

    fill_the_server()
    reply = offer(his)

    (chooser,) = choosers(server)
    assert attribute(reply, "card") == card
    assert any(file.path.endswith("cardinal.sqlite3") for file in chooser.open_files())
    answer = {"ticket": attribute(reply, "ticket"), "given": read(card).right_answers[0]}
    his.send(json.dumps({"waiting": answer}))
    wait_until(Claim.objects.exists)

    psutil.Process(server.process.pid).kill()
    wait_until(lambda: has_ended(chooser))


def test_questions_go_on_when_it_dies_between_them_or_over_one(server, his, fill_the_server):
    fill_the_server()
    card = attribute(offer(his), "card")

    (first,) = choosers(server)
    first.kill()
    wait_until(lambda: has_ended(first))
    assert attribute(offer(his), "card") == card

    (chooser,) = choosers(server)
    chooser.suspend()
    his.send(json.dumps({"waiting": {}}))
    # A card does not wait for it.
    send_move(his, 'data-prompt="1"', {"action": "draw"})
    assert attribute(receive(his), "code") == "out_of_turn"
    chooser.kill()
    assert attribute(receive(his), "card") == card
    assert "The second process failed" in server.output
