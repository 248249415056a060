"""What a move claims, as docs/log.md describes it. `state` is always the one before the move."""

from functools import partial

from games.factor_match.rules.judging import judge_call, judge_change, tables_of
from games.factor_match.rules.state import State, open_plays
from games.rules.claims import Claim, Kind, Mistake, Verdict


def call(state: State, card: int, factor: int) -> Claim:
    if state.target is None:
        matches = [number for number, _ in _open_plays(state)]
        return _claim(state)(
            kind=Kind.CHANGE_MATCH,
            verdict=judge_change(factor, card),
            question=f"□ on ×{factor}",
            answer=str(card),
            expected=_listed(matches),
            times_table=factor,
            detail={"card": card, "factor": factor},
        )
    return _claim(state)(
        kind=Kind.CALL,
        verdict=judge_call(state.target, card, factor),
        question=f"{card} on {state.target}",
        answer=str(factor),
        expected=_listed(sorted(tables_of(card) & tables_of(state.target))),
        times_table=None if factor == 1 else factor,
        detail={
            "target": state.target,
            "card": card,
            "factor": factor,
            "previous_target": state.previous_target,
        },
    )


def completion(state: State, card: int, factor: int, given: int) -> Claim:
    return _claim(state)(
        kind=Kind.COMPLETION,
        verdict=Verdict(None if factor * given == card else Mistake.WRONG_FACT),
        question=f"{factor} × □ = {card}",
        answer=str(given),
        expected=str(card // factor),
        times_table=factor,
        detail={"card": card, "factor": factor, "given": given},
    )


def missed_match(state: State) -> Claim:
    return _claim(state)(
        kind=Kind.MISSED_MATCH,
        verdict=Verdict(Mistake.MISSED_MATCH),
        question=f"□ on ×{state.named}" if state.target is None else f"□ on {state.target}",
        answer="draw",
        expected=_listed(sorted({number for number, _ in _open_plays(state)})),
        times_table=state.named,
        detail={"target": state.target, "named": state.named},
    )


def _claim(state: State) -> partial[Claim]:
    return partial(
        Claim,
        try_number=state.wrong_tries + 1,
        help=state.help,
        hand=list(state.hands[state.seat]),
        open_plays=[list(play) for play in _open_plays(state)],
    )


def _open_plays(state: State) -> list[tuple[int, int]]:
    return open_plays(state.hands[state.seat], state.target, state.named)


def _listed(answers: list[int]) -> str:
    return ", ".join(map(str, answers))
