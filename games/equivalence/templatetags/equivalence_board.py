"""For the Equivalence Game's templates."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from django import template
from django.utils.translation import gettext

from games.engine.players import Player
from games.equivalence.board import laid_rows, news
from games.equivalence.rules.state import Challenge
from games.templatetags.names import listed

register = template.Library()

T = TypeVar("T")

register.simple_tag(laid_rows)
register.simple_tag(news)


@register.filter
def called(player: Player) -> str:
    return gettext("You") if player.is_me else player.name


@register.filter
def names(players: Sequence[Player], seats: Iterable[int]) -> str:
    return listed(called(players[seat]) for seat in seats)


@register.filter
def at(items: Sequence[T], place: int) -> T:
    return items[place]


@register.filter
def beside(players: Sequence[Player], items: Sequence[T]) -> list[tuple[Player, T]]:
    return list(zip(players, items, strict=True))


@register.filter
def against(challenges: Iterable[Challenge], seat: int) -> Challenge | None:
    return next((each for each in challenges if each.against == seat), None)
