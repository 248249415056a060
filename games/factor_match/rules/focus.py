"""Leaning the deck and the deal toward the times tables that each child should practise."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, cycle, islice

from games.factor_match.rules.cards import ACTIONS, in_order, numbers
from games.factor_match.rules.decks import DECKS
from games.factor_match.rules.state import HouseRules
from games.rules.dice import Dice
from games.rules.protocol import Deck, Focus
from games.rules.times_tables import TIMES_TABLES, tables_of

# When there is no room for a whole table, its hardest facts go in first.
PARTNERS = (7, 8, 9, 6, 12, 4, 3, 11, 5, 10, 2)

# How much likelier a card is to be dealt to a seat when it is in that seat's tables, and when it
# is in the next seat's: a child can practise a table only when handed a target that is in it.
FOR_OWN_TABLE = 5
FOR_NEXT_SEAT = 15
# Divides exactly by the square of any count of table factors.
PLAIN_CHANCE = 3600
# If every card in a hand were a 7, there would be nothing to find, and whoever started would win.
UNFOCUSED_CARDS = 2


def deck(house_rules: HouseRules, focus: Sequence[Focus]) -> Deck:
    """The chosen deck, with half of its number cards given over to the seats' tables."""
    tables = sorted({table for seat in focus for table in _tables(seat)})
    cards = DECKS[house_rules.deck].cards
    if not tables:
        return cards
    plain = numbers(cards)
    kept = plain[::2]
    facts = cycle(table * partner for partner in PARTNERS for table in tables)
    leaning = kept + list(islice(facts, len(plain) - len(kept)))
    return in_order([*map(str, leaning), *(card for card in cards if card in ACTIONS)])


def lean(
    hands: Sequence[Deck], pile: Deck, focus: Sequence[Focus], dice: Dice
) -> tuple[list[Deck], Deck]:
    """Deal the hands' number cards again, by weight. Action cards stay where they fell."""
    wanted = [_tables(seat) for seat in focus]
    if not any(wanted):
        return list(hands), pile
    stock = [number for cards in (pile, *hands) for number in numbers(cards)]
    leaned = [[card for card in hand if card in ACTIONS] for hand in hands]
    # One card each in turn, so that no seat has the pick of the deck.
    for size in range(len(hands[0])):
        for seat, hand in enumerate(leaned):
            if len(hand) == size:
                own, following = wanted[seat], wanted[(seat + 1) % len(hands)]
                if own and size < UNFOCUSED_CARDS:
                    chances = [_chance_outside(number, own) for number in stock]
                else:
                    chances = [_chance(number, own, following) for number in stock]
                marks = list(accumulate(chances))
                hand.append(str(stock.pop(bisect(marks, dice.below(marks[-1])))))
    rest = [*map(str, stock), *(card for card in pile if card in ACTIONS)]
    return [tuple(hand) for hand in leaned], dice.shuffled(rest)


def _chance(number: int, own: frozenset[int], following: frozenset[int]) -> int:
    tables = tables_of(number)
    # Children call the table that they know best, so 24, which is in six, practises little.
    ways_round = max(1, len(tables - (own if tables & own else following)))
    return (
        PLAIN_CHANCE
        // ways_round**2
        * (FOR_OWN_TABLE if tables & own else 1)
        * (FOR_NEXT_SEAT if tables & following else 1)
    )


def _chance_outside(number: int, own: frozenset[int]) -> int:
    # Never 0: a teacher's deck may hold nothing else.
    return 1 if tables_of(number) & own else PLAIN_CHANCE


def _tables(focus: Focus) -> frozenset[int]:
    return frozenset(focus.times_tables).intersection(TIMES_TABLES)
