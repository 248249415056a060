"""One move: check it, judge it, and move the cards."""

from dataclasses import replace
from typing import Any

from games.factor_match.rules import claims
from games.factor_match.rules.cards import CHANGE, REVERSE, SKIP, in_order
from games.factor_match.rules.state import Event, Feedback, Move, State, open_plays
from games.rules.dice import Dice
from games.rules.hints import Rung
from games.rules.protocol import Deck, IllegalMove, Outcome
from games.rules.times_tables import PAD
from games.rules.verdicts import Mistake

# A teacher's deck can hold cards that never go, while the rest circle for ever.
LAST_TURN = 300


def apply(state: State, seat: int, move: Move) -> Outcome[State]:
    if state.winners or seat != state.seat:
        raise IllegalMove("not_your_turn")
    match move.action:
        case "play":
            return _play(state, move)
        case "change":
            return _change(state, move)
        case "draw":
            return _draw(state, move)
        case "hint":
            return _hint(state)


def _play(state: State, move: Move) -> Outcome[State]:
    card = move.card
    factor = state.named if move.factor is None else move.factor
    if card is None:
        raise IllegalMove("card_not_held")
    laid = (move.along_with, str(card)) if move.along_with else (str(card),)
    after = _lay(state, laid)
    if factor is None or factor not in PAD:
        raise IllegalMove("no_factor")
    if state.named not in (None, factor):
        raise IllegalMove("factor_is_fixed")

    call = claims.call(state, card, factor)
    feedback = Feedback(mistake=call.verdict.mistake, target=state.target, card=card, factor=factor)
    if not call.verdict.ok:
        return Outcome(_wrong_call(state, feedback), (call,))

    made = [call]
    if state.house_rules.complete_the_fact:
        if move.partner is None or move.partner not in PAD:
            raise IllegalMove("fact_not_completed")
        made.append(claims.completion(state, card, factor, move.partner))
        feedback = replace(feedback, mistake=made[-1].verdict.mistake, given=move.partner)

    skips = move.along_with == SKIP
    event = Event(
        kind="play",
        seat=state.seat,
        card=card,
        factor=factor,
        along_with=move.along_with,
        skipped=state.seat_after(1) if skips else None,
    )
    direction = -state.direction if move.along_with == REVERSE else state.direction
    after = _show(after, move, event, feedback, named=None, direction=direction)
    return Outcome(_end_turn(after, steps=2 if skips else 1), tuple(made))


def _wrong_call(state: State, feedback: Feedback) -> State:
    if state.house_rules.wrong_call_costs_a_card and state.can_draw:
        state, drawn = _take_card(state)
        feedback = replace(feedback, drawn=drawn)
    return replace(state, feedback=_told(state, feedback), wrong_tries=state.wrong_tries + 1)


def _change(state: State, move: Move) -> Outcome[State]:
    after = _lay(state, (CHANGE,))
    if move.along_with:
        raise IllegalMove("needs_a_number_card")
    if move.factor not in state.tables:
        raise IllegalMove("cannot_name")
    event = Event(kind="change", seat=state.seat, factor=move.factor)
    return Outcome(_end_turn(_show(after, move, event, named=move.factor)))


def _draw(state: State, move: Move) -> Outcome[State]:
    if open_plays(state.hands[state.seat], state.target, state.named):
        feedback = Feedback(mistake=Mistake.MISSED_MATCH, target=state.target, factor=state.named)
        refused = replace(state, feedback=_told(state, feedback), wrong_tries=state.wrong_tries + 1)
        return Outcome(refused, (claims.missed_match(state),))
    if not state.can_draw:
        event = Event(kind="pass", seat=state.seat)
        return Outcome(_end_turn(_show(state, move, event, passes=state.passes + 1)))
    after, drawn = _take_card(state)
    event = Event(kind="draw", seat=state.seat, reshuffled=after.reshuffles > state.reshuffles)
    return Outcome(_show(after, move, event, Feedback(drawn=drawn)))


def _hint(state: State) -> Outcome[State]:
    plays = open_plays(state.hands[state.seat], state.target, state.named)
    asked = state.rung.climbed(has_play=bool(plays))
    return Outcome(replace(state, feedback=_told(state, None), asked=asked))


def _lay(state: State, laid: Deck) -> State:
    hand = list(state.hands[state.seat])
    for card in laid:
        if card not in hand:
            raise IllegalMove("card_not_held")
        hand.remove(card)
    return replace(
        state,
        hands=_holding(state, tuple(hand)),
        played=state.played + laid,
        previous_target=state.target,
        passes=0,
    )


def _take_card(state: State) -> tuple[State, str]:
    if not state.pile:
        dice = Dice(state.seed, "reshuffle", state.reshuffles)
        state = replace(
            state,
            pile=dice.shuffled(state.played[:-1]),
            played=state.played[-1:],
            reshuffles=state.reshuffles + 1,
        )
    drawn = state.pile[0]
    hand = in_order((*state.hands[state.seat], drawn))
    return replace(state, hands=_holding(state, hand), pile=state.pile[1:]), drawn


def _end_turn(state: State, steps: int = 1) -> State:
    sizes = [len(hand) for hand in state.hands]
    if min(sizes) == 0 or state.passes == len(sizes) or state.turn == LAST_TURN:
        winners = tuple(seat for seat, size in enumerate(sizes) if size == min(sizes))
        state = replace(state, winners=winners)
    return replace(
        state, seat=state.seat_after(steps), turn=state.turn + 1, wrong_tries=0, asked=Rung.NONE
    )


def _show(
    state: State, move: Move, event: Event, feedback: Feedback | None = None, **changes: Any
) -> State:
    """Everyone sees the event. Feedback is for a move that the player made themselves."""
    last, told = state.last, _told(state, None if move.stood_in else feedback)
    # A turn never ends on a draw, so a draw just before this event was in the same turn.
    drew = last.drew if last and last.kind == "draw" and last.stood_in == move.stood_in else 0
    latest = list(state.latest)
    latest[event.seat] = replace(event, drew=drew + (event.kind == "draw"), stood_in=move.stood_in)
    if event.skipped is not None:
        latest[event.skipped] = Event(kind="skipped", seat=event.skipped)
    return replace(state, feedback=told, latest=tuple(latest), last_seat=event.seat, **changes)


def _holding(state: State, hand: Deck) -> tuple[Deck, ...]:
    return (*state.hands[: state.seat], hand, *state.hands[state.seat + 1 :])


def _told(state: State, feedback: Feedback | None) -> tuple[Feedback | None, ...]:
    return (*state.feedback[: state.seat], feedback, *state.feedback[state.seat + 1 :])
