"""What one seat may see. It says which cards match only as earned help."""

from dataclasses import dataclass

from games.factor_match.rules.cards import ACTIONS, numbers
from games.factor_match.rules.state import Event, Feedback, HouseRules, State, open_plays
from games.rules.claims import Help
from games.rules.meanings import Subject
from games.rules.protocol import Deck
from games.rules.surroundings import Surroundings
from games.rules.times_tables import PAD


@dataclass(frozen=True)
class Hint:
    """A times table to look in, and later the play itself. No factor means: draw."""

    factor: int | None = None
    card: int | None = None
    partner: int | None = None


@dataclass(frozen=True, kw_only=True)
class View:
    house_rules: HouseRules
    seat: int
    hand: Deck
    my_turn: bool
    is_next: bool
    # One of these two is set.
    target: int | None
    named: int | None
    # The card that the target covers.
    under: str | None
    # What a Change may name.
    tables: tuple[int, ...]
    pile_size: int
    can_draw: bool
    direction: int
    cards_left: tuple[int, ...]
    last: Event | None
    latest: tuple[Event | None, ...]
    feedback: Feedback | None
    hint: Hint | None


def view(state: State, seat: int) -> View:
    my_turn = seat == state.seat and not state.winners
    return View(
        house_rules=state.house_rules,
        seat=seat,
        hand=state.hands[seat],
        my_turn=my_turn,
        is_next=seat == state.seat_after(1),
        target=state.target,
        named=state.named,
        under=state.played[-2] if len(state.played) > 1 else None,
        tables=state.tables,
        pile_size=len(state.pile),
        can_draw=state.can_draw,
        direction=state.direction,
        cards_left=tuple(len(hand) for hand in state.hands),
        last=state.last,
        latest=state.latest,
        feedback=state.feedback[seat],
        hint=_hint(state) if my_turn and state.help else None,
    )


def surroundings(seen: View) -> Surroundings:
    covered = int(seen.under) if seen.under and seen.under not in ACTIONS else None
    calls = [(event.factor, event.card) for event in seen.latest if event]
    if seen.last and seen.last.kind == "play":
        # The call was also true of the card that it covered.
        calls.append((seen.last.factor, covered))
    # After a Change, every number in the table that it named is a play.
    named = tuple(seen.named * partner for partner in PAD) if seen.named else ()
    return Surroundings(
        subject=Subject.TIMES_TABLES,
        held=tuple(numbers(seen.hand)),
        targets=(seen.target,) if seen.target else named,
        covered=covered,
        shown_facts=tuple((factor, card // factor) for factor, card in calls if factor and card),
        is_next=seen.is_next and len(seen.cards_left) > 2,
    )


def _hint(state: State) -> Hint:
    plays = open_plays(state.hands[state.seat], state.target, state.named)
    if not plays:
        return Hint()
    # 4 × 1 = 4 teaches little, so it is shown only when nothing else goes.
    card, factor = min(plays, key=lambda play: play[0] == play[1])
    return Hint(factor, card, card // factor) if state.help is Help.SHOWN else Hint(factor)
