"""Believable response times, for the sample class."""

from math import exp

from games.rules.claims import Claim, Kind
from games.rules.dice import Dice
from games.simulation.child import SimulatedChild

# Usual milliseconds to find the cards, and to answer. None where the log has no such time.
USUAL: dict[Kind, tuple[int | None, int | None]] = {
    Kind.CALL: (6500, 1900),
    Kind.CHANGE_MATCH: (4800, None),
    Kind.COMPLETION: (None, 2300),
    Kind.MISSED_MATCH: (8000, None),
    Kind.STRING: (14000, None),
    Kind.RUN: (24000, None),
    Kind.ADDITION: (11000, None),
    Kind.PICK_UP: (12000, None),
    Kind.TOTAL: (None, 26000),
    Kind.CHALLENGE: (None, 22000),
    Kind.MISSING_FACTOR: (None, 2700),
    Kind.COMMON_FACTOR: (None, 5500),
    Kind.MISSING_NUMERATOR: (None, 7000),
    Kind.EQUIVALENT_OR_NOT: (None, 5500),
}


def response_times(
    child: SimulatedChild, claim: Claim, dice: Dice
) -> tuple[int | None, int | None]:
    """`find_ms` and `answer_ms`: slower on weak topics and wrong answers, quicker with progress."""
    scale = child.slowness / 100 * (1 - child.progress / 400)
    if claim.times_table in child.weak_tables or claim.family in child.weak_families:
        scale *= 2 - child.progress / 125
    if not claim.verdict.ok:
        scale *= 1.4

    def time(usual: int | None) -> int | None:
        # Skewed, as real times are: a few answers take much longer than the rest.
        wobble = exp((dice.below(101) + dice.below(101) - 100) / 110)
        return None if usual is None else round(usual * scale * wobble)

    find, answer = USUAL[claim.kind]
    return time(find), time(answer)
