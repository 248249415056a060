"""A Factor Match board, put together from parts that are each drawn once and remembered."""

from bisect import bisect_right
from collections.abc import Hashable
from functools import lru_cache

from django.utils.safestring import SafeString

from games.engine.parts import MOST_REMEMBERED, filled, part
from games.engine.players import Player
from games.engine.sight import Sight
from games.factor_match.rules import View
from games.factor_match.rules.state import Event, Feedback
from games.rules.splits import Split
from games.rules.times_tables import TIMES_TABLES
from games.templatetags.arrays import split_for
from games.templatetags.hints import hint_button

PARTS = "games/factor_match/parts/"
# The sizes of hand at which the style sheets lay the cards out differently.
HAND_SIZES = (1, 6, 8, 9, 10, 11, 13, 15, 19, 29)

Values = dict[str, Hashable]


def draw_board(sight: Sight) -> SafeString:
    view: View = sight.view
    language, replay = sight.language, sight.replay
    held = "games/factor_match/card.html" if replay else PARTS + "held_card.html"
    due = tuple(player.is_due for player in sight.players)
    pile: Values = {"size": view.pile_size, "can_draw": view.can_draw, "replay": replay}
    blanks = {
        "turn": sight.turn,
        "bubbles": _bubbles(view.latest, due, language),
        "pile": part(PARTS + "pile.html", language, **pile),
        "under": part(PARTS + "under.html", language, card=view.under),
        "target": part(PARTS + "target.html", language, target=view.target, named=view.named),
        "talk": talk(sight),
        "desk": _your_turn(sight) if sight.my_turn else _waiting(sight),
        "hand": SafeString("".join([part(held, language, card=card) for card in view.hand])),
    }
    return filled(
        "games/factor_match/board.html",
        language,
        blanks,
        holds=HAND_SIZES[: bisect_right(HAND_SIZES, len(view.hand))],
        direction=view.direction,
        last_seat=view.last.seat if view.last else None,
        replay=replay,
    )


def talk(sight: Sight) -> SafeString:
    """The verdict on the child's own move, the latest news, and any hint."""
    view: View = sight.view
    language, said = sight.language, SafeString()
    if view.feedback and not sight.replay:
        corrected = view.feedback.corrected
        split = split_for(sight.support, *corrected) if corrected else None
        said += _verdict(view.feedback, split, language)
    if hint := view.hint:
        # Beside the reason for a wrong try, there is room only for words.
        fact = (hint.partner, hint.factor) if hint.partner and hint.factor else None
        split = split_for(sight.support, *fact) if fact and not view.feedback else None
        top: Values = {"target": view.target, "named": view.named, "can_draw": view.can_draw}
        said += part(PARTS + "hint.html", language, hint=hint, split=split, **top)
    # A child who is being helped needs the room, and no more to read.
    elif view.last:
        last, players = view.last, sight.players
        skipped = None if last.skipped is None else players[last.skipped]
        said += _news(last, players[last.seat], skipped, len(players), language)
    return said


# Every seat has the same, and they are drawn one after another.
@lru_cache(maxsize=16)
def _bubbles(latest: tuple[Event | None, ...], due: tuple[bool, ...], language: str) -> SafeString:
    # "Skipped!" under a player whose turn has come would read as missing this one.
    shown = (
        None if event and event.kind == "skipped" and due[event.seat] else event for event in latest
    )
    return SafeString("".join(_bubble(event, language) for event in shown))


@lru_cache(maxsize=MOST_REMEMBERED)
def _bubble(event: Event | None, language: str) -> SafeString:
    if event is None:
        return part(PARTS + "bubble.html", language)
    numbers = {"card": event.card, "factor": event.factor}
    how: Values = {"drew": event.drew, "along_with": event.along_with, "stood_in": event.stood_in}
    return filled(PARTS + "bubble.html", language, numbers, kind=event.kind, **how)


def _your_turn(sight: Sight) -> SafeString:
    view: View = sight.view
    hint = view.hint
    return part(
        PARTS + "your_turn.html",
        sight.language,
        target=view.target,
        named=view.named,
        can_draw=view.can_draw,
        tables=view.tables,
        completes=view.house_rules.complete_the_fact,
        hint_button=hint_button(
            sight.support, bool(hint), bool(hint and hint.is_last), assisted=bool(hint)
        ),
    )


def _waiting(sight: Sight) -> SafeString:
    language, is_next = sight.language, sight.view.is_next
    for player in sight.players:
        if player.is_due:
            return filled(PARTS + "waiting.html", language, {"name": player.name}, is_next=is_next)
    return SafeString()


# Most seats have the same.
@lru_cache(maxsize=16)
def _news(
    event: Event, player: Player, skipped: Player | None, seats: int, language: str
) -> SafeString:
    """Who did what, and to whom."""
    blanks = {
        "name": player.stand_in if event.stood_in else player.name,
        "skipped": skipped and skipped.name,
        "card": event.card,
        "factor": event.factor,
    }
    return filled(
        PARTS + "news.html",
        language,
        blanks,
        kind=event.kind,
        drew=event.drew,
        along_with=event.along_with,
        reshuffled=event.reshuffled,
        is_own=player.is_me and not event.stood_in,
        skips_another=bool(skipped and not skipped.is_me),
        two_players=seats == 2,
        over=not player.cards_left,
        last_card=player.cards_left == 1 and event.kind != "draw",
    )


# It stays on a child's board until they next move.
@lru_cache(maxsize=MOST_REMEMBERED)
def _verdict(feedback: Feedback, split: Split | None, language: str) -> SafeString:
    return part(PARTS + "verdict.html", language, split=split, **_reasons(feedback))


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
