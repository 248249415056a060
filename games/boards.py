"""One seat's picture of a game, as HTML."""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games import timers
from games.models import Seat
from games.rules.protocol import IDLE_SECONDS
from games.snapshot import Snapshot

BOT_NAMES = ("Bolt", "Pixel", "Gizmo", "Dot", "Sprocket", "Widget")
NUDGE_SECONDS = 45


@dataclass(frozen=True)
class Player:
    name: str
    initial: str
    is_bot: bool
    is_away: bool
    is_me: bool
    is_due: bool
    cards_left: int | None
    won: bool

    @property
    def badge(self) -> SafeString:
        return _badge(self, get_language())


# Most badges are the same from one move to the next, and a board is drawn for every seat.
@lru_cache(maxsize=4096)
def _badge(player: Player, language: str) -> SafeString:
    return render_to_string("games/play/player.html", {"player": player})


def seat_name(seat: Seat) -> str:
    if seat.student:
        return seat.student.display_name
    return BOT_NAMES[seat.number] if seat.bot_level else gettext("A former student")


def players(snapshot: Snapshot, me: Seat, *, replay: bool = False) -> list[Player]:
    standing = snapshot.standing
    due = standing.due if standing and replay else snapshot.due
    shows_away = not (replay or snapshot.game.over)
    return [
        Player(
            name=(name := seat_name(seat)),
            initial=next(filter(str.isalnum, name), "").upper(),
            is_bot=bool(seat.bot_level),
            is_away=shows_away
            and not (seat is me or seat.bot_level or timers.is_here(seat, snapshot.now)),
            is_me=seat is me and not replay,
            is_due=seat.number in due,
            cards_left=standing.cards_left[seat.number] if standing else None,
            won=bool(standing and seat.number in standing.winners),
        )
        for seat in snapshot.seats
    ]


def render(snapshot: Snapshot, seat: Seat, *, replay: bool = False) -> str:
    game, standing = snapshot.game, snapshot.standing
    # The template is given the seat's view and public facts, never the game's row or state.
    context = {
        "game_id": game.pk,
        "sequence": game.sequence,
        "status": game.status,
        "paused": game.paused,
        "in_lesson": game.lesson_id is not None,
        "in_group": game.group_id is not None,
        "players": players(snapshot, seat, replay=replay),
        "me": seat.number,
        "replay": replay,
    }
    if standing:
        prompt = snapshot.prompts[seat.number]
        has_timers = seat.student is not None and not seat.student.no_timers
        context |= {
            "board_template": f"games/{game.rules_name}/board.html",
            "view": snapshot.rules.view(snapshot.state, seat.number),
            "standing": standing,
            "my_turn": seat.number in snapshot.due and not replay,
            "prompt": prompt.number,
            "prompt_age": int((snapshot.now - prompt.since).total_seconds()),
            "nudge_after": NUDGE_SECONDS if has_timers and standing.patience >= IDLE_SECONDS else 0,
        }
    return render_to_string("games/play/board.html", context).strip()
