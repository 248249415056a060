"""How each ready-made deck plays, among simulated children who know what it is for.

python -m benchmarks.decks [--games 200] [--players 4] [--json]
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import Any

from benchmarks.diagnosis import share, show
from benchmarks.one_lesson import GAMES
from games.rules.protocol import AnyRules, Focus, Setup
from games.rules.teaching_order import STAGES, Stage
from games.simulation.child import SimulatedChild
from games.simulation.playing import play

MOST_GAMES = 5000
DECKS = ("first", "second", "standard")
PLAYERS = range(2, 5)


def child_at(stage: Stage, seed: str) -> SimulatedChild:
    """Knows the stage's tables and families, and nothing else."""
    tables, everything = set(stage.times_tables), STAGES[-1]
    facts = ((a, b) for a in everything.times_tables for b in everything.times_tables if a <= b)
    return SimulatedChild(
        seed=seed,
        gaps=frozenset(fact for fact in facts if tables.isdisjoint(fact)),
        weak_families=tuple(set(everything.families) - set(stage.families)),
        weak_known=0,
        careless=4,
    )


def measure(rules: AnyRules, deck: str, stage: Stage, games: int, players: int) -> dict[str, Any]:
    house_rules, focus = rules.house_rules_type(deck=deck), (Focus(),) * players
    cards = rules.deck(house_rules, focus)
    lengths, plays, rights, in_stage = [], [], [], []
    for number in range(games):
        children = [child_at(stage, f"{number}/{seat}") for seat in range(players)]
        turns = list(play(rules, Setup(f"decks/{number}", house_rules, cards, focus), children))
        lengths.append(rules.standing(turns[-1].state).turn - 1)
        # A move's first claim is its play: a second one only finishes the fact.
        claims = [(turn.seat, turn.claims[0]) for turn in turns if turn.claims]
        tries = [(seat, each) for seat, each in claims if each.times_table or each.family]
        rights += [claim.verdict.ok for _, claim in tries]
        made = [(seat, claim) for seat, claim in tries if claim.verdict.ok and claim.telling]
        by_seat = Counter(seat for seat, _ in made)
        plays += [by_seat[seat] for seat in range(players)]
        in_stage += [
            claim.times_table in stage.times_tables or claim.family in stage.families
            for _, claim in made
        ]
    return {
        "turns": median(lengths),
        "longest": max(lengths),
        "plays": round(sum(plays) / len(plays), 1),
        "no_play": share([count == 0 for count in plays]),
        "right": share(rights),
        "in_stage": share(in_stage),
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.decks",
        description="Simulate games with each ready-made deck. docs/focus.md has more.",
    )
    parser.add_argument("--games", type=int, default=200, help="with each deck")
    parser.add_argument("--players", type=int, default=4, choices=PLAYERS)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if not 0 < options.games <= MOST_GAMES:
        parser.error(f"--games must be from 1 to {MOST_GAMES}")
    trials = {deck: (deck, stage) for deck, stage in zip(DECKS, STAGES, strict=True)}
    trials["standard_too_soon"] = DECKS[-1], STAGES[0]
    figures = {
        f"{name}/{trial}": measure(game.rules, deck, stage, options.games, options.players)
        for name, game in GAMES.items()
        for trial, (deck, stage) in trials.items()
    }
    if options.json:
        print(json.dumps(figures))
    else:
        show(figures)


if __name__ == "__main__":
    main()
