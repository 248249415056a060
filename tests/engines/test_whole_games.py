from itertools import chain

import pytest

from games import catalogue
from games.engine.snapshot import Snapshot
from games.models import Game, Move
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests import factories
from tests.server import wait_until


def factor_match(screen, move, view):
    if move.action == "draw":
        screen.press("#draw")
        return
    screen.press(f'#hand [data-card="{move.card or move.action}"]')
    screen.press("#confirm" if screen.has("#confirm") else f'#pad [data-key="{move.factor}"]')
    if move.action == "play":
        screen.press(f'#pad [data-key="{move.partner}"]')


def equivalence(screen, move, view):
    screen.press(*(f'#hand [data-card="{card}"]:not(.gap)' for card in chain(*move.fractions)))
    if move.action == "total":
        screen.press(*(f'#digits [data-digit="{digit}"]' for digit in move.total), "#send-total")
    else:
        screen.press(
            f"#row-{move.row}" if move.action == "add" else f"#{move.action}".replace("_", "-")
        )
        screen.press_if_shown(f'[data-pattern="{move.pattern}"]')
        screen.press_if_shown("#end-turn")


def question(screen, move, view):
    # A tables check goes back to its button whenever the page is hidden or a press is dropped.
    def is_asked():
        screen.press_if_shown("#begin")
        return screen.has('.check, .tables-check[data-showing="question"]')

    wait_until(is_asked)
    if view.question.is_yes_or_no:
        screen.press(f'[data-given="{move.given}"]')
    else:
        screen.press(*(f'[data-digit="{digit}"]' for digit in str(move.given)), "[data-does=send]")


PLAYERS = {
    "factor_match": factor_match,
    "equivalence": equivalence,
    "quick_check": question,
    "tables_check": question,
}


@pytest.mark.parametrize("name", catalogue.entries())
def test_a_whole_game(open_screen, school_class, name):
    student = factories.make_student(school_class, no_timers=True)
    bots = [] if catalogue.entries()[name].played_alone else [BotLevel.MEDIUM]
    house_rules = {"rounds": 1} if name == "equivalence" else {}
    game = factories.make_game(student, *bots, rules_name=name, house_rules=house_rules)
    screen = open_screen(student, f"/games/{game.pk}")
    if bots:
        assert min(screen.size_of("#hand .card").values()) >= 44

    made = 0
    while True:
        screen.wait_for('#board:is([data-due], [data-status="finished"])')
        snapshot = Snapshot.load(game.pk)
        if snapshot.game.over:
            break
        prompt, view = snapshot.prompts[0].number, snapshot.rules.view(snapshot.state, 0)
        screen.wait_for(f'#board[data-prompt="{prompt}"]')
        PLAYERS[name](screen, snapshot.rules.bot_move(view, BotLevel.MEDIUM, Dice(made)), view)
        screen.wait_for(f'#board:not([data-prompt="{prompt}"])')
        made += 1

    screen.wait_for("#again")
    assert snapshot.game.status == Game.Status.FINISHED
    assert Move.objects.filter(student=student, waiting=False).count() == made > 1
