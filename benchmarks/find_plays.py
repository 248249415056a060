"""How long it takes to list every play in a 30-card hand of the Equivalence Game."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from random import Random
from statistics import median

from games.equivalence.rules import Row, find_plays, standard_deck, wide_deck
from games.equivalence.rules.decks import CARD_NAMES
from games.equivalence.rules.finder import easiest_plays
from games.equivalence.rules.judging import ALL_PATTERNS

HAND_SIZE = 30
ROWS = 12
# Each hand's time is the median of these, so that one interruption is not taken for its cost.
REPEATS = 5
DECKS = {
    "standard": standard_deck(),
    "wide": wide_deck(),
    # Not a deck that anyone would deal: every card that a teacher may write, six times over.
    "any_cards": sorted(map(int, CARD_NAMES)) * 6,
}

Hand = tuple[int, ...]


def laid_rows(chance: Random) -> tuple[Row, ...]:
    plays = chance.sample(list(find_plays(standard_deck())), ROWS)
    return tuple(Row(play.fractions, play.pattern, seat=0) for play in plays)


def count_plays(hand: Hand, rows: Sequence[Row]) -> int:
    return sum(1 for _ in find_plays(hand, rows))


def richest_hand(deck: list[int], chance: Random, swaps: int) -> Hand:
    """Swaps one card at a time, and keeps each swap that opens more plays."""
    hand = tuple(chance.sample(deck, HAND_SIZE))
    most = count_plays(hand, ())
    for _ in range(swaps):
        place = chance.randrange(HAND_SIZE)
        card = chance.choice(list(Counter(deck) - Counter(hand)))
        other = (*hand[:place], card, *hand[place + 1 :])
        if (plays := count_plays(other, ())) >= most:
            hand, most = other, plays
    return hand


def milliseconds(hand: Hand, rows: tuple[Row, ...], *, live: bool = False) -> float:
    """Processor time for the whole search, or for the shorter one that `live` play makes."""
    times = []
    for _ in range(REPEATS):
        easiest_plays.cache_clear()
        start = time.thread_time()
        if live:
            easiest_plays(hand, rows, ALL_PATTERNS)
        else:
            count_plays(hand, rows)
        times.append(time.thread_time() - start)
    return round(1000 * median(times), 2)


def measure(deck: list[int], hands: int, swaps: int, seed: int) -> dict[str, float]:
    chance = Random(seed)
    rows = laid_rows(chance)
    dealt = [tuple(chance.sample(deck, HAND_SIZE)) for _ in range(hands)]
    richest = richest_hand(deck, chance, swaps)
    times = [milliseconds(hand, rows) for hand in dealt]
    return {
        "median_ms": round(median(times), 2),
        "worst_ms": max(*times, milliseconds(richest, rows)),
        "live_worst_ms": max(milliseconds(hand, rows, live=True) for hand in [*dealt, richest]),
        "most_plays": max(count_plays(hand, rows) for hand in [*dealt, richest]),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--hands", type=int, default=200, help="dealt from each deck")
    parser.add_argument("--swaps", type=int, default=600, help="tried in seeking the worst hand")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.hands < 1:
        parser.error("--hands must be 1 or more")
    figures = {
        name: measure(deck, options.hands, options.swaps, options.seed)
        for name, deck in DECKS.items()
    }
    if options.json:
        print(json.dumps(figures))
    else:
        for name, figure in figures.items():
            print(f"{name}: {figure}")


if __name__ == "__main__":
    main()
