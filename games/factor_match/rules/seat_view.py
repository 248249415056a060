"""What one seat may see. It says which cards match only as earned help."""

from dataclasses import dataclass

from games.factor_match.rules.cards import ACTIONS, numbers
from games.factor_match.rules.state import Event, Feedback, HouseRules, State, open_plays
from games.rules.hints import Rung
from games.rules.meanings import Subject
from games.rules.protocol import Deck
from games.rules.splits import facts_on_the_way
from games.rules.surroundings import Surroundings
from games.rules.times_tables import PAD


@dataclass(frozen=True)
class Hint:
    """A times table to look in, then that table written out, then the play. No factor: draw."""

    factor: int | None = None
    card: int | None = None
    partner: int | None = None
    rung: Rung = Rung.NUDGE

    @property
    def is_last(self) -> bool:
        return self.rung.is_top(has_play=self.factor is not None)

    @property
    def multiples(self) -> tuple[int, ...]:
        """The times table, on the rung that shows it."""
        if self.rung is not Rung.PICTURE or self.factor is None:
            return ()
        return tuple(self.factor * partner for partner in PAD)


@dataclass(kw_only=True, slots=True)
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
        cards_left=tuple(map(len, state.hands)),
        last=state.last,
        latest=state.latest,
        feedback=state.feedback[seat],
        hint=_hint(state) if my_turn and state.rung else None,
    )


def surroundings(seen: View) -> Surroundings:
    covered = int(seen.under) if seen.under and seen.under not in ACTIONS else None
    calls = [(event.factor, event.card) for event in seen.latest if event]
    if seen.last and seen.last.kind == "play":
        # The call was also true of the card that it covered.
        calls.append((seen.last.factor, covered))
    shown = [(factor, card // factor) for factor, card in calls if factor and card]
    if seen.feedback and (corrected := seen.feedback.corrected):
        shown += sorted(facts_on_the_way(*corrected))
    # After a Change, every number in the table that it named is a play.
    named = tuple(seen.named * partner for partner in PAD) if seen.named else ()
    return Surroundings(
        subject=Subject.TIMES_TABLES,
        held=tuple(numbers(seen.hand)),
        targets=(seen.target,) if seen.target else named,
        covered=covered,
        shown_facts=tuple(shown),
        is_next=seen.is_next and len(seen.cards_left) > 2,
    )


def _hint(state: State) -> Hint:
    plays = open_plays(state.hands[state.seat], state.target, state.named)
    if not plays:
        return Hint()
    # 4 × 1 = 4 teaches little, so it is shown only when nothing else goes.
    card, factor = min(plays, key=lambda play: play[0] == play[1])
    if state.rung is Rung.PLAY:
        return Hint(factor, card, card // factor, state.rung)
    return Hint(factor, rung=state.rung)
