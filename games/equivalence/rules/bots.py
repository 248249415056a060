"""Bots, which know only what their seat can see."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, combinations

from games.equivalence.rules.finder import Play, easiest_plays
from games.equivalence.rules.seat_view import View
from games.equivalence.rules.state import Move, Phase, Sum
from games.equivalence.rules.teaching import is_disguised, teaches
from games.equivalence.rules.totals import Part, best_arrangement, write_total
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.protocol import BotLevel


@dataclass(frozen=True)
class Skill:
    # Perfect play empties most hands in the first turn, before a child has had one.
    cards_a_turn: int
    # It lays only plays that teach, of up to this many wholes. With None, it lays to win.
    wholes: int | None
    # The rest are chances, in percent.
    overlooks: int
    sees_runs: int
    adds_wrongly: int
    checks_totals: int


SKILLS = {
    BotLevel.EASY: Skill(4, 1, overlooks=30, sees_runs=25, adds_wrongly=50, checks_totals=25),
    BotLevel.MEDIUM: Skill(6, 2, overlooks=10, sees_runs=60, adds_wrongly=25, checks_totals=60),
    BotLevel.HARD: Skill(8, None, overlooks=0, sees_runs=100, adds_wrongly=0, checks_totals=100),
}
# A bot chooses among this many of the easiest plays of each kind, so that a child can follow it.
CHOICES = 3


def bot_move(seen: View, level: BotLevel, dice: Dice) -> Move:
    if seen.phase == Phase.LAYING:
        return _lay(seen, SKILLS[level], dice)
    if seen.phase == Phase.ADDING_UP:
        return _add_up(seen, level, dice)
    if seen.phase == Phase.CHALLENGING:
        return _challenge(seen, SKILLS[level], dice)
    return Move("ready")


def stand_in_move(seen: View, dice: Dice) -> Move:
    """One easy play for an idle child. It states no total for them, and challenges nobody."""
    if seen.phase == Phase.ADDING_UP:
        return Move("no_total")
    if seen.phase != Phase.LAYING:
        return Move("ready")
    if seen.cards_laid:
        return Move("done")
    found = easiest_plays(seen.hand, seen.rows, seen.house_rules.patterns)
    # Any play is better for the child than two more cards.
    play = min(found, key=lambda play: not teaches(play, seen.rows), default=None)
    return replace(play.move if play else Move("pick_up"), stood_in=True)


def move_from_draft(seen: View, draft: Move) -> Move | None:
    """Hand in the fractions that a child has arranged, with their other cards as whole numbers."""
    arranging = seen.phase == Phase.ADDING_UP and seen.house_rules.scoring_method == 2
    held, used = Counter(seen.hand), Counter(chain(*draft.fractions))
    if not (arranging and used and used <= held):
        return None
    return Move("unfinished", draft.fractions, wholes=tuple((held - used).elements()))


def _lay(seen: View, skill: Skill, dice: Dice) -> Move:
    stop = Move("done" if seen.cards_laid else "pick_up")
    if dice.percent(skill.overlooks):
        return stop
    sees_runs = dice.percent(skill.sees_runs)
    room = skill.cards_a_turn - seen.cards_laid if seen.cards_laid else len(seen.hand)
    noticed = [
        play
        for play in easiest_plays(seen.hand, seen.rows, seen.house_rules.patterns)
        if 2 * len(play.fractions) <= room and (sees_runs or not play.pattern)
    ]
    if skill.wholes is None:
        plain = [play for play in noticed if not is_disguised(play, seen.rows)]
        return max(plain, key=_worth).move if plain else stop
    noticed = [play for play in noticed if teaches(play, seen.rows, skill.wholes)]
    if not noticed:
        return stop
    kind = dice.pick(sorted({play.kind for play in noticed}))
    return dice.pick([play for play in noticed if play.kind == kind][:CHOICES]).move


def _worth(play: Play) -> tuple[int, int]:
    """Most cards first, then the big ones, which are hard to use and cost most at the end."""
    return len(play.fractions), sum(map(sum, play.fractions))


def _add_up(seen: View, level: BotLevel, dice: Dice) -> Move:
    parts: tuple[Part, ...] = seen.hand
    if seen.house_rules.scoring_method == 2:
        parts = best_arrangement(seen.hand) if level == BotLevel.HARD else _easy_sum(seen.hand)
    fractions = tuple(part for part in parts if not isinstance(part, int))
    wholes = tuple(part for part in parts if isinstance(part, int))
    mine = Sum(seen.seat, fractions, wholes, None)
    total = _slip(mine, dice) if dice.percent(SKILLS[level].adds_wrongly) else mine.total
    return Move("total", fractions, wholes=wholes, total=write_total(total))


def _easy_sum(hand: tuple[int, ...]) -> tuple[Part, ...]:
    """Halves, thirds and quarters where it can, so that a child is able to check the total."""

    def awkwardness(pair: Pair) -> tuple[int, Fraction]:
        value = Fraction(*pair)
        return 5 if value == 1 else value.denominator, value

    cards, parts = sorted(hand), []
    while len(cards) > 1:
        pair = min(combinations(cards, 2), key=awkwardness)
        parts.append(pair)
        for card in pair:
            cards.remove(card)
    return (*parts, *cards)


def _slip(mine: Sum, dice: Dice) -> Fraction:
    """A wrong total of the kind that children give."""
    slips = [mine.total + 1]
    if mine.fractions:
        tops, bottoms = map(sum, zip(*mine.fractions, strict=True))
        slips.append(sum(mine.wholes) + Fraction(tops, bottoms))
    if mine.total > 1:
        slips.append(mine.total - 1)
    return dice.pick([slip for slip in slips if slip != mine.total])


def _challenge(seen: View, skill: Skill, dice: Dice) -> Move:
    tried = {seen.seat, *(each.against for each in seen.challenges)}
    for theirs in seen.sums:
        if theirs.seat not in tried and theirs.wrong and dice.percent(skill.checks_totals):
            return Move("challenge", seat=theirs.seat, total=write_total(theirs.total))
    return Move("ready")
