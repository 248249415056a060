"""The end of a round: totals, challenges and scores. Everyone who is due moves at once."""

from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any

from games.equivalence.rules.claim_kinds import CHALLENGE, TOTAL, SumDetail
from games.equivalence.rules.dealing import deal
from games.equivalence.rules.state import PENALTY, Challenge, Move, Phase, State, Sum
from games.equivalence.rules.totals import judge_total, read_total, write_total
from games.rules.protocol import IllegalMove, Outcome


def end_round(state: State) -> State:
    return _begin(state, Phase.ADDING_UP, [seat for seat in state.seats if state.hands[seat]])


def state_total(state: State, seat: int, move: Move) -> Outcome[State]:
    hand, method = state.hands[seat], state.house_rules.scoring_method
    if method == 1:
        mine = Sum(seat, (), hand, read_total(move.total))
    else:
        _check_arrangement(hand, [*chain(*move.fractions), *move.wholes])
        mine = Sum(seat, move.fractions, move.wholes, read_total(move.total))
    claim = TOTAL.claim(
        {**_detail(mine, move.total), "method": method}, **_judged(mine, move.total, hand)
    )
    return Outcome(_hand_in(state, mine), (claim,))


def give_no_total(state: State, seat: int, move: Move) -> Outcome[State]:
    return Outcome(_hand_in(state, Sum(seat, (), state.hands[seat], None)))


def leave_unfinished(state: State, seat: int, move: Move) -> Outcome[State]:
    """An arrangement whose time ran out before its total was given."""
    if state.house_rules.scoring_method == 1:
        raise IllegalMove("not_now")
    _check_arrangement(state.hands[seat], [*chain(*move.fractions), *move.wholes])
    return Outcome(_hand_in(state, Sum(seat, move.fractions, move.wholes, None)))


def challenge(state: State, seat: int, move: Move) -> Outcome[State]:
    theirs = next((each for each in open_to_challenge(state, seat) if each.seat == move.seat), None)
    if theirs is None or theirs.stated is None:
        raise IllegalMove("cannot_challenge")
    stated = read_total(move.total)
    if Fraction(*stated) == Fraction(*theirs.stated):
        raise IllegalMove("same_total")
    claim = CHALLENGE.claim(
        {**_detail(theirs, move.total), "challenged": list(theirs.stated)},
        **_judged(theirs, move.total, state.hands[seat]),
    )
    state = replace(state, challenges=(*state.challenges, Challenge(seat, theirs.seat, stated)))
    return Outcome(state if open_to_challenge(state, seat) else _step_out(state, seat), (claim,))


def be_ready(state: State, seat: int, move: Move) -> Outcome[State]:
    return Outcome(_step_out(state, seat))


def open_to_challenge(state: State, seat: int) -> list[Sum]:
    tried = {each.against for each in state.challenges if each.seat == seat}
    return [each for each in state.sums if each.stated and each.seat not in {seat, *tried}]


def caught_by(state: State, theirs: Sum) -> tuple[int, ...]:
    """Who showed that this total was wrong, by giving the right one."""
    return tuple(
        each.seat
        for each in state.challenges
        if each.against == theirs.seat and Fraction(*each.stated) == theirs.total
    )


def _check_arrangement(hand: tuple[int, ...], used: list[int]) -> None:
    if not set(used) <= set(hand):
        raise IllegalMove("card_not_held")
    if any(used.count(card) > hand.count(card) for card in set(used)):
        raise IllegalMove("card_used_twice")
    if len(used) < len(hand):
        raise IllegalMove("cards_left_out")


def _hand_in(state: State, mine: Sum) -> State:
    sums = sorted((*state.sums, mine), key=lambda each: each.seat)
    return _step_out(replace(state, sums=tuple(sums)), mine.seat)


def _step_out(state: State, seat: int) -> State:
    """This seat has finished the phase; the last to do so begins the next."""
    waiting = tuple(other for other in state.due if other != seat)
    if waiting:
        return replace(state, due=waiting)
    if state.phase == Phase.RESULTS:
        more = state.round < state.house_rules.rounds
        return deal(state) if more else _begin(state, Phase.OVER, [])
    if state.phase == Phase.ADDING_UP and state.house_rules.scoring_method == 2:
        challengers = [each for each in state.seats if open_to_challenge(state, each)]
        if challengers:
            return _begin(state, Phase.CHALLENGING, challengers)
    scores = [Fraction(0) for _ in state.seats]
    for each in state.sums:
        scores[each.seat] = each.total + (PENALTY if caught_by(state, each) else 0)
    state = replace(state, scores=(*state.scores, tuple(scores)))
    return _begin(state, Phase.RESULTS, list(state.seats))


def _begin(state: State, phase: Phase, due: list[int]) -> State:
    return replace(state, phase=phase, due=tuple(due), turn=state.turn + 1)


def _detail(added: Sum, written: str) -> SumDetail:
    return {
        "parts": [*([top, bottom] for top, bottom in added.fractions), *added.wholes],
        "stated": list(read_total(written)),
    }


def _judged(added: Sum, written: str, hand: tuple[int, ...]) -> dict[str, Any]:
    verdict = judge_total(added.parts, Fraction(*read_total(written)))
    terms = [f"{top}/{bottom}" for top, bottom in added.fractions] + list(map(str, added.wholes))
    return {
        "verdict": verdict,
        "question": " + ".join(terms),
        "answer": " ".join(written.split()),
        "expected": write_total(added.total),
        # With a single part there is nothing to add.
        "telling": len(terms) > 1 or not verdict.ok,
        "hand": list(map(str, hand)),
    }
