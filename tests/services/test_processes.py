"""Several processes behave as one server."""

from asgiref.sync import async_to_sync
from celery import Celery
from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from django.db import transaction

from games.live.push import group_of
from games.rules.protocol import BotLevel
from tests import factories
from tests.server import wait_until
from tests.services.school import assert_reports_match_the_log
from tests.sockets import attribute, open_socket, receive, send_move

DRAW = {"action": "draw"}


def test_a_move_on_one_server_reaches_a_player_on_the_other(school, game, children):
    with (
        open_socket(school.servers[0], game, children[0]) as ada,
        open_socket(school.servers[1], game, children[1]) as ben,
    ):
        board = receive(ada)
        receive(ben)
        send_move(ada, board, DRAW)
        after = str(game.sequence + 1)
        assert attribute(receive(ada), "sequence") == attribute(receive(ben), "sequence") == after


def test_two_moves_racing_for_one_turn_give_one_winner(school, game, children):
    with (
        open_socket(school.servers[0], game, children[0]) as tablet,
        open_socket(school.servers[1], game, children[0]) as laptop,
    ):
        with school.holding_up("games_move", until_waiting=2):
            for socket in (tablet, laptop):
                send_move(socket, receive(socket), DRAW)

        # A socket answers in order, so by its answer to nonsense it has dealt with the move.
        heard = []
        for socket in (tablet, laptop):
            socket.send("nonsense")
            while 'data-code="malformed"' not in (frame := receive(socket)):
                heard.append(frame)

    assert [attribute(frame, "code") for frame in heard if 'id="refusal"' in frame] == ["stale"]
    assert game.moves.count() == 1


def test_a_timer_that_both_servers_see_fires_once(school, children):
    with school.holding_up("games_move", until_waiting=2), transaction.atomic():
        game = factories.make_game(BotLevel.HARD, children[0])
        # With this hand, the bot's first move ends its turn.
        factories.rig(game, hands=(("change", "change"), ("12", "14")))

    wait_until(lambda: game.moves.exists() and not school.waiting_for_locks())
    with open_socket(school.servers[1], game, children[0]) as ada:
        assert "data-due" in receive(ada)
    assert game.moves.count() == 1
    # The second server saw that it was too late. It did not try, and trip on a constraint.
    assert "IntegrityError" not in school.output


def test_a_client_that_reads_nothing_holds_up_no_one(school, game, children):
    ada, ben = children
    more_than_any_buffer = [{"type": "show.board", "game": game.pk, "html": "x" * 500_000}] * 40

    async def flood_ben():
        layer = RedisPubSubChannelLayer(hosts=[school.redis.url], prefix=settings.CHANNEL_PREFIX)
        for event in more_than_any_buffer:
            await layer.group_send(group_of(ben.pk), event)

    server = school.servers[0]
    with open_socket(server, game, ben, max_queue=1, close_timeout=0) as stuck:
        receive(stuck)
        async_to_sync(flood_ben)()
        with open_socket(server, game, ada) as playing:
            board = receive(playing)
            send_move(playing, board, DRAW)
            assert attribute(receive(playing), "sequence") == str(game.sequence + 1)
        assert receive(stuck).startswith("xxx")


def test_a_worker_killed_in_mid_task_counts_each_claim_once(school, game, children):
    with school.holding_up("analytics_mark"):
        factories.play_out(game)
        # It has moved its bookmark, and is about to write what it has counted.
        wait_until(school.waiting_for_locks)
        school.worker.kill()
    school.worker.start()
    assert_reports_match_the_log(children)


def test_a_worker_that_stops_with_no_signal_starts_again(school, game, children):
    def starts():
        return school.worker.output.count("worker is running")

    before = starts()
    with Celery(broker=school.redis.url, set_as_current=False) as elsewhere:
        # A message to all workers is lost if it comes before they listen.
        wait_until(lambda: elsewhere.control.ping(timeout=0.2))
        elsewhere.control.shutdown()
    wait_until(lambda: starts() > before, seconds=180)

    factories.play_out(game)
    assert_reports_match_the_log(children)
