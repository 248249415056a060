"""What one seat may see."""

from dataclasses import dataclass
from fractions import Fraction

from games.equivalence.rules.clues import Clue, clue_to, play_to_hint_at
from games.equivalence.rules.finder import Play, easiest_plays, find_plays
from games.equivalence.rules.scoring import caught_by
from games.equivalence.rules.state import (
    Challenge,
    Event,
    HouseRules,
    Phase,
    Row,
    State,
    Sum,
    WrongTry,
)
from games.equivalence.rules.totals import Part, best_arrangement, total_of
from games.rules.claims import Help
from games.rules.hints import Rung
from games.rules.meanings import Subject
from games.rules.surroundings import Surroundings


@dataclass(frozen=True)
class Result:
    """One seat's round, once it is scored. A player who went out has no sum."""

    seat: int
    sum: Sum | None
    caught_by: tuple[int, ...]
    scores: tuple[Fraction, ...]
    total: Fraction
    leads: bool


@dataclass(frozen=True, kw_only=True)
class View:
    seat: int
    house_rules: HouseRules
    round: int
    phase: Phase
    due: tuple[int, ...]
    hand: tuple[int, ...]
    pile: int
    rows: tuple[Row, ...]
    last: Event | None
    went_out: int | None
    totals: tuple[Fraction, ...]

    # These five are empty unless it is this seat's turn.
    cards_laid: int
    wrong_try: WrongTry | None
    # How the next claim will be logged, and the hint that is on the screen.
    help: Help
    rung: Rung
    # The play behind a hint, or None if there is none to make.
    suggestion: Play | None

    # A seat sees only its own sum until everyone has one, and only its own challenges.
    sums: tuple[Sum, ...]
    challenges: tuple[Challenge, ...]
    results: tuple[Result, ...]

    @property
    def is_due(self) -> bool:
        return self.seat in self.due

    @property
    def hint_is_last(self) -> bool:
        return self.rung.is_top(has_play=self.suggestion is not None)

    @property
    def clue(self) -> Clue | None:
        """For the rungs that have a picture."""
        if self.suggestion is None or self.rung < Rung.PICTURE:
            return None
        return clue_to(self.suggestion, self.rows)

    @property
    def best(self) -> tuple[Part, ...]:
        return best_arrangement(self.hand)

    @property
    def best_total(self) -> Fraction:
        return total_of(self.best)


def view(state: State, seat: int) -> View:
    hand, totals = state.hands[seat], state.totals
    my_turn = state.phase == Phase.LAYING and seat in state.due
    rung = state.rung if my_turn else Rung.NONE
    open_plays = easiest_plays(hand, state.rows, state.house_rules.patterns) if rung else ()
    secret = state.phase == Phase.ADDING_UP
    scored = state.phase in (Phase.RESULTS, Phase.OVER)
    return View(
        seat=seat,
        house_rules=state.house_rules,
        round=state.round,
        phase=state.phase,
        due=state.due,
        hand=hand,
        pile=len(state.pile),
        rows=state.rows,
        last=state.last,
        went_out=next((each for each in state.seats if not state.hands[each]), None),
        totals=totals,
        cards_laid=state.cards_laid if my_turn else 0,
        wrong_try=state.wrong_try if my_turn else None,
        help=state.help if my_turn else Help.NONE,
        rung=rung,
        suggestion=play_to_hint_at(open_plays, state.rows),
        sums=tuple(each for each in state.sums if each.seat == seat or not secret),
        challenges=tuple(each for each in state.challenges if each.seat == seat),
        results=tuple(_result(state, each, totals) for each in state.seats if scored),
    )


def _result(state: State, seat: int, totals: tuple[Fraction, ...]) -> Result:
    theirs = next((each for each in state.sums if each.seat == seat), None)
    scores = tuple(scores[seat] for scores in state.scores)
    caught = caught_by(state, theirs) if theirs else ()
    return Result(seat, theirs, caught, scores, totals[seat], totals[seat] == min(totals))


def surroundings(seen: View) -> Surroundings | None:
    """None while totals are being checked and results read, which need the whole screen."""
    if seen.phase not in (Phase.LAYING, Phase.ADDING_UP):
        return None
    seats = len(seen.totals)
    return Surroundings(
        subject=Subject.FRACTIONS,
        held=seen.hand,
        laid=seen.last.fractions if seen.last else (),
        shown_strings=tuple(row.fractions for row in seen.rows if row.pattern is None),
        is_next=seen.phase == Phase.LAYING and seats > 2 and (seen.due[0] + 1) % seats == seen.seat,
    )


def plays(seen: View) -> list[Play]:
    """Every shortest play in this seat's hand. `play.move` makes it."""
    return list(find_plays(seen.hand, seen.rows, patterns=seen.house_rules.patterns))
