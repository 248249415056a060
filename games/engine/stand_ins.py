"""Telling a bot's play for a child from the child's own."""

from collections import Counter
from collections.abc import Collection

from django.db.models import Count, Q
from django.utils.translation import gettext

from games.models import Move, Seat
from games.rules.hints import ASKING

# A child who only asks for hints, and leaves the rest to a bot, has not played.
ASKS_FOR_A_HINT = Q(data__has_key="action", data__action=ASKING)


def bot_for(name: str | None) -> str:
    """What a stand-in is called. With no name, it stood in for the child who is reading."""
    if name is None:
        return gettext("A bot (for you)")
    return gettext("A bot (for %(name)s)") % {"name": name}


def wins_among(winners: Collection[Seat]) -> set[Seat]:
    """The winning seats whose win is a stand-in's: the child had left, or it made most moves."""
    children = [seat for seat in winners if not seat.bot_level]
    moves = Move.objects.filter(game__in={seat.game_id for seat in children}, waiting=False)
    counted = (
        moves.exclude(ASKS_FOR_A_HINT).values_list("game", "seat", "actor").annotate(Count("pk"))
    )
    lead: Counter[tuple[int, int]] = Counter()
    for game_id, number, actor, count in counted:
        lead[game_id, number] += count if actor == Move.Actor.STAND_IN else -count
    return {seat for seat in children if seat.left or lead[seat.game_id, seat.number] > 0}
