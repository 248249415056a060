"""The deck and the deal."""

from collections.abc import Sequence

from games.rules.dice import Dice
from games.rules.factor_match.cards import (
    ACTIONS,
    HAND_SIZES,
    STANDARD,
    cards_in_each_table,
    in_order,
)
from games.rules.factor_match.state import HouseRules, State
from games.rules.protocol import Deck, Focus, Setup


def deck(house_rules: HouseRules, focus: Sequence[Focus]) -> Deck:
    return STANDARD


def start(setup: Setup[HouseRules]) -> State:
    pile = list(Dice(setup.seed, "deal").shuffled(setup.deck))
    # Turned up from the bottom, so that any action card on the way stays in the pile.
    target = pile.pop(max(place for place, card in enumerate(pile) if card not in ACTIONS))
    size = HAND_SIZES[setup.seats]
    hands = [[pile.pop(0) for _ in range(size)] for _ in setup.focus]
    first_seat = setup.first_seat
    if first_seat is None:
        first_seat = Dice(setup.seed, "first turn").below(setup.seats)
    return State(
        seed=setup.seed,
        house_rules=setup.house_rules,
        hands=tuple(in_order(hand) for hand in hands),
        pile=tuple(pile),
        played=(target,),
        tables=tuple(sorted(cards_in_each_table(setup.deck))),
        first_seat=first_seat,
        seat=first_seat,
        feedback=(None,) * setup.seats,
    )
