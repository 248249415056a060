from collections import Counter
from dataclasses import dataclass, replace
from typing import TypedDict

from games.rules.claims import ClaimKind
from games.rules.meanings import Product, Subject
from games.rules.protocol import IllegalMove, Outcome, Rules, Standing
from games.rules.verdicts import OwnMistake, Verdict


class SquareDetail(TypedDict):
    root: int
    said: int


NOT_SQUARE = OwnMistake("not_square", Subject.TIMES_TABLES)
SQUARE = ClaimKind(
    name="square",
    detail=SquareDetail,
    means=lambda detail, _: Product(detail["root"], detail["root"], detail["said"]),
    phrase="games/squares/square.html",
    usual_times=(None, 3000),
)


@dataclass(frozen=True)
class HouseRules:
    largest: int = 9


@dataclass(frozen=True)
class Move:
    said: int


@dataclass(frozen=True)
class State:
    pile: tuple[str, ...]
    done: tuple[str, ...] = ()
    seat: int = 0


def apply(state, seat, move):
    if seat not in standing(state).due:
        raise IllegalMove("not_your_turn")
    root = int(state.pile[0])
    claim = SQUARE.claim(
        {"root": root, "said": move.said},
        verdict=Verdict(None if move.said == root**2 else NOT_SQUARE.name),
        question=f"{root}²",
        answer=str(move.said),
        expected=str(root**2),
        times_table=root,
    )
    return Outcome(State(state.pile[1:], state.done + state.pile[:1], 1 - seat), (claim,))


def standing(state):
    return Standing(
        due=frozenset([state.seat] if state.pile else []),
        turn=len(state.done),
        first_seat=0,
        cards_left=(0, 0),
        wrong_tries=(0, 0),
        winners=() if state.pile else (0, 1),
    )


FIRST = Rules(
    name="squares",
    version=1,
    seats=range(2, 3),
    house_rules_type=HouseRules,
    state_type=State,
    move_type=Move,
    claim_kinds=(SQUARE,),
    own_mistakes=(NOT_SQUARE,),
    deck=lambda house_rules, focus: tuple(map(str, range(6, house_rules.largest + 1))),
    check_deck=lambda deck: None,
    start=lambda setup: State(setup.deck),
    apply=apply,
    standing=standing,
    view=lambda state, seat: state.pile[:1],
    bot_move=lambda view, level, dice: Move(int(view[0]) ** 2),
    stand_in_move=lambda view, dice: Move(int(view[0]) ** 2),
    simulated_move=lambda child, view, dice: Move(int(view[0]) ** 2),
    cards=lambda state: Counter(state.pile + state.done),
)


def apply_with_another_go(state, seat, move):
    """A wrong answer leaves the card where it is."""
    outcome = apply(state, seat, move)
    return outcome if outcome.claims[0].verdict.ok else replace(outcome, state=state)


SECOND = replace(FIRST, version=2, apply=apply_with_another_go)
# A test releases the second version, part way through a game.
VERSIONS = [FIRST]
