"""Who sits with whom. Children are their ids here, and nothing touches the database."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, pairwise
from math import ceil

from django.utils.translation import gettext_lazy as _

# Unless the teacher chooses another.
GROUP_SIZE = 4

ANIMALS = (
    (_("Owls"), "🦉"),
    (_("Foxes"), "🦊"),
    (_("Pandas"), "🐼"),
    (_("Turtles"), "🐢"),
    (_("Tigers"), "🐯"),
    (_("Dolphins"), "🐬"),
    (_("Penguins"), "🐧"),
    (_("Koalas"), "🐨"),
    (_("Lions"), "🦁"),
    (_("Bees"), "🐝"),
    (_("Zebras"), "🦓"),
    (_("Parrots"), "🦜"),
)

Pairs = Collection[frozenset[int]]


def group_name(number: int) -> str:
    """The name of a lesson's group, counting from 0."""
    lap, at = divmod(number, len(ANIMALS))
    return f"{ANIMALS[at][0]} {lap + 1}" if lap else str(ANIMALS[at][0])


def group_emblem(number: int) -> str:
    return ANIMALS[number % len(ANIMALS)][1]


def clashes(group: Iterable[int], apart: Pairs) -> int:
    return sum(frozenset(pair) in apart for pair in combinations(group, 2))


def arrange(children: Sequence[int], apart: Pairs, size: int = GROUP_SIZE) -> list[list[int]]:
    """Even groups of neighbours in this order, of up to `size`. An odd child joins a pair.

    Keeping a pair apart may take a swap, or one more group. When even that fails, the groups
    with the fewest clashes are returned.
    """
    most = len(children) // 2
    fewest = min(ceil(len(children) / size), most)
    tried = []
    for count in range(fewest, min(fewest + 2, most) + 1) if most else ():
        cuts = [len(children) * number // count for number in range(count + 1)]
        groups = [list(children[start:end]) for start, end in pairwise(cuts)]
        while _swap_away_a_clash(groups, apart):
            pass
        if not any(clashes(group, apart) for group in groups):
            return groups
        tried.append(groups)
    return min(tried, key=lambda groups: sum(clashes(each, apart) for each in groups), default=[])


def _swap_away_a_clash(groups: list[list[int]], apart: Pairs) -> bool:
    """Nearest groups first, so that children seated by level stay near their own."""
    clashing = [at for at, group in enumerate(groups) if clashes(group, apart)]
    for _distance, here, there in sorted(
        (abs(here - there), here, there)
        for here in clashing
        for there in range(len(groups))
        if here != there
    ):
        one, other = groups[here], groups[there]
        before = clashes(one, apart) + clashes(other, apart)
        for mine in range(len(one)):
            for theirs in range(len(other)):
                one[mine], other[theirs] = other[theirs], one[mine]
                if clashes(one, apart) + clashes(other, apart) < before:
                    return True
                one[mine], other[theirs] = other[theirs], one[mine]
    return False
