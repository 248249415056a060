"""One seat's picture of a game, as HTML."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.template.loader import get_template
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext

from classroom.languages import in_language
from games.engine import stand_ins, timers
from games.engine.parts import part
from games.engine.snapshot import Snapshot
from games.engine.support import Support
from games.models import Seat
from games.rules.protocol import IDLE_SECONDS

BOT_NAMES = ("Bolt", "Pixel", "Gizmo", "Dot", "Sprocket", "Widget")
NUDGE_SECONDS = 45
# As many of a stand-in's moves as a child can take in. A run of the same move counts as one.
MOVES_TOLD = 5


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


def seat_name(seat: Seat) -> str:
    # An erased child's name is blank for the moment before they lose the seat.
    if seat.student and seat.student.display_name:
        return seat.student.display_name
    return BOT_NAMES[seat.number] if seat.bot_level else gettext("A former student")


def render(snapshot: Snapshot, seat: Seat, *, replay: bool = False) -> str:
    return render_each(snapshot, [seat], replay=replay)[0]


def render_each(snapshot: Snapshot, seats: Sequence[Seat], *, replay: bool = False) -> list[str]:
    game, standing = snapshot.game, snapshot.standing
    template = get_template("games/play/board.html")
    everyone = players_of(snapshot, replay)
    # The template is given the seat's view and public facts, never the game's row or state.
    shared = {
        "game_id": game.pk,
        "sequence": game.sequence,
        "status": game.status,
        "paused": game.paused or (not replay and game.over_in_a_pause),
        "in_lesson": game.lesson_id is not None,
        "in_group": game.group_id is not None,
        "board_template": f"games/{game.rules_name}/board.html",
        "standing": standing,
        "replay": replay,
    }

    def board(seat: Seat) -> str:
        language = get_language()
        # Round a shared device "you" could be anyone, and the result is for them all.
        is_shared = bool(seat.shared_device) and not replay
        for_all = replay or (is_shared and game.over)
        players = [
            player._replace(is_me=True, is_away=False)
            if player.number == seat.number and not for_all
            else player
            for player in everyone
        ]
        badges = "".join(
            part("games/play/player.html", language, player=each, by_name=is_shared)
            for each in players
        )
        own = {"me": seat.number, "players": players, "badges": mark_safe(badges)}
        own["i_won"] = any(player.is_me and player.won for player in players)
        if is_shared:
            holder = snapshot.holder(seat)
            own["is_shared"] = True
            if holder:
                own |= {"holder": players[holder.number], "holder_id": holder.student_id}
        if standing:
            own |= _own_turn(snapshot, seat, replay) | _notices(snapshot, seat)
        return template.render(shared | own).strip()

    def in_their_language(seat: Seat) -> str:
        with in_language(seat.language):
            return board(seat)

    # A replay is in the language of whoever is watching it.
    return list(map(board if replay else in_their_language, seats))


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
            badge=seat.badge,
            is_bot=bool(seat.bot_level),
            is_away=shows_away and not (seat.bot_level or timers.is_here(seat, snapshot.now)),
            is_due=seat.number in due,
            cards_left=standing.cards_left[seat.number] if standing else None,
            won=seat in winners and seat not in not_their_own,
            stand_in_won=seat in not_their_own,
        )
        for seat in snapshot.seats
    ]


def _own_turn(snapshot: Snapshot, seat: Seat, replay: bool) -> dict[str, object]:
    assert snapshot.standing
    prompt = snapshot.prompts[seat.number]
    has_timers = seat.student is not None and not seat.student.no_timers
    nudges = has_timers and snapshot.standing.patience >= IDLE_SECONDS
    child = None if replay else seat.student
    return {
        "support": child and Support(child, snapshot.game, prompt.plays_missed),
        "view": snapshot.rules.view(snapshot.state, seat.number),
        "my_turn": seat.number in snapshot.due and not replay,
        "prompt": prompt.number,
        "prompt_age": int((snapshot.now - prompt.since).total_seconds()),
        "nudge_after": NUDGE_SECONDS if nudges else 0,
    }


def _notices(snapshot: Snapshot, seat: Seat) -> dict[str, object]:
    prompt, name = snapshot.prompts[seat.number], snapshot.game.rules_name
    if not (prompt.warned_at or prompt.stood_in):
        return {}
    left = prompt.warned_at + timers.WARNING - snapshot.now if prompt.warned_at else None
    moves = [(made, len(list(run))) for made, run in groupby(prompt.stood_in)]
    return {
        "notices": True,
        "seconds_left": None if left is None else max(0, round(left.total_seconds())),
        "warning_templates": [f"games/{name}/warning.html", "games/play/warning.html"],
        "stand_in_moves": moves[-MOVES_TOLD:],
        "more_before": len(moves) > MOVES_TOLD,
        "stood_in_until": prompt.stood_in_until,
        "stand_in_templates": [f"games/{name}/stand_in.html", "games/play/stand_in.html"],
    }
