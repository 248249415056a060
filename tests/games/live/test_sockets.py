"""Live play over real sockets to a real server."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from classroom.signing_in import sessions
from games.models import Claim, Move
from tests.sockets import attribute, open_socket, receive, send_move

RIGHT = {"action": "play", "card": 42, "factor": 6, "partner": 7}


def test_a_move_reaches_every_seat_and_each_sees_only_its_own_hand(server, game, ada, ben):
    ada.display_name = "<b>Zoë</b>"
    ada.save()
    with open_socket(server, game, ada) as hers, open_socket(server, game, ben) as his:
        her_frames, his_frames = [receive(hers)], [receive(his)]
        send_move(hers, her_frames[0], RIGHT)
        her_frames.append(receive(hers))
        his_frames.append(receive(his))

    assert Move.objects.get().sequence == int(attribute(his_frames[1], "sequence"))
    assert "data-due" in his_frames[1]
    assert all("121" in frame and "35" not in frame for frame in his_frames)
    assert all("35" in frame and "121" not in frame for frame in her_frames)
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in his_frames[1]
    assert "<b>Zoë" not in his_frames[1]


def test_bad_messages_are_answered_and_disturb_no_one(server, game, ada, ben):
    bad = {
        "not json": "malformed",
        b"\x00\x01": "malformed",
        "x" * 5000: "too_big",
        json.dumps({"prompt": 9, "move": RIGHT}): "stale",
        json.dumps({"prompt": 1, "move": {**RIGHT, "card": 121}}): "card_not_held",
    }
    with open_socket(server, game, ada) as hers, open_socket(server, game, ben) as his:
        board = receive(hers)
        receive(his)
        for message, code in bad.items():
            hers.send(message)
            assert attribute(receive(hers), "code") == code
        assert not Claim.objects.exists()

        send_move(hers, board, RIGHT)
        assert "data-due" in receive(his)

        for _ in range(200):
            hers.send("flood")
        assert any('data-code="too_fast"' in receive(hers) for _ in range(200))


def test_only_our_own_pages_can_connect(server, game, ada):
    for origin in ("https://elsewhere.example", None):
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, game, ada, origin=origin).__enter__()


def test_signing_out_closes_an_open_socket(server, game, ada):
    with open_socket(server, game, ada) as socket:
        receive(socket)
        sessions.sign_out_everywhere([ada.pk])
        with pytest.raises(ConnectionClosed, match="4401"):
            receive(socket)


def test_a_restarted_server_returns_the_same_hand_and_a_resent_move_lands_once(server, game, ada):
    with open_socket(server, game, ada) as socket:
        first = receive(socket)
        send_move(socket, first, RIGHT)
        before = receive(socket)

    server.kill()
    server.start()

    with open_socket(server, game, ada) as socket:
        after = receive(socket)
        send_move(socket, first, RIGHT)
        assert attribute(receive(socket), "code") == "stale"
    age = re.compile(r'data-age="\d+"')
    assert age.sub("", after) == age.sub("", before)
    assert Move.objects.count() == 1
