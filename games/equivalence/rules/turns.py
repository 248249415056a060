"""A turn: laying strings, runs and additions, or picking up."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any

from games.equivalence.rules import claim_kinds
from games.equivalence.rules.finder import Play, copies_last, easiest_plays, find_plays, next_values
from games.equivalence.rules.judging import (
    Pattern,
    family_of,
    judge_addition,
    judge_run,
    judge_string,
)
from games.equivalence.rules.scoring import end_round
from games.equivalence.rules.state import PICK_UP, Event, Move, Row, State, WrongTry
from games.rules.claims import Claim
from games.rules.hints import Rung
from games.rules.meanings import Pair
from games.rules.protocol import IllegalMove, Outcome
from games.rules.verdicts import Verdict

LOGGED_OF_EACH_KIND = 3


def lay_string(state: State, seat: int, move: Move) -> Outcome[State]:
    rest = _hand_after(state.hands[seat], move.fractions)
    claim = claim_kinds.STRING.claim(
        {"fractions": _listed(move.fractions)},
        verdict=judge_string(move.fractions),
        question="string",
        answer=_written(move.fractions, " = "),
        family=family_of(move.fractions),
        telling=not Play("string", move.fractions).is_copy(state.rows),
        **_circumstances(state),
    )
    if claim.verdict.mistake:
        return _send_back(state, claim, WrongTry(claim.verdict.mistake, move.fractions, None))
    event = Event(seat, "string", len(state.rows), move.fractions, move.stood_in)
    return Outcome(_accept(state, event, Row(move.fractions, None, seat), rest), (claim,))


def lay_run(state: State, seat: int, move: Move) -> Outcome[State]:
    rest, pattern = _hand_after(state.hands[seat], move.fractions), move.pattern
    if pattern is None or pattern not in state.house_rules.patterns:
        raise IllegalMove("pattern_not_allowed")
    claim = claim_kinds.RUN.claim(
        {"fractions": _listed(move.fractions), "pattern": str(pattern)},
        verdict=judge_run(move.fractions, pattern),
        question=f"run: {pattern.replace('_', ' ')}",
        answer=_written(move.fractions),
        family=family_of(move.fractions, pattern),
        **_circumstances(state),
    )
    if claim.verdict.mistake:
        return _send_back(state, claim, WrongTry(claim.verdict.mistake, move.fractions, pattern))
    event = Event(seat, "run", len(state.rows), move.fractions, move.stood_in)
    return Outcome(_accept(state, event, Row(move.fractions, pattern, seat), rest), (claim,))


def add(state: State, seat: int, move: Move) -> Outcome[State]:
    rest = _hand_after(state.hands[seat], move.fractions)
    if move.row is None or move.row not in range(len(state.rows)):
        raise IllegalMove("no_such_row")
    row = state.rows[move.row]
    verdict = judge_addition(row.fractions, move.fractions, row.pattern)
    play = Play("addition", move.fractions, row.pattern, move.row)
    claim = claim_kinds.ADDITION.claim(
        {
            "fractions": _listed(move.fractions),
            "existing": _listed(row.fractions),
            "pattern": str(row.pattern) if row.pattern else None,
        },
        verdict=verdict,
        question=f"add to {_written(row.fractions, ', ' if row.pattern else ' = ')}",
        answer=_written(move.fractions),
        expected=" or ".join(map(str, next_values(row))),
        family=play.family(state.rows),
        telling=not (verdict.ok and play.is_copy(state.rows)),
        **_circumstances(state),
    )
    if verdict.mistake:
        wrong_try = WrongTry(verdict.mistake, move.fractions, row.pattern, row.fractions)
        return _send_back(state, claim, wrong_try)
    longer = replace(row, fractions=row.fractions + move.fractions)
    event = Event(seat, "add", move.row, move.fractions, move.stood_in)
    return Outcome(_accept(state, event, longer, rest), (claim,))


def pick_up(state: State, seat: int, move: Move) -> Outcome[State]:
    if state.cards_laid:
        raise IllegalMove("already_laid")
    taken = state.pile[:PICK_UP]
    claim = claim_kinds.PICK_UP.claim(
        {},
        verdict=Verdict(),
        question="lay or pick up",
        answer="pick up" if taken else "pass",
        telling=False,
        **_circumstances(state),
    )
    state = replace(
        state,
        hands=_with_hand(state, seat, state.hands[seat] + taken),
        pile=state.pile[PICK_UP:],
        passes=0 if taken else state.passes + 1,
        last=Event(seat, "pick_up" if taken else "pass", stood_in=move.stood_in),
    )
    return Outcome(_end_turn(state), (claim,))


def finish(state: State, seat: int, move: Move) -> Outcome[State]:
    if not state.cards_laid:
        raise IllegalMove("nothing_laid")
    return Outcome(_end_turn(state))


def ask_for_a_hint(state: State, seat: int, move: Move) -> Outcome[State]:
    has_play = bool(easiest_plays(state.hands[seat], state.rows, state.house_rules.patterns))
    asked = state.rung.climbed(has_play=has_play)
    helped = tuple(sorted({*state.helped, seat})) if has_play else state.helped
    return Outcome(replace(state, asked=asked, helped=helped, wrong_try=None))


def _hand_after(hand: tuple[int, ...], fractions: tuple[Pair, ...]) -> tuple[int, ...]:
    if not fractions:
        raise IllegalMove("no_fractions")
    held, used = Counter(hand), Counter(chain(*fractions))
    if not used <= held:
        raise IllegalMove("card_used_twice" if used.keys() <= held.keys() else "card_not_held")
    return tuple((held - used).elements())


def _with_hand(state: State, seat: int, hand: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    return (*state.hands[:seat], tuple(sorted(hand)), *state.hands[seat + 1 :])


def _send_back(state: State, claim: Claim, wrong_try: WrongTry) -> Outcome[State]:
    return Outcome(replace(state, wrong_tries=state.wrong_tries + 1, wrong_try=wrong_try), (claim,))


def _accept(state: State, event: Event, row: Row, rest: tuple[int, ...]) -> State:
    if row.pattern:
        # A run with the same top reads by its bottoms: 1/2, 1/3, 1/4.
        falling = row.pattern == Pattern.SAME_TOP
        ordered = sorted(row.fractions, key=lambda pair: Fraction(*pair), reverse=falling)
        row = replace(row, fractions=tuple(ordered))
    place = event.row or 0
    state = replace(
        state,
        hands=_with_hand(state, event.seat, rest),
        rows=(*state.rows[:place], row, *state.rows[place + 1 :]),
        passes=0,
        last=event,
        cards_laid=state.cards_laid + 2 * len(event.fractions),
        wrong_try=None,
        asked=Rung.NONE,
    )
    return state if rest else _end_turn(state)


def _end_turn(state: State) -> State:
    seat = state.due[0]
    hint_is_spent = state.cards_laid and not state.asked
    state = replace(
        state,
        turn=state.turn + 1,
        due=((seat + 1) % len(state.seats),),
        helped=tuple(each for each in state.helped if each != seat or not hint_is_spent),
        cards_laid=0,
        wrong_tries=0,
        wrong_try=None,
        asked=Rung.NONE,
    )
    return end_round(state) if not all(state.hands) or _is_stuck(state) else state


def _is_stuck(state: State) -> bool:
    if state.pile:
        return False
    patterns = state.house_rules.patterns
    return state.passes == len(state.seats) or not any(
        any(find_plays(hand, state.rows, patterns=patterns)) for hand in state.hands
    )


def _circumstances(state: State) -> dict[str, Any]:
    hand = state.hands[state.due[0]]
    return {
        "try_number": state.wrong_tries + 1,
        "help": state.help,
        "hand": list(map(str, hand)),
        "open_plays": _open_plays(state, hand),
    }


def _open_plays(state: State, hand: tuple[int, ...]) -> list[dict[str, Any]]:
    """A sample for the log, the easiest first: a few of each kind, each in a different family."""
    families: dict[str, set[int | None]] = {}
    sample = []
    found = easiest_plays(hand, state.rows, state.house_rules.patterns)
    for play in copies_last(found, state.rows):
        seen = families.setdefault(play.kind, set())
        if len(seen) < LOGGED_OF_EACH_KIND and (family := play.family(state.rows)) not in seen:
            seen.add(family)
            sample.append(
                {"kind": play.kind, "fractions": _listed(play.fractions), "family": family}
            )
    return sample


def _listed(fractions: Iterable[Pair]) -> list[list[int]]:
    return [list(pair) for pair in fractions]


def _written(fractions: Iterable[Pair], between: str = ", ") -> str:
    return between.join(f"{top}/{bottom}" for top, bottom in fractions)
