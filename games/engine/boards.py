"""One seat's picture of a game, as HTML: the frame that every game shares, and its own board."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from classroom.languages import in_language
from games.engine import timers
from games.engine.parts import draw, filled
from games.engine.players import Player, players_of
from games.engine.sight import Sight
from games.engine.snapshot import Snapshot
from games.engine.support import Support
from games.models import Game, Seat
from games.rules.protocol import IDLE_SECONDS

NUDGE_SECONDS = 45
# As many of a stand-in's moves as a child can take in. A run of the same move counts as one.
MOVES_TOLD = 5
NOTHING = SafeString()


def render(snapshot: Snapshot, seat: Seat, *, replay: bool = False) -> str:
    # A replay is in the language of whoever is watching it.
    if replay:
        return _Table(snapshot, get_language(), replay=True).board(seat)
    return render_each(snapshot, [seat])[seat.number]


def render_each(snapshot: Snapshot, seats: Sequence[Seat]) -> dict[int, str]:
    """By seat number, each in its child's language."""
    by_language: dict[str, list[Seat]] = {}
    for seat in seats:
        by_language.setdefault(seat.language, []).append(seat)
    boards: dict[int, str] = {}
    for language, readers in by_language.items():
        with in_language(language):
            table = _Table(snapshot, get_language())
            boards |= {seat.number: table.board(seat) for seat in readers}
    return boards


def framed(
    language: str,
    badges: Sequence[str],
    game: SafeString,
    *,
    sequence: int,
    prompt: int | str = "",
    prompt_age: int | str = "",
    overlays: SafeString = NOTHING,
    **facts: str | int,
) -> SafeString:
    """`facts` are those that `games/play/board.html` tests."""
    blanks = {
        "sequence": sequence,
        "prompt": prompt,
        "prompt_age": prompt_age,
        "badges": SafeString("".join(badges)),
        "game": game,
        "overlays": overlays,
    }
    dealt, seats = bool(game), len(badges)
    return filled("games/play/board.html", language, blanks, dealt=dealt, seats=seats, **facts)


class _Table:
    """What the boards of one game have in common, in one language."""

    def __init__(self, snapshot: Snapshot, language: str, *, replay: bool = False) -> None:
        game = snapshot.game
        self.snapshot, self.language, self.replay = snapshot, language, replay
        self.paused = game.paused or (not replay and game.over_in_a_pause)
        self.players = players_of(snapshot, replay)
        self.badges = [player.as_html(language) for player in self.players]

    def board(self, seat: Seat) -> SafeString:
        snapshot, game, me = self.snapshot, self.snapshot.game, seat.number
        players, badges = list(self.players), list(self.badges)
        # Round a shared device "you" could be anyone, and the result is for them all.
        is_shared = bool(seat.shared_device)
        if not (self.replay or (is_shared and game.over)):
            place = snapshot.seats.index(seat)
            players[place] = players[place]._replace(is_me=True, is_away=False)
            badges[place] = players[place].as_html(self.language, by_name=is_shared)

        overlays = NOTHING if self.replay else self._overlays(seat, players, badges)
        facts: dict[str, Any] = {
            "sequence": game.sequence,
            "status": game.status,
            "paused": self.paused,
        }
        if not (standing := snapshot.standing):
            return framed(self.language, badges, NOTHING, overlays=overlays, **facts)

        prompt, child = snapshot.prompts[me], seat.student
        my_turn = me in snapshot.due and not self.replay
        sight = Sight(
            rules_name=game.rules_name,
            language=self.language,
            view=snapshot.rules.view(snapshot.state, me),
            turn=standing.turn,
            me=me,
            players=players,
            my_turn=my_turn,
            replay=self.replay,
            support=Support(child, game, prompt.plays_missed)
            if child and not self.replay
            else None,
        )
        nudges = child and not child.no_timers and standing.patience >= IDLE_SECONDS
        return framed(
            self.language,
            badges,
            game.entry.draw_board(sight),
            prompt=prompt.number,
            prompt_age=int((snapshot.now - prompt.since).total_seconds()),
            overlays=overlays,
            my_turn=my_turn,
            nudge_after=NUDGE_SECONDS if nudges else 0,
            replay=self.replay,
            **facts,
        )

    def _overlays(self, seat: Seat, players: Sequence[Player], badges: Sequence[str]) -> SafeString:
        """What lies over the game, which in the usual run of play is nothing."""
        snapshot, game = self.snapshot, self.snapshot.game
        notices = _notices(snapshot, seat) if snapshot.standing else {}
        is_running = game.status == Game.Status.PLAYING and not self.paused
        if is_running and not (notices or seat.shared_device):
            return NOTHING
        holder = snapshot.holder(seat) if seat.shared_device else None
        context = {
            "game_id": game.pk,
            "status": game.status,
            "paused": self.paused,
            "in_lesson": game.lesson_id is not None,
            "in_group": game.group_id is not None,
            "standing": snapshot.standing,
            "players": players,
            "badges": SafeString("".join(badges)),
            "i_won": any(player.is_me and player.won for player in players),
            "is_shared": bool(seat.shared_device),
            "holder": holder and players[holder.number],
            "holder_id": holder and holder.student_id,
        }
        return draw("games/play/overlays.html", context | notices)


def _notices(snapshot: Snapshot, seat: Seat) -> dict[str, object]:
    prompt, name = snapshot.prompts[seat.number], snapshot.game.rules_name
    if not (prompt.warned_at or prompt.stood_in):
        return {}
    left = prompt.warned_at + timers.WARNING - snapshot.now if prompt.warned_at else None
    moves = [(made, len(list(run))) for made, run in groupby(prompt.stood_in)]
    return {
        "notices": True,
        "view": snapshot.rules.view(snapshot.state, seat.number),
        "seconds_left": None if left is None else max(0, round(left.total_seconds())),
        "warning_templates": [f"games/{name}/warning.html", "games/play/warning.html"],
        "stand_in_moves": moves[-MOVES_TOLD:],
        "more_before": len(moves) > MOVES_TOLD,
        "stood_in_until": prompt.stood_in_until,
        "stand_in_templates": [f"games/{name}/stand_in.html", "games/play/stand_in.html"],
    }
