"""The parts of the Equivalence Game's board, which is drawn for every seat on every move."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from django import template
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.boards import Player
from games.rules.equivalence import Row, View
from games.rules.equivalence.state import Challenge, Event

register = template.Library()

T = TypeVar("T")


@register.simple_tag
def laid_rows(view: View, still: bool) -> SafeString:
    """The strings and runs. Each is a button that adds to it, unless the picture is `still`."""
    latest, language = view.last.row if view.last else None, get_language()
    rows = (
        (_row(row, place, place == latest, still, language),) for place, row in enumerate(view.rows)
    )
    return format_html(
        '<ul id="rows" class="rows" aria-label="{}"{}>{}</ul>',
        gettext("Strings and runs"),
        # With no button inside, a keyboard could not scroll the list.
        SafeString(' tabindex="0"' if still else ""),
        format_html_join("", "{}", rows),
    )


# A move changes one row at most, and every seat sees the same ones.
@lru_cache(maxsize=4096)
def _row(row: Row, place: int, latest: bool, still: bool, language: str) -> SafeString:
    context = {"row": row, "place": place, "latest": latest, "still": still}
    return render_to_string("games/equivalence/row.html", context)


@register.simple_tag
def news(event: Event, players: Sequence[Player]) -> SafeString:
    player = players[event.seat]
    return _news(event, player.name, player.is_me, get_language())


@lru_cache(maxsize=1024)
def _news(event: Event, name: str, is_me: bool, language: str) -> SafeString:
    context = {"event": event, "name": name, "is_me": is_me}
    return render_to_string("games/equivalence/news.html", context)


@register.filter
def called(player: Player) -> str:
    return gettext("You") if player.is_me else player.name


@register.filter
def names(players: Sequence[Player], seats: Iterable[int]) -> str:
    return ", ".join(called(players[seat]) for seat in seats)


@register.filter
def at(items: Sequence[T], place: int) -> T:
    return items[place]


@register.filter
def beside(players: Sequence[Player], items: Sequence[T]) -> list[tuple[Player, T]]:
    return list(zip(players, items, strict=True))


@register.filter
def against(challenges: Iterable[Challenge], seat: int) -> Challenge | None:
    return next((each for each in challenges if each.against == seat), None)
