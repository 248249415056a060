"""Two servers, a teacher and a timer, each on a connection of its own, all at one game."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

from django.db import connection

from games.engine import replay, writer
from games.engine.messages import Message
from games.engine.refusals import MoveRefused
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests import factories


def test_they_give_one_history(transactional_db, school_class, settings):
    # So that the bot's timer is due as soon as its turn comes.
    settings.BOT_DELAY_SECONDS = 0
    game = factories.make_game(factories.make_student(school_class), BotLevel.EASY)
    child = game.seats.first().student_id
    together = Barrier(4)

    def race(work, *arguments):
        together.wait()
        with suppress(MoveRefused):
            work(game.pk, *arguments)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        for _ in range(25):
            snapshot = Snapshot.load(game.pk)
            if not snapshot.due:
                break
            view = snapshot.rules.view(snapshot.state, 0)
            move = snapshot.rules.bot_move(view, BotLevel.EASY, Dice("race"))
            tap = writer.submit, child, Message(snapshot.prompts[0].number, to_json(move))
            racers = [tap, tap, (writer.move_for, child), (writer.tick,)]
            for racer in [threads.submit(race, *each) for each in racers]:
                racer.result()

    log = list(game.moves.order_by("pk").values_list("sequence", "seat", "prompt"))
    assert len(log) > 5
    assert log == sorted(log)
    assert len({(seat, prompt) for _, seat, prompt in log}) == len(log)
    assert replay.steps(game)[-1].state == Snapshot.load(game.pk).state
