"""A child's socket on a real server."""

import json
import re

from websockets.sync.client import connect

from tests import factories


def open_socket(server, game, person, named=None, **options):
    headers = {"Cookie": f"sessionid={factories.session_cookie(person)}"} if person else {}
    url = f"ws://127.0.0.1:{server.port}/games/{game.pk}/socket"
    if named:
        url += f"?as={named.pk}"
    # With a limit on unread frames, closing would wait in vain for an answer behind them.
    options = {"origin": server.url, "additional_headers": headers, "max_queue": None, **options}
    return connect(url, proxy=None, **options)


def receive(socket):
    """The next frame that is not a heartbeat."""
    for _ in range(12):
        if 'id="heartbeat"' not in (frame := socket.recv(timeout=30)):
            return frame
    raise AssertionError("only heartbeats came")


def attribute(frame, name):
    return re.search(rf'data-{name}="([^"]*)"', frame)[1]


def send_move(socket, board, move):
    socket.send(json.dumps({"prompt": int(attribute(board, "prompt")), "move": move}))
