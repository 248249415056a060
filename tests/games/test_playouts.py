"""What every game promises the engine, shown by seeded playouts. A new game passes it unchanged."""

import json
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import pytest
from msgspec import ValidationError

from games import catalogue
from games.engine.stored import from_json, to_json
from games.rules.dice import Dice
from games.rules.protocol import BotLevel, Focus, IllegalMove, Setup

RULES = {name: game.rules for name, game in catalogue.entries().items()}
GAMES_EACH = 4
MOST_MOVES = 3000
ATTEMPTS = 5
FOCUSES = (Focus((7, 8), (3,)), Focus(), Focus((12,), (4, 5)))

pytestmark = pytest.mark.parametrize(
    ("name", "seats"), [(name, seats) for name, rules in RULES.items() for seats in rules.seats]
)


@dataclass
class Playout:
    setup: Setup
    # One more state than moves.
    states: list
    moves: list
    claims: list


def play_out(rules, seats, number):
    dice = Dice(rules.name, seats, number)
    focus = tuple(FOCUSES[seat % 3] if number % 2 else Focus() for seat in range(seats))
    house_rules = flipped(rules.house_rules_type()) if number >= 2 else rules.house_rules_type()
    setup = Setup(f"secret-{seats}-{number}", house_rules, rules.deck(house_rules, focus), focus)
    game = Playout(setup, [rules.start(setup)], [], [])
    for _ in range(MOST_MOVES):
        due = sorted(rules.standing(game.states[-1]).due)
        if not due:
            break
        seat = dice.pick(due)
        move, outcome = blunder(rules, game, seat, dice) or proper_move(rules, game, seat, dice)
        game.moves.append((seat, move))
        game.states.append(outcome.state)
        game.claims.extend(outcome.claims)
    return game


def flipped(house_rules):
    switches = {name: on for name, on in vars(house_rules).items() if isinstance(on, bool)}
    return replace(house_rules, **{name: not on for name, on in switches.items()})


def proper_move(rules, game, seat, dice):
    """An IllegalMove from a bot or a stand-in escapes from here, and fails every test."""
    view = rules.view(game.states[-1], seat)
    level = dice.pick([*BotLevel, None])
    move = rules.bot_move(view, level, dice) if level else rules.stand_in_move(view, dice)
    return move, rules.apply(game.states[-1], seat, move)


def blunder(rules, game, seat, dice):
    """Now and then, an earlier move or a garbled one. It is judged or refused, never a crash."""
    if not game.moves or not dice.percent(30):
        return None
    proper, _ = proper_move(rules, game, seat, dice)
    for _ in range(ATTEMPTS):
        try:
            move = garbled(proper, dice) if dice.percent(70) else dice.pick(game.moves)[1]
            return move, rules.apply(game.states[-1], seat, move)
        except (IllegalMove, ValidationError):
            continue
    return None


def garbled(move, dice):
    """The move with one of its numbers changed."""
    pieces = re.split(r"(\d+)", json.dumps(to_json(move)))
    if len(pieces) > 1:
        pieces[dice.pick(range(1, len(pieces), 2))] = str(dice.below(14))
    return from_json(json.loads("".join(pieces)), type(move))


@cache
def playouts(name, seats):
    return [play_out(RULES[name], seats, number) for number in range(GAMES_EACH)]


def every_state(name, seats):
    return [state for game in playouts(name, seats) for state in game.states]


def stored(value, kind):
    return from_json(json.loads(json.dumps(to_json(value))), kind)


def test_every_game_ends(name, seats):
    for game in playouts(name, seats):
        standing = RULES[name].standing(game.states[-1])
        assert standing.over
        assert set(standing.winners) <= set(range(seats))
        assert standing.winners or seats == 1


def test_no_card_is_made_or_lost(name, seats):
    for game in playouts(name, seats):
        for state in game.states:
            assert RULES[name].cards(state) == Counter(game.setup.deck)


def test_turns_never_go_backwards(name, seats):
    for game in playouts(name, seats):
        turns = [RULES[name].standing(state).turn for state in game.states]
        assert turns == sorted(turns)
        assert turns[-1] > turns[0]


def test_stored_moves_replay_to_the_same_state_and_claims(name, seats):
    rules = RULES[name]
    for game in playouts(name, seats):
        state, claims = rules.start(game.setup), []
        for seat, move in game.moves:
            outcome = rules.apply(state, seat, stored(move, rules.move_type))
            state = outcome.state
            claims.extend(outcome.claims)
        assert (state, claims) == (game.states[-1], game.claims)


def test_every_state_survives_being_stored(name, seats):
    for state in every_state(name, seats):
        assert stored(state, RULES[name].state_type) == state


def test_claims_hold_plain_json(name, seats):
    claims = [claim for game in playouts(name, seats) for claim in game.claims]
    assert claims
    for claim in claims:
        values = [claim.detail, claim.hand, claim.open_plays]
        assert json.loads(json.dumps(values)) == values


def test_the_playouts_include_mistakes_as_well_as_right_answers(name, seats):
    claims = [claim for game in playouts(name, seats) for claim in game.claims]
    assert {claim.verdict.ok for claim in claims} == {True, False}


def test_a_seat_that_is_not_due_cannot_move(name, seats):
    rules = RULES[name]
    for game in playouts(name, seats):
        moves = [move for _, move in game.moves]
        for state, move in zip(game.states, [*moves, moves[-1]], strict=True):
            for seat in set(range(seats)) - rules.standing(state).due:
                with pytest.raises(IllegalMove):
                    rules.apply(state, seat, move)


def with_other_secrets(state, seat):
    """The same game as far as `seat` can know: another seed, and the unseen cards moved along."""
    changes = {"seed": "another"} if hasattr(state, "seed") else {}
    if hasattr(state, "hands"):
        others = [hand for other, hand in enumerate(state.hands) if other != seat]
        unseen = reversed([card for cards in (*others, state.pile) for card in cards])
        changes["hands"] = tuple(
            hand if other == seat else tuple(next(unseen) for _ in hand)
            for other, hand in enumerate(state.hands)
        )
        changes["pile"] = tuple(unseen)
    return replace(state, **changes)


def test_a_view_tells_nothing_of_other_hands_the_pile_or_the_seed(name, seats):
    rules = RULES[name]
    for state in every_state(name, seats)[::3]:
        for seat in range(seats):
            disguised = with_other_secrets(state, seat)
            assert disguised != state or seats == 1
            assert rules.view(disguised, seat) == rules.view(state, seat)
            assert "secret-" not in repr(rules.view(state, seat))
