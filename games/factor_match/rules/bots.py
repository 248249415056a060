"""Bots. They see one seat's view and never get the maths wrong: the levels differ in tactics."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from games.factor_match.rules.cards import (
    CHANGE,
    REVERSE,
    SKIP,
    STANDARD,
    cards_in_each_table,
    numbers,
)
from games.factor_match.rules.decks import DECKS
from games.factor_match.rules.seat_view import View
from games.factor_match.rules.state import Move, open_plays
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from games.rules.times_tables import tables_of

Play = tuple[int, int]

STANDARD_TABLES = cards_in_each_table(STANDARD)


def bot_move(view: View, level: BotLevel, dice: Dice) -> Move:
    # Shuffled, so that equally good plays come up equally often.
    plays = dice.shuffled(open_plays(view.hand, view.target, view.named))
    # With an early deck, it calls and names the tables that the children have been taught.
    taught = DECKS[view.house_rules.deck].tables
    plays = tuple(play for play in plays if play[1] in taught) or plays
    view = replace(view, tables=tuple(n for n in view.tables if n in taught) or view.tables)
    tactics = {BotLevel.EASY: _easy, BotLevel.MEDIUM: _medium, BotLevel.HARD: _hard}
    return tactics[level](view, plays, dice)


def stand_in_move(view: View, dice: Dice) -> Move:
    """A plain move, so that a child neither gains nor loses by being away."""
    return replace(bot_move(view, BotLevel.MEDIUM, dice), stood_in=True)


def _easy(view: View, plays: tuple[Play, ...], dice: Dice) -> Move:
    """Leaves the kindest target, and sits on its action cards until the end."""
    if plays:
        kindest = max(plays, key=lambda play: _cards_that_match(play[0]))
        return _play(view, kindest, use_action=len(numbers(view.hand)) == 1)
    if CHANGE in view.hand and not numbers(view.hand):
        return Move("change", factor=max(view.tables, key=STANDARD_TABLES.__getitem__))
    return Move("draw")


def _medium(view: View, plays: tuple[Play, ...], dice: Dice) -> Move:
    """Plays any match, and a Change rather than draw."""
    if plays:
        return _play(view, plays[0], use_action=True)
    if CHANGE in view.hand:
        return Move("change", factor=dice.pick(view.tables))
    return Move("draw")


def _hard(view: View, plays: tuple[Play, ...], dice: Dice) -> Move:
    """Sheds its most awkward card, which also leaves the hardest target."""
    held = cards_in_each_table(view.hand)
    if plays:
        awkward = min(plays, key=lambda play: _cards_that_match(play[0]))
        return _play(view, awkward, use_action=True)
    if CHANGE in view.hand:
        # A rare table makes the next player draw, and one that it holds may come back round.
        rare = min(view.tables, key=lambda table: STANDARD_TABLES[table] / (1 + held[table]))
        return Move("change", factor=rare)
    return Move("draw")


def _play(view: View, play: Play, *, use_action: bool) -> Move:
    card, factor = play
    action: Literal["skip", "reverse"] | None = None
    if use_action and SKIP in view.hand:
        action = "skip"
    elif use_action and REVERSE in view.hand:
        action = "reverse"
    return Move("play", card, factor, card // factor, action)


@lru_cache(maxsize=256)
def _cards_that_match(number: int) -> int:
    return sum(1 for other in numbers(STANDARD) if tables_of(other) & tables_of(number))
