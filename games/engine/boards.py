"""One seat's picture of a game, as HTML: the frame that every game shares, and its own board."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from classroom.languages import in_language
from games.engine.overlays import NOTHING, over_the_game
from games.engine.parts import filled
from games.engine.players import players_of
from games.engine.seats import Seated
from games.engine.sight import Sight
from games.engine.snapshot import Snapshot
from games.engine.support import Support
from games.rules.protocol import IDLE_SECONDS

NUDGE_SECONDS = 45


def render(snapshot: Snapshot, seat: Seated, *, replay: bool = False) -> str:
    # A replay is in the language of whoever is watching it.
    if replay:
        return _Table(snapshot, get_language(), replay=True).board(seat)
    return render_each(snapshot, [seat])[seat.number]


def render_each(snapshot: Snapshot, seats: Sequence[Seated]) -> dict[int, str]:
    """By seat number, each in its child's language."""
    by_language: dict[str, list[Seated]] = {}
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
        self.snapshot, self.language, self.replay = snapshot, language, replay
        self.paused = snapshot.game.paused if replay else snapshot.looks_paused
        self.players = players_of(snapshot, replay)
        self.badges = [player.as_html(language) for player in self.players]

    def board(self, seat: Seated) -> SafeString:
        snapshot, game, me = self.snapshot, self.snapshot.game, seat.number
        players, badges = list(self.players), list(self.badges)
        # Round a shared device "you" could be anyone, and the result is for them all.
        is_shared = bool(seat.shared_device)
        if not (self.replay or (is_shared and game.over)):
            place = snapshot.seats.index(seat)
            players[place] = players[place]._replace(is_me=True, is_away=False)
            badges[place] = players[place].as_html(self.language, by_name=is_shared)

        standing = snapshot.standing
        view = snapshot.rules.view(snapshot.state, me) if standing else None
        overlays = NOTHING
        if not self.replay:
            overlays = over_the_game(snapshot, seat, view, players, badges, self.language)
        facts: dict[str, Any] = {
            "sequence": game.sequence,
            "status": game.status,
            "paused": self.paused,
        }
        if not standing:
            return framed(self.language, badges, NOTHING, overlays=overlays, **facts)

        prompt, child = snapshot.prompts[me], seat.student
        my_turn = me in snapshot.due and not self.replay
        sight = Sight(
            rules_name=game.rules_name,
            language=self.language,
            view=view,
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
