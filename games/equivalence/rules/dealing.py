"""Starting a game, and dealing each of its rounds."""

from collections import Counter
from dataclasses import replace
from itertools import chain, combinations, islice
from math import gcd

from games.equivalence.rules.finder import find_plays
from games.equivalence.rules.judging import Pattern
from games.equivalence.rules.state import HAND_SIZE, HouseRules, Phase, State
from games.rules.dice import Dice
from games.rules.protocol import Setup

FOCUS_STRINGS = 2
STRINGS_BESIDE_A_RUN = 1
# A run is picked from this many of the simplest that the cards can make.
RUNS_TO_PICK_FROM = 12


def start(setup: Setup[HouseRules]) -> State:
    first_seat = setup.first_seat
    if first_seat is None:
        first_seat = Dice(setup.seed, "first").below(setup.seats)
    return deal(
        State(
            seed=setup.seed,
            house_rules=setup.house_rules,
            deck=tuple(map(int, setup.deck)),
            families=tuple(focus.families for focus in setup.focus),
            first_seat=first_seat,
        )
    )


def deal(state: State) -> State:
    """The next round, which the next player round the group begins."""
    dice = Dice(state.seed, "deal", state.round)
    opener = (state.first_seat + state.round) % len(state.seats)
    unused = Counter(state.deck)
    hands: list[list[int]] = [[] for _ in state.seats]
    deals_runs = state.house_rules.run_patterns == "dealt"
    for hand in hands if deals_runs else ():
        hand += _run_in(unused, dice)
        unused -= Counter(hand)
    # One string at a time for each seat, so that scarce cards are shared out.
    for _ in range(STRINGS_BESIDE_A_RUN if deals_runs else FOCUS_STRINGS):
        for seat in dice.shuffled(seat for seat in state.seats if state.families[seat]):
            string = _string_in(dice.pick(state.families[seat]), unused, dice)
            hands[seat] += string
            unused -= Counter(string)
    pile = list(dice.shuffled(unused.elements()))
    for hand in hands:
        hand += [pile.pop() for _ in range(HAND_SIZE - len(hand))]
    return replace(
        state,
        round=state.round + 1,
        turn=state.turn + 1,
        phase=Phase.LAYING,
        due=(opener,),
        hands=tuple(tuple(sorted(hand)) for hand in hands),
        pile=tuple(pile),
        rows=(),
        passes=0,
        last=None,
        sums=(),
        challenges=(),
        helped=(),
    )


def _run_in(unused: Counter[int], dice: Dice) -> tuple[int, ...]:
    """The six cards of a run that has no one family, or none if the cards left cannot make one."""
    for pattern in dice.shuffled((Pattern.SAME_TOP, Pattern.MULTIPLES)):
        plays = find_plays(unused.elements(), patterns=[pattern])
        if runs := list(islice((play for play in plays if play.kind == "run"), RUNS_TO_PICK_FROM)):
            return tuple(chain(*dice.pick(runs).fractions))
    return ()


def _string_in(family: int, unused: Counter[int], dice: Dice) -> tuple[int, ...]:
    """The four cards of a string in this family, or none if the cards left cannot make one."""
    ways: dict[int, list[tuple[int, int]]] = {}
    for bottom in unused:
        for top in unused:
            times = gcd(top, bottom)
            if bottom == family * times and (top > bottom if family == 1 else top < bottom):
                ways.setdefault(top // times, []).append((top, bottom))
    strings = [
        first + second
        for pairs in ways.values()
        for first, second in combinations(pairs, 2)
        if all((first + second).count(card) <= unused[card] for card in first + second)
    ]
    return dice.pick(strings) if strings else ()
