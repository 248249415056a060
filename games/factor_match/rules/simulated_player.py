"""A simulated child in Factor Match."""

from typing import Literal

from games.factor_match.rules.cards import CHANGE, REVERSE, SKIP, numbers
from games.factor_match.rules.seat_view import View
from games.factor_match.rules.state import Move, open_plays
from games.rules.dice import Dice
from games.rules.times_tables import PAD, TIMES_TABLES, tables_of
from games.rules.verdicts import Misconception as M  # noqa: N817
from games.simulation.child import VENTURES, SimulatedChild, guess
from games.simulation.thinking import complete, knows_all, misconceived_factors

Play = tuple[int, int]

# With no match that they know, how often they try one that they are unsure of before drawing.
TRIES_ANYWAY = 50
# How often a number near a fact that they do not know is taken for its answer.
MISREMEMBERS = 25


def simulated_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    if view.hint and view.hint.card:
        return _lay(view, view.hint.card, view.hint.factor, view.hint.partner)
    target = [view.target] if view.target else []
    plays = open_plays(view.hand, view.target, view.named)
    if child.shows(M.AVOIDS_TABLE, dice):
        plays = [play for play in plays if play[1] != child.avoided_table]
    play = _misconceived_play(child, view, dice)
    if play is None:
        known = [(card, f) for card, f in plays if knows_all(child, f, [card, *target])]
        if child.slips(dice):
            known = []
        if known and not dice.percent(VENTURES):
            play = dice.pick(known)
        elif plays and (known or view.hint or dice.percent(TRIES_ANYWAY)):
            play = dice.pick(plays)
            if play not in known and target and dice.percent(50):
                play = play[0], guess(play[1], TIMES_TABLES, dice)
        else:
            play = _misremembered_play(child, view, dice)
    if play:
        card, factor = play
        return _lay(view, card, factor, complete(child, factor, card, PAD, dice))
    if CHANGE in view.hand:
        return Move("change", factor=dice.pick(view.tables))
    return Move("draw")


def _misconceived_play(child: SimulatedChild, view: View, dice: Dice) -> Play | None:
    if not (view.target and child.misconception_now(dice)):
        return None
    previous = int(view.under) if view.under and view.under.isdigit() else None
    plays = [
        (card, factor)
        for card in numbers(view.hand)
        for factor in misconceived_factors(child, (card, view.target), previous)
    ]
    return dice.pick(plays) if plays else None


def _misremembered_play(child: SimulatedChild, view: View, dice: Dice) -> Play | None:
    factors = sorted(tables_of(view.target)) if view.target else [view.named or 1]
    plays = [
        (card, factor)
        for card in numbers(view.hand)
        for factor in factors
        if card % factor and not child.knows_fact(factor, round(card / factor))
    ]
    return dice.pick(plays) if plays and dice.percent(MISREMEMBERS) else None


def _lay(view: View, card: int, factor: int | None, partner: int | None) -> Move:
    action: Literal["skip", "reverse"] | None = None
    if SKIP in view.hand:
        action = "skip"
    elif REVERSE in view.hand:
        action = "reverse"
    return Move("play", card, factor, partner, action)
