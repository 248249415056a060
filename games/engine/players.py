"""Who is at a game, as everyone there sees them."""

from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from games.engine import stand_ins, timers
from games.engine.parts import MOST_REMEMBERED, filled
from games.engine.seats import Seated
from games.engine.snapshot import Snapshot
from games.models import Seat

BOT_NAMES = ("Bolt", "Pixel", "Gizmo", "Dot", "Sprocket", "Widget")


class Player(NamedTuple):
    number: int
    name: str
    is_bot: bool
    is_away: bool
    is_due: bool
    cards_left: int | None
    won: bool
    stand_in_won: bool = False
    is_me: bool = False
    badge: str = ""

    @property
    def initial(self) -> str:
        return next(filter(str.isalnum, self.name), "").upper()

    @property
    def stand_in(self) -> str:
        return stand_ins.bot_for(None if self.is_me else self.name)

    @property
    def winner(self) -> str:
        """Who won in this seat, if anyone did."""
        return self.stand_in if self.stand_in_won else self.name if self.won else ""

    def as_html(self, language: str, *, by_name: bool = False) -> SafeString:
        return _badge(self, language, by_name)


# A move changes one or two of a game's badges.
@lru_cache(maxsize=MOST_REMEMBERED)
def _badge(player: Player, language: str, by_name: bool) -> SafeString:
    return filled(
        "games/play/player.html",
        language,
        {"number": player.number, "name": player.name, "initial": player.initial},
        badge=player.badge,
        is_me=player.is_me,
        by_name=by_name,
        is_bot=player.is_bot,
        is_away=player.is_away,
        is_due=player.is_due,
        cards_left=player.cards_left,
    )


def seat_name(seat: Seat | Seated) -> str:
    # An erased child's name is blank for the moment before they lose the seat.
    if seat.student and seat.student.display_name:
        return seat.student.display_name
    return BOT_NAMES[seat.number] if seat.bot_level else gettext("A former student")


def players_of(snapshot: Snapshot, replay: bool) -> list[Player]:
    standing = snapshot.standing
    due = standing.due if standing and replay else snapshot.due
    shows_away = not (replay or snapshot.game.over)
    winners = [snapshot.seats[number] for number in standing.winners] if standing else []
    not_their_own = stand_ins.wins_among(winners) if winners else set()
    return [
        Player(
            number=seat.number,
            name=seat_name(seat),
            badge=seat.student.badge if seat.student else "",
            is_bot=bool(seat.bot_level),
            is_away=shows_away and not (seat.bot_level or timers.is_here(seat, snapshot.now)),
            is_due=seat.number in due,
            cards_left=standing.cards_left[seat.number] if standing else None,
            won=seat in winners and seat not in not_their_own,
            stand_in_won=seat in not_their_own,
        )
        for seat in snapshot.seats
    ]
