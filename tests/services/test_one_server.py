"""The default set-up under strain: a full disk, and input past the limits."""

import json

import psutil
import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed

from games.rules.protocol import BotLevel
from tests import factories
from tests.sockets import attribute, open_socket, receive, send_move

DRAW = {"action": "draw"}


@pytest.fixture
def game(student):
    return factories.make_game(student, BotLevel.EASY)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="needs a limit on file size")
@pytest.mark.skipif(bool(settings.DATABASE_URL), reason="the server must do its own writing")
def test_a_full_disk_gives_an_error_and_play_goes_on_once_there_is_room(server, game, student):
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    with open_socket(server, game, student) as socket:
        board = receive(socket)
        # The system now refuses its every write, to the log as well as to the database.
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        send_move(socket, board, DRAW)
        assert attribute(receive(socket), "code") == "not_saved"
        assert not game.moves.exists()
        assert server.get("/healthz").status_code == 503

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert server.get("/healthz").is_success
        send_move(socket, board, DRAW)
        assert attribute(receive(socket), "sequence") == str(game.sequence + 1)
    assert game.moves.count() == 1


def test_a_socket_refuses_too_long_too_fast_and_far_too_long(server, game, student):
    with open_socket(server, game, student) as socket:
        prompt = int(attribute(receive(socket), "prompt"))
        move = json.dumps({"prompt": prompt, "move": DRAW})

        socket.send(move.ljust(4097))
        assert attribute(receive(socket), "code") == "too_big"

        for _ in range(200):
            socket.send("nonsense")
        assert {attribute(receive(socket), "code") for _ in range(200)} == {"malformed", "too_fast"}

        with pytest.raises(ConnectionClosed):  # noqa: PT012
            socket.send(move.ljust(1_000_000))
            receive(socket)
    assert not game.moves.exists()
    assert server.get("/healthz").is_success
