"""Telling a bot's play for a child from the child's own."""

from collections import Counter
from collections.abc import Collection
from typing import TypeVar

from django.db.models import Count, Q
from django.utils.translation import gettext

from classroom import sql
from games.engine.seats import Seated
from games.models import Move, Seat
from games.rules.hints import ASKING

AnySeat = TypeVar("AnySeat", Seat, Seated)

# A child who only asks for hints, and leaves the rest to a bot, has not played.
ASKS_FOR_A_HINT = Q(data__has_key="action", data__action=ASKING)


def bot_for(name: str | None) -> str:
    """What a stand-in is called. With no name, it stood in for the child who is reading."""
    if name is None:
        return gettext("A bot (for you)")
    return gettext("A bot (for %(name)s)") % {"name": name}


def wins_among(winners: Collection[AnySeat]) -> set[AnySeat]:
    """The winning seats whose win is a stand-in's: the child had left, or it made most moves."""
    children = [seat for seat in winners if not seat.bot_level]
    lead = _stand_ins_lead({seat.game_id for seat in children})
    return {seat for seat in children if seat.left or lead[seat.game_id, seat.number] > 0}


def _stand_ins_lead(game_ids: Collection[int]) -> Counter[tuple[int, int]]:
    """By game and seat, how many more moves a stand-in made than the child."""
    lead: Counter[tuple[int, int]] = Counter()
    # Every game's last move asks, and few games have had a stand-in.
    any_covered = f"SELECT 1 FROM games_move WHERE actor = %s AND game_id IN {sql.marks(game_ids)}"
    if game_ids and sql.select(f"{any_covered} LIMIT 1", Move.Actor.STAND_IN.value, *game_ids):
        moves = Move.objects.filter(game__in=game_ids, waiting=False).exclude(ASKS_FOR_A_HINT)
        counted = moves.values_list("game", "seat", "actor").annotate(Count("pk"))
        for game_id, number, actor, count in counted:
            lead[game_id, number] += count if actor == Move.Actor.STAND_IN else -count
    return lead
