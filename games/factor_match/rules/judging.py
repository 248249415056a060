"""The verdict on a call."""

from games.rules.times_tables import judge_common_factor
from games.rules.verdicts import Verdict


def judge_call(target: int, card: int, factor: int) -> Verdict:
    """The verdict on playing `card` on `target` and calling `factor`."""
    return judge_common_factor(target, card, factor)


def judge_change(factor: int, card: int) -> Verdict:
    """The verdict on playing `card` after a Change named `factor`. Only the card is judged."""
    # The named factor stands in for a target that is surely in its own table.
    return judge_call(factor, card, factor)
