"""Does a focused deal give more practice, without longer games or more losses?

Each simulated group plays Factor Match twice, with the standard deal and with every child's weak
tables as their focus. This measures the deal. It is not evidence that anyone learns.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import median
from typing import Any

from benchmarks.practice_children import PractisingChild, stronger_child, weaker_child
from games.factor_match.rules import RULES, HouseRules
from games.rules.meanings import Match
from games.rules.protocol import Focus, Setup

WEAKER_SEAT = 0


@dataclass(frozen=True)
class Played:
    seats: int
    turns: int
    weaker_won: bool
    # For each seat, the claims on that child's weak tables.
    claims: tuple[int, ...]
    # The weaker child's cards played on a weak table: a count that mistakes cannot raise.
    matches: int


def play(
    children: Sequence[PractisingChild], seed: str, house_rules: HouseRules, *, focused: bool
) -> Played:
    focus = tuple(Focus(child.weak_tables if focused else ()) for child in children)
    state = RULES.start(Setup(seed, house_rules, RULES.deck(house_rules, focus), focus))
    chance = Random(seed)
    claims = [0] * len(children)
    matches = 0
    while not state.winners:
        seat, child = state.seat, children[state.seat]
        outcome = RULES.apply(state, seat, child.move(RULES.view(state, seat), chance))
        state = outcome.state
        for claim in outcome.claims:
            if claim.times_table in child.weak_tables:
                claims[seat] += 1
                is_match = claim.verdict.ok and isinstance(claim.meaning, Match)
                matches += is_match and seat == WEAKER_SEAT
    won = WEAKER_SEAT in state.winners
    return Played(len(children), state.turn - 1, won, tuple(claims), matches)


def compare(standard: Sequence[Played], focused: Sequence[Played]) -> dict[str, float | None]:
    """Each figure, focused ÷ standard, and the length of a standard game."""
    before, after = _totals(standard), _totals(focused)
    ratios = {name: round(after[name] / was, 3) if was else None for name, was in before.items()}
    return {**ratios, "standard_turns": before["length_ratio"]}


def _totals(games: Sequence[Played]) -> dict[str, float]:
    return {
        "focus_gain": sum(sum(game.claims) for game in games),
        "length_ratio": median(game.turns for game in games),
        "weak_win_ratio": sum(game.weaker_won for game in games),
        "weaker_child_gain": sum(game.claims[WEAKER_SEAT] for game in games),
        "weaker_child_match_gain": sum(game.matches for game in games),
    }


def measure(groups: int, seed: int, house_rules: HouseRules) -> dict[str, Any]:
    standard, focused = [], []
    for group in range(groups):
        chance = Random(f"children/{seed}/{group}")
        seats = RULES.seats[group % len(RULES.seats)]
        children = [weaker_child(chance), *(stronger_child(chance) for _ in range(seats - 1))]
        standard.append(play(children, f"{seed}/{group}", house_rules, focused=False))
        focused.append(play(children, f"{seed}/{group}", house_rules, focused=True))
    by_seats = {
        seats: compare(
            [game for game in standard if game.seats == seats],
            [game for game in focused if game.seats == seats],
        )
        for seats in RULES.seats[:groups]
    }
    return {**compare(standard, focused), "groups": groups, "seed": seed, "by_players": by_seats}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--groups", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--wrong-call-costs-a-card", action="store_true")
    options = parser.parse_args()
    if options.groups < 1:
        parser.error("--groups must be 1 or more")
    house_rules = HouseRules(wrong_call_costs_a_card=options.wrong_call_costs_a_card)
    figures = measure(options.groups, options.seed, house_rules)
    if options.json:
        print(json.dumps(figures))
        return
    columns = {"all": figures, **figures["by_players"]}
    print(f"{'players':24}", *(f"{heading:>6}" for heading in columns))
    for name in figures["by_players"][RULES.seats[0]]:
        print(f"{name:24}", *(f"{column[name]!s:>6}" for column in columns.values()))


if __name__ == "__main__":
    main()
