"""The Equivalence Game's board.

Nearly all moves are made while laying, so that phase is put together from remembered parts.
"""

from collections.abc import Sequence

from django.utils.safestring import SafeString

from games.engine.parts import draw, filled, part
from games.engine.players import Player
from games.engine.sight import Sight
from games.equivalence.rules import View
from games.equivalence.rules.state import Event
from games.templatetags.hints import hint_button

HERE = "games/equivalence/"
OTHER_PHASES = {"adding_up": "adding_up.html", "challenging": "challenging.html"}


def draw_board(sight: Sight) -> SafeString:
    view: View = sight.view
    language = sight.language
    if view.phase == "laying":
        stage = _laying(sight)
    else:
        stage = draw(HERE + OTHER_PHASES.get(view.phase, "results.html"), sight._asdict())
    blanks = {"stage": stage, "pile": view.pile, "hand": " ".join(map(str, view.hand))}
    return filled(
        HERE + "board.html",
        language,
        blanks,
        phase=view.phase,
        round=view.round,
        house_rules=view.house_rules,
        has_laid=bool(view.cards_laid),
        shown_hand=view.hand if sight.replay and not view.results else None,
    )


def news(event: Event, players: Sequence[Player], language: str) -> SafeString:
    player = players[event.seat]
    name, is_me = (player.stand_in, False) if event.stood_in else (player.name, player.is_me)
    return filled(
        HERE + "news.html",
        language,
        {"name": name, "seat": event.seat},
        action=event.action,
        fractions=event.fractions,
        is_me=is_me,
    )


def laid_rows(view: View, language: str, *, still: bool) -> SafeString:
    if not view.rows:
        return part(HERE + "nothing_laid.html", language)
    last, rows = view.last.row if view.last else None, SafeString()
    for place, row in enumerate(view.rows):
        cards = part(HERE + "row_cards.html", language, row=row, still=still)
        blanks = {"place": place, "cards": cards}
        rows += filled(HERE + "row.html", language, blanks, latest=place == last, still=still)
    return filled(HERE + "rows.html", language, {"rows": rows}, still=still)


def _laying(sight: Sight) -> SafeString:
    view: View = sight.view
    needs_advice = view.wrong_try or view.rung
    blanks = {
        "corner": _corner(view, sight.players, sight.language),
        "rows": laid_rows(view, sight.language, still=sight.replay),
        "advice": draw(HERE + "advice.html", sight._asdict()) if needs_advice else "",
        "talk": _talk(sight),
    }
    return filled(HERE + "laying.html", sight.language, blanks)


def _corner(view: View, players: Sequence[Player], language: str) -> SafeString:
    rounds = view.house_rules.rounds
    corner = part(HERE + "pile.html", language, pile=view.pile, round=view.round, rounds=rounds)
    if view.round == 1:
        return corner
    scores = "".join(
        filled(HERE + "score.html", language, {"name": each.name}, is_me=each.is_me, total=total)
        for each, total in zip(players, view.totals, strict=True)
    )
    return corner + filled(HERE + "so_far.html", language, {"scores": SafeString(scores)})


def _talk(sight: Sight) -> SafeString:
    view: View = sight.view
    language, players, was_wrong = sight.language, sight.players, bool(view.wrong_try)
    talk = news(view.last, players, language) if view.last and not was_wrong else SafeString()
    if sight.my_turn:
        has_laid = bool(view.cards_laid)
        talk += part(HERE + "prompt.html", language, was_wrong=was_wrong, has_laid=has_laid)
        talk += hint_button(sight.support, bool(view.rung), view.hint_is_last, bool(view.help))
    elif not sight.replay:
        blanks = {"name": players[view.due[0]].name}
        talk += filled(HERE + "prompt.html", language, blanks, waiting=True)
    return talk
