"""What lies over a game on one seat's board, which in the usual run of play is nothing."""

from collections.abc import Sequence
from itertools import groupby

from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.engine import timers
from games.engine.parts import draw, filled
from games.engine.players import Player
from games.engine.seats import Seated
from games.engine.snapshot import Prompt, Snapshot
from games.models import Game

# As many of a stand-in's moves as a child can take in. A run of the same move counts as one.
MOVES_TOLD = 5
NOTHING = SafeString()


def over_the_game(
    snapshot: Snapshot,
    seat: Seated,
    view: object,
    players: Sequence[Player],
    badges: Sequence[str],
    language: str,
) -> SafeString:
    """`view` is None until the deal."""
    game, paused = snapshot.game, snapshot.looks_paused
    notices = _notices(snapshot, snapshot.prompts[seat.number]) if snapshot.standing else {}
    if not (paused or notices or seat.shared_device) and game.status == Game.Status.PLAYING:
        return NOTHING
    is_result = game.status == Game.Status.FINISHED and not paused
    result = _result(game, seat, players, language) if is_result else NOTHING
    if is_result and not notices:
        return result
    holder = snapshot.holder(seat) if seat.shared_device else None
    context = {
        "game_id": game.pk,
        "status": game.status,
        "paused": paused,
        "view": view,
        "players": players,
        "badges": SafeString("".join(badges)),
        "is_shared": bool(seat.shared_device),
        "holder": holder and players[holder.number],
        "holder_id": holder and holder.student_id,
    }
    return draw("games/play/overlays.html", context | notices) + result


def _result(game: Game, seat: Seated, players: Sequence[Player], language: str) -> SafeString:
    names = [player.winner for player in players if player.winner]
    listed = format_html_join(SafeString(" &amp; "), '<span class="winner">{}</span>', zip(names))
    return filled(
        "games/play/result.html",
        language,
        {
            "name": names[0] if len(names) == 1 else listed,
            "again": reverse("games:again", args=[game.pk]),
        },
        winners=len(names),
        alone=len(players) == 1,
        i_won=any(player.is_me and player.won for player in players),
        is_shared=bool(seat.shared_device),
        in_lesson=game.lesson_id is not None,
        in_group=game.group_id is not None,
    )


def _notices(snapshot: Snapshot, prompt: Prompt) -> dict[str, object]:
    if not (prompt.warned_at or prompt.stood_in):
        return {}
    name = snapshot.game.rules_name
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
