"""The rules said again in the slowest and plainest way, sharing no code with the real ones."""

from fractions import Fraction
from itertools import permutations


def is_string(fractions):
    equivalent = all(a * d == b * c for a, b in fractions for c, d in fractions)
    return len(fractions) >= 2 and equivalent and fractions[0][0] != fractions[0][1]


def run_steps(fractions, pattern):
    """The step of every order in which these make a run: empty if they make none."""
    found = set()
    for order in permutations(Fraction(*pair) for pair in fractions):
        values = [1 / value for value in order] if pattern == "same_top" else list(order)
        if len(values) < 3 or values[1] <= values[0]:
            continue
        if pattern == "multiples":
            step = values[1] // values[0]
            expected = [values[0] * step**n for n in range(len(values))]
        else:
            step = values[1] - values[0]
            expected = [values[0] + step * n for n in range(len(values))]
        if values == expected:
            found.add(step)
    return found


def is_addition(existing, added, pattern):
    if pattern is None:
        return is_string([*existing, *added])
    return run_steps([*existing, *added], pattern) == run_steps(existing, pattern)


def totals(cards):
    """The total of every arrangement into fractions and whole numbers."""
    if not cards:
        yield 0
        return
    first, *rest = cards
    yield from (first + total for total in totals(rest))
    for place, other in enumerate(rest):
        for total in totals(rest[:place] + rest[place + 1 :]):
            yield total + Fraction(first, other)
            yield total + Fraction(other, first)


def ways_to_lay(hand, count):
    """Every choice of that many fractions from a hand."""
    return {
        tuple(sorted(zip(cards[::2], cards[1::2], strict=True)))
        for cards in permutations(hand, 2 * count)
    }
