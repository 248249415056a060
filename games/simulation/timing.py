"""Believable response times, for the sample class."""

from math import exp

from games import catalogue
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.simulation.child import SimulatedChild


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

    find, answer = catalogue.claim_kinds()[claim.kind].usual_times
    return time(find), time(answer)
