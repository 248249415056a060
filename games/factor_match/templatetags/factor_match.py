"""A Factor Match board, put together from parts that are each drawn once and remembered."""

from collections.abc import Hashable, Iterable, Sequence

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.engine.boards import Player
from games.engine.parts import part
from games.engine.support import Support
from games.factor_match.rules import View
from games.factor_match.rules.state import Event, Feedback
from games.rules.times_tables import TIMES_TABLES
from games.templatetags.arrays import split_for
from games.templatetags.hints import hint_button

register = template.Library()

ACTION_NAMES = {"change": _("Change"), "reverse": _("Reverse"), "skip": _("Skip")}
# The sizes of hand at which the style sheets lay the cards out differently.
HAND_SIZES = (1, 6, 8, 9, 10, 11, 13, 15, 19, 29)

Values = dict[str, Hashable]


@register.filter
def card_name(card: str | int) -> str:
    return str(ACTION_NAMES.get(str(card), card))


@register.filter
def sizes_reached(hand: Sequence[str]) -> str:
    return " ".join(str(size) for size in HAND_SIZES if len(hand) >= size)


@register.simple_tag
def board_parts(
    view: View,
    players: Sequence[Player],
    my_turn: bool,
    replay: bool,
    support: Support | None = None,
) -> dict[str, SafeString]:
    language = get_language()

    def draw(name: str, /, **values: Hashable) -> SafeString:
        return part(f"games/factor_match/{name}.html", language, **values)

    top: Values = {"target": view.target, "named": view.named}
    talk = []
    if view.feedback and not replay:
        corrected = view.feedback.corrected
        split = split_for(support, *corrected) if corrected else None
        talk.append(draw("parts/verdict", split=split, **_reasons(view.feedback)))
    # A child who is being helped needs the room, and no more to read.
    if view.last and not view.hint:
        talk.append(draw("parts/news", **_news(view.last, players)))
    if hint := view.hint:
        # Beside the reason for a wrong try, there is room only for words.
        fact = (hint.partner, hint.factor) if hint.partner and hint.factor else None
        split = split_for(support, *fact) if fact and not view.feedback else None
        talk.append(draw("parts/hint", hint=hint, split=split, can_draw=view.can_draw, **top))

    if my_turn:
        rules: Values = {"tables": view.tables, "completes": view.house_rules.complete_the_fact}
        button = hint_button(support, bool(hint), bool(hint and hint.is_last), assisted=bool(hint))
        desk = [draw("parts/your_turn", can_draw=view.can_draw, hint_button=button, **top, **rules)]
    else:
        due = (player.name for player in players if player.is_due)
        desk = [draw("parts/waiting", name=name, is_next=view.is_next) for name in due]

    # "Skipped!" under a player whose turn has come would read as missing this one.
    latest = (
        None if event and event.kind == "skipped" and players[event.seat].is_due else event
        for event in view.latest
    )
    held = "card" if replay else "parts/held_card"
    return {
        "bubbles": _joined(draw("parts/bubble", event=event) for event in latest),
        "pile": draw("parts/pile", size=view.pile_size, can_draw=view.can_draw, replay=replay),
        "played": draw("parts/under", card=view.under) + draw("parts/target", **top),
        "talk": _joined(talk),
        "desk": _joined(desk),
        "hand": _joined(draw(held, card=card) for card in view.hand),
    }


def _joined(parts: Iterable[SafeString]) -> SafeString:
    return mark_safe("".join(parts))


def _news(event: Event, players: Sequence[Player]) -> Values:
    """Who did it and to whom. The child who is looking has no name here: they are "you"."""
    player = players[event.seat]
    skipped = None if event.skipped is None else players[event.skipped]
    return {
        "event": event,
        "name": player.stand_in if event.stood_in else None if player.is_me else player.name,
        "two_players": len(players) == 2,
        "over": not player.cards_left,
        "skipped": None if skipped is None or skipped.is_me else skipped.name,
        "last_card": player.cards_left == 1 and event.kind != "draw",
    }


def _reasons(feedback: Feedback) -> Values:
    """The numbers that show exactly why a call was right or wrong."""
    factor = feedback.factor or 1
    # A right call needs no word about the target, and without it more verdicts are remembered.
    target = feedback.mistake and feedback.target
    judged = sorted({number for number in (feedback.card, target) if number})
    # The largest multiple is the one that can run off the end of the table.
    multiple = max((number for number in judged if number % factor == 0), default=0)
    missing = tuple(number for number in judged if number % factor)
    below = missing[0] // factor if len(missing) == 1 else 0
    gap = (below * factor, (below + 1) * factor) if below + 1 in TIMES_TABLES else None
    return {
        "mistake": feedback.mistake,
        "card": feedback.card,
        "drawn": feedback.drawn,
        "factor": factor,
        "partner": (feedback.card or 0) // factor,
        "multiple": multiple,
        "times": multiple // factor,
        "missing": missing,
        "either_side": gap,
    }
