"""The parts of a Factor Match board that repeat from seat to seat, and so are drawn only once."""

from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.boards import Player
from games.rules.factor_match.judging import TIMES_TABLES
from games.rules.factor_match.state import Event, Feedback

register = template.Library()

ACTION_NAMES = {"change": _("Change"), "reverse": _("Reverse"), "skip": _("Skip")}


@register.filter
def card_name(card: str | int) -> str:
    return str(ACTION_NAMES.get(str(card), card))


@register.simple_tag
def bubble(event: Event | None) -> SafeString:
    """What a player last did, in a word or two."""
    return _drawn("bubble", get_language(), event=event)


@register.simple_tag
def news(event: Event, players: Sequence[Player]) -> SafeString:
    """What has just happened, in a sentence."""
    skipped = None if event.skipped is None else players[event.skipped]
    return _drawn(
        "news",
        get_language(),
        event=event,
        name=None if players[event.seat].is_me else players[event.seat].name,
        last_card=players[event.seat].cards_left == 1 and event.kind != "draw",
        skipped=None if skipped is None or skipped.is_me else skipped.name,
    )


@register.simple_tag
def verdict(feedback: Feedback) -> SafeString:
    """How a child's own move went, and exactly why."""
    factor = feedback.factor or 1
    judged = sorted({number for number in (feedback.card, feedback.target) if number})
    # The largest multiple is the one that can run off the end of the table.
    multiple = max((number for number in judged if number % factor == 0), default=0)
    missing = tuple(number for number in judged if number % factor)
    below = missing[0] // factor if len(missing) == 1 else 0
    return _drawn(
        "verdict",
        get_language(),
        feedback=feedback,
        factor=factor,
        partner=(feedback.card or 0) // factor,
        multiple=multiple,
        times=multiple // factor,
        missing=missing,
        either_side=(below * factor, (below + 1) * factor) if below + 1 in TIMES_TABLES else None,
    )


@lru_cache(maxsize=8192)
def _drawn(part: str, language: str, **context: object) -> SafeString:
    return render_to_string(f"games/factor_match/{part}.html", context)
