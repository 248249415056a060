"""How each ready-made deck plays, among simulated children who know what it is for.

python -m benchmarks.decks [--games 200] [--players 4] [--json]
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

from benchmarks.diagnosis import share, show
from benchmarks.one_lesson import GAMES
from games.rules.claims import Claim
from games.rules.protocol import AnyRules, Focus, Setup
from games.rules.teaching_order import STAGES, Stage
from games.simulation.child import SimulatedChild
from games.simulation.playing import Turn, play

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


def game(rules: AnyRules, deck: str, stage: Stage, players: int, number: int) -> list[Turn]:
    house_rules, focus = rules.house_rules_type(deck=deck), (Focus(),) * players
    setup = Setup(f"decks/{number}", house_rules, rules.deck(house_rules, focus), focus)
    return list(play(rules, setup, [child_at(stage, f"{number}/{n}") for n in range(players)]))


def tries(turns: Sequence[Turn]) -> list[tuple[int, Claim]]:
    """Those about a table or family. A move's second claim only finishes the fact."""
    claims = ((turn.seat, turn.claims[0]) for turn in turns if turn.claims)
    return [(seat, claim) for seat, claim in claims if claim.times_table or claim.family]


def measure(rules: AnyRules, deck: str, stage: Stage, games: int, players: int) -> dict[str, Any]:
    lengths, plays, rights, in_stage = [], [], [], []
    for number in range(games):
        turns = game(rules, deck, stage, players, number)
        lengths.append(rules.standing(turns[-1].state).turn - 1)
        rights += [claim.verdict.ok for _, claim in tries(turns)]
        made = Counter(seat for seat, claim in tries(turns) if claim.verdict.ok and claim.telling)
        plays += [made[seat] for seat in range(players)]
        # Children play what they know, so what a deck invites is seen with those who know it all.
        in_stage += [
            claim.times_table in stage.times_tables or claim.family in stage.families
            for _, claim in tries(game(rules, deck, STAGES[-1], players, number))
            if claim.verdict.ok
        ]
    return {
        "turns": median(lengths),
        "longest": max(lengths),
        "plays": round(fmean(plays), 1),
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
        f"{name}/{trial}": measure(each.rules, deck, stage, options.games, options.players)
        for name, each in GAMES.items()
        for trial, (deck, stage) in trials.items()
    }
    if options.json:
        print(json.dumps(figures))
    else:
        show(figures)


if __name__ == "__main__":
    main()
