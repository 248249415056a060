"""Easing a check that is going badly, and stretching one that is going well."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from games.questions.cards import is_spare, read
from games.questions.difficulty import is_on_fractions
from games.quick_check.rules.state import State

# An easy question is next after two misses in a row, and while less than this share are right.
LEAST_RIGHT = Fraction(2, 3)
# After this many right in a row, questions are asked the harder way until one is missed.
STREAK = 6


def paced(state: State) -> State:
    """With the next question suited to the answers so far. A pass counts as a miss."""
    rights, done = state.rights, len(state.given)
    if done == len(state.questions):
        return state
    if _needs_easing(rights):
        return _eased(state) if state.spare else state
    if sum(rights[-STREAK:]) == STREAK and not any(map(is_spare, state.questions[:done][-STREAK:])):
        return replace(state, stretched=(*state.stretched, done))
    return state


def _needs_easing(rights: Sequence[bool]) -> bool:
    # One imagined right answer, so that a single early mistake changes little.
    return rights[-2:] == (False, False) or sum(rights) + 1 < LEAST_RIGHT * (len(rights) + 1)


def _eased(state: State) -> State:
    """A spare question goes in next, and the last of those that were planned drops out."""
    done = len(state.given)
    missed = [
        is_on_fractions(read(card))
        for card, right in zip(state.questions, state.rights, strict=False)
        if is_spare(card) and not right
    ]
    # A child who knows no fractions is not helped by easy ones, so the subject can change.
    card = min(state.spare, key=lambda card: missed.count(is_on_fractions(read(card))))
    *kept, dropped = state.questions[done:]
    return replace(
        state,
        questions=(*state.questions[:done], card, *kept),
        spare=tuple(other for other in state.spare if other != card),
        dropped=(*state.dropped, dropped),
    )
