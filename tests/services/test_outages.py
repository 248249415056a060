"""What a child and an administrator see while a service is away."""

import re

from games.rules.protocol import BotLevel
from tests import factories
from tests.server import wait_until
from tests.sockets import attribute, open_socket, receive, send_move

DRAW = {"action": "draw"}


def test_the_health_check_names_the_service_that_is_down(school):
    for service, name in [(school.redis, "Redis"), (school.postgres, "database")]:
        service.crash()
        for server in school.servers:
            answer = server.get("/healthz")
            assert answer.status_code == 503
            assert f"{name} is not answering" in answer.text
        school.mend()


def test_open_sockets_hear_of_moves_again_once_redis_is_back(school, game, children):
    with (
        open_socket(school.servers[0], game, children[0]) as ada,
        open_socket(school.servers[1], game, children[1]) as ben,
    ):
        board = receive(ada)
        receive(ben)
        school.redis.crash()
        school.mend()
        wait_until(lambda: school.listeners_for(children) == [1, 1])

        send_move(ada, board, DRAW)
        after = str(game.sequence + 1)
        assert attribute(receive(ada), "sequence") == attribute(receive(ben), "sequence") == after


def test_without_redis_a_move_is_still_saved_and_the_heartbeat_tells_of_it(school, game, children):
    with open_socket(school.servers[0], game, children[0]) as ada:
        board = receive(ada)
        school.redis.crash()
        send_move(ada, board, DRAW)
        wait_until(lambda: attribute(ada.recv(timeout=30), "sequence") == str(game.sequence + 1))
    assert game.moves.count() == 1


def test_a_commit_that_fails_is_never_shown_as_done(school, game, children):
    with open_socket(school.servers[0], game, children[0]) as ada:
        board = receive(ada)
        with school.failing_at_commit("games_move"):
            send_move(ada, board, DRAW)
            assert attribute(receive(ada), "code") == "not_saved"
        assert not game.moves.exists()

        send_move(ada, board, DRAW)
        assert attribute(receive(ada), "sequence") == str(game.sequence + 1)


def test_the_log_of_an_outage_holds_no_name_or_secret(school):
    student = factories.make_student(factories.make_class(), "Zebedee", secret="cat frog bee")
    game = factories.make_game(student, BotLevel.EASY)
    cookie = factories.session_cookie(student)
    server, earlier = school.servers[0], len(school.servers[0].output)

    with open_socket(server, game, student) as socket:
        board = receive(socket)
        with school.failing_at_commit("games_move", detail="Zebedee"):
            send_move(socket, board, DRAW)
            receive(socket)
    school.postgres.crash()
    page = server.get(
        f"/invitation/{student.card_key}?name=Zebedee", headers={"Cookie": f"sessionid={cookie}"}
    )

    assert page.status_code == 500
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    log = wait_until(lambda: "500 for GET" in server.output[earlier:] and server.output[earlier:])
    assert "A move could not be saved: OperationalError" in log
    private = ["Zebedee", student.secret, student.card_key, student.school_class.code, cookie]
    assert not re.search("|".join(private), school.output)
