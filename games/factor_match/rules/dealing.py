"""The deal."""

from games.factor_match.rules.cards import ACTIONS, HAND_SIZES, cards_in_each_table, in_order
from games.factor_match.rules.focus import lean
from games.factor_match.rules.state import HouseRules, State
from games.rules.dice import Dice
from games.rules.protocol import Setup


def start(setup: Setup[HouseRules]) -> State:
    pile = list(Dice(setup.seed, "deal").shuffled(setup.deck))
    # Turned up from the bottom, so that any action card on the way stays in the pile.
    target = pile.pop(max(place for place, card in enumerate(pile) if card not in ACTIONS))
    size = HAND_SIZES[setup.seats]
    dealt = [tuple(pile.pop(0) for _ in range(size)) for _ in setup.focus]
    hands, rest = lean(dealt, tuple(pile), setup.focus, Dice(setup.seed, "focus"))
    first_seat = setup.first_seat
    if first_seat is None:
        first_seat = Dice(setup.seed, "first turn").below(setup.seats)
    return State(
        seed=setup.seed,
        house_rules=setup.house_rules,
        hands=tuple(in_order(hand) for hand in hands),
        pile=rest,
        played=(target,),
        tables=tuple(sorted(cards_in_each_table(setup.deck))),
        first_seat=first_seat,
        seat=first_seat,
        feedback=(None,) * setup.seats,
        latest=(None,) * setup.seats,
    )
