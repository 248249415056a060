"""The Equivalence Game's board, which is drawn for every seat on every move.

Nearly all moves are made while laying, so that phase is put together from remembered parts.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.engine.boards import Player
from games.engine.parts import part
from games.equivalence.rules import View
from games.equivalence.rules.state import Challenge, Event
from games.templatetags.names import listed

register = template.Library()

T = TypeVar("T")


@register.simple_tag
def facts(view: View) -> SafeString:
    """What the script needs, as attributes. Every value is a number or one of the rules' words."""
    rules = view.house_rules
    return SafeString(
        f'data-phase="{view.phase}" data-round="{view.round}" data-rounds="{rules.rounds}" '
        f'data-method="{rules.scoring_method}" data-patterns="{rules.run_patterns}" '
        f'data-pile="{view.pile}" data-hand="{" ".join(map(str, view.hand))}"'
        + (" data-laid" if view.cards_laid else "")
    )


@register.simple_tag
def laying(
    view: View, players: Sequence[Player], my_turn: bool, still: bool
) -> dict[str, SafeString]:
    language, last = get_language(), view.last

    def draw(template: str, /, **values: Hashable) -> SafeString:
        return part(f"games/equivalence/{template}.html", language, **values)

    corner = draw("pile", pile=view.pile, round=view.round, rounds=view.house_rules.rounds)
    if view.round > 1:
        others = ("" if player.is_me else player.name for player in players)
        corner += draw("so_far", scores=tuple(zip(others, view.totals, strict=True)))

    latest = last.row if last else None
    rows = "".join(
        draw("row", row=row, place=place, latest=place == latest, still=still)
        for place, row in enumerate(view.rows)
    )

    talk = news(last, players, language) if last and not view.wrong_try else SafeString()
    if my_turn:
        talk += draw("prompt", was_wrong=bool(view.wrong_try), has_laid=bool(view.cards_laid))
    elif not still:
        talk += draw("prompt", waiting_for=players[view.due[0]].name)
    laid = draw("rows", rows=SafeString(rows), still=still) if rows else draw("nothing_laid")
    return {"corner": corner, "rows": laid, "talk": talk}


@register.simple_tag
def news(event: Event, players: Sequence[Player], language: str | None = None) -> SafeString:
    player = players[event.seat]
    name, is_me = (player.stand_in, False) if event.stood_in else (player.name, player.is_me)
    return part("games/equivalence/news.html", language, event=event, name=name, is_me=is_me)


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
