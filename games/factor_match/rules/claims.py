"""What a move claims, as docs/log.md describes it. `state` is always the one before the move."""

from typing import Any

from games.factor_match.rules.claim_kinds import CALL, CHANGE_MATCH, COMPLETION, MISSED_MATCH
from games.factor_match.rules.judging import judge_call, judge_change
from games.factor_match.rules.state import State, open_plays
from games.rules.claims import Claim
from games.rules.times_tables import tables_of
from games.rules.verdicts import Mistake, Verdict


def call(state: State, card: int, factor: int) -> Claim:
    if state.target is None:
        return CHANGE_MATCH.claim(
            {"card": card, "factor": factor},
            verdict=judge_change(factor, card),
            question=f"□ on ×{factor}",
            answer=str(card),
            expected=_listed([number for number, _ in _open_plays(state)]),
            times_table=factor,
            **_circumstances(state),
        )
    return CALL.claim(
        {
            "target": state.target,
            "card": card,
            "factor": factor,
            "previous_target": state.previous_target,
        },
        verdict=judge_call(state.target, card, factor),
        question=f"{card} on {state.target}",
        answer=str(factor),
        expected=_listed(sorted(tables_of(card) & tables_of(state.target))),
        times_table=None if factor == 1 else factor,
        **_circumstances(state),
    )


def completion(state: State, card: int, factor: int, given: int) -> Claim:
    return COMPLETION.claim(
        {"card": card, "factor": factor, "given": given},
        verdict=Verdict(None if factor * given == card else Mistake.WRONG_FACT),
        question=f"{factor} × □ = {card}",
        answer=str(given),
        expected=str(card // factor),
        times_table=factor,
        **_circumstances(state),
    )


def missed_match(state: State) -> Claim:
    return MISSED_MATCH.claim(
        {"target": state.target, "named": state.named},
        verdict=Verdict(Mistake.MISSED_MATCH),
        question=f"□ on ×{state.named}" if state.target is None else f"□ on {state.target}",
        answer="draw",
        expected=_listed(sorted({number for number, _ in _open_plays(state)})),
        times_table=state.named,
        **_circumstances(state),
    )


def _circumstances(state: State) -> dict[str, Any]:
    return {
        "try_number": state.wrong_tries + 1,
        "help": state.rung.help,
        "hand": list(state.hands[state.seat]),
        "open_plays": [list(play) for play in _open_plays(state)],
    }


def _open_plays(state: State) -> list[tuple[int, int]]:
    return open_plays(state.hands[state.seat], state.target, state.named)


def _listed(answers: list[int]) -> str:
    return ", ".join(map(str, answers))
