"""A simulated child in the Equivalence Game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain, permutations
from math import prod

from games.equivalence.rules.finder import Play, easiest_plays
from games.equivalence.rules.judging import Pattern
from games.equivalence.rules.seat_view import View
from games.equivalence.rules.state import Move, Phase, Sum
from games.equivalence.rules.totals import read_total, write_total
from games.rules.claims import Help
from games.rules.dice import Dice
from games.rules.meanings import Pair
from games.rules.verdicts import Misconception as M  # noqa: N817
from games.simulation.child import VENTURES, SimulatedChild
from games.simulation.thinking import seems_equivalent

CARDS_A_TURN = 6
OVERLOOKS = 20
# Of the easiest plays of a kind, how many the child notices.
NOTICES = 4
# How often a play that they are unsure of comes out wrong.
BOTCHES = 70
CHECKS_A_TOTAL = 30


def simulated_move(child: SimulatedChild, view: View, dice: Dice) -> Move:
    match view.phase:
        case Phase.LAYING:
            return _lay(child, view, dice)
        case Phase.ADDING_UP:
            return _add_up(child, view, dice)
        case Phase.CHALLENGING:
            return _challenge(child, view, dice)
    return Move("ready")


def _lay(child: SimulatedChild, view: View, dice: Dice) -> Move:
    stop = Move("done" if view.cards_laid else "pick_up")
    if view.help == Help.SHOWN:
        return view.suggestion.move if view.suggestion else stop
    if view.cards_laid >= CARDS_A_TURN or dice.percent(OVERLOOKS):
        return stop
    found = easiest_plays(view.hand, view.rows, view.house_rules.patterns)
    if not found:
        return stop
    kind = dice.pick(sorted({play.kind for play in found}))
    noticed = [play for play in found if play.kind == kind][:NOTICES]
    known = [play for play in noticed if _knows(child, play, view)]
    if child.slips(dice):
        known = []
    play = dice.pick(known if known and not dice.percent(VENTURES) else noticed)
    if misconceived := _misconceived(child.misconception_now(dice), play, view.hand):
        return dice.pick(misconceived).move
    if play not in known:
        if not known and dice.percent(50):
            return stop
        if dice.percent(BOTCHES):
            play = _botched(play, view.hand, dice)
    return play.move


def _knows(child: SimulatedChild, play: Play, view: View) -> bool:
    if play.pattern:
        return child.knows(play.family(view.rows), play.fractions)
    joined = view.rows[play.row].fractions[:1] if play.row is not None else ()
    return play.is_copy(view.rows) or child.knows_equivalence(*joined, *play.fractions)


def _left(hand: Iterable[int], used: Sequence[Pair]) -> list[int]:
    return sorted((Counter(hand) - Counter(chain(*used))).elements())


def _fractions_from(cards: Sequence[int]) -> list[Pair]:
    return sorted({(top, bottom) for top, bottom in permutations(cards, 2)})


def _botched(play: Play, hand: Sequence[int], dice: Dice) -> Play:
    """The play with one card of its last fraction swapped for another from the hand."""
    spare = _left(hand, play.fractions)
    if not spare:
        return play
    *kept, (top, bottom) = play.fractions
    last = dice.pick([(dice.pick(spare), bottom), (top, dice.pick(spare))])
    return play._replace(fractions=(*kept, last))


def _misconceived(misconception: M | None, play: Play, hand: Sequence[int]) -> list[Play]:
    """Plays that begin as this one does, and that the misconception would finish wrongly."""
    if misconception is None or play.kind == "addition":
        return []
    kept = play.fractions[:-1]
    endings = _fractions_from(_left(hand, kept))
    if play.kind == "string":
        endings = [last for last in endings if seems_equivalent(misconception, kept[0], last)]
    elif misconception == M.REPEATS_VALUE:
        values = [Fraction(*pair) for pair in kept]
        endings = [last for last in endings if last not in kept and Fraction(*last) in values]
    elif misconception == M.SKIPS_STEP:
        beyond = _step_after(play)
        endings = [last for last in endings if Fraction(*last) == beyond]
    else:
        return []
    return [play._replace(fractions=(*kept, last)) for last in endings]


def _step_after(run: Play) -> Fraction:
    _, middle, last = (Fraction(*pair) for pair in run.fractions)
    if run.pattern == Pattern.MULTIPLES:
        return last * last / middle
    if run.pattern == Pattern.SAME_TOP:
        return 1 / (2 / last - 1 / middle)
    return 2 * last - middle


def _add_up(child: SimulatedChild, view: View, dice: Dice) -> Move:
    fractions: tuple[Pair, ...] = ()
    wholes = view.hand
    if view.house_rules.scoring_method == 2:
        # Neighbouring cards paired, small over large: a fair try, seldom the best.
        cards, odd = sorted(view.hand), len(view.hand) % 2
        wholes = tuple(cards[:odd])
        fractions = tuple(zip(cards[odd::2], cards[odd + 1 :: 2], strict=True))
    total = _total(child, Sum(view.seat, fractions, wholes, None), dice)
    return Move("total", fractions, wholes=wholes, total=total)


def _total(child: SimulatedChild, added: Sum, dice: Dice) -> str:
    """The total as the child would write it."""
    if len(added.fractions) >= 2:
        tops, bottoms = zip(*added.fractions, strict=True)
        whole = f"{sum(added.wholes)} " if added.wholes else ""
        if child.shows(M.ADDS_TOPS_AND_BOTTOMS, dice):
            return f"{whole}{sum(tops)}/{sum(bottoms)}"
        if prod(bottoms) < 10**9 and child.shows(M.ADDS_TOPS_OVER_PRODUCT, dice):
            return f"{whole}{sum(tops)}/{prod(bottoms)}"
    # Each part is a chance to go wrong.
    if all(dice.percent(child.known) for _ in added.parts):
        return write_total(added.total)
    miss = Fraction(dice.pick((-2, -1, 1, 2, 3)), added.total.denominator)
    return write_total(abs(added.total + miss))


def _challenge(child: SimulatedChild, view: View, dice: Dice) -> Move:
    tried = {view.seat, *(each.against for each in view.challenges)}
    for theirs in view.sums:
        if theirs.stated and theirs.seat not in tried and dice.percent(CHECKS_A_TOTAL):
            total = _total(child, theirs, dice)
            if Fraction(*read_total(total)) != Fraction(*theirs.stated):
                return Move("challenge", seat=theirs.seat, total=total)
    return Move("ready")
