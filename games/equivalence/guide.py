"""The Equivalence Game's guided first game: a string, adding on, picking up, then a run."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.equivalence.rules import RULES
from games.equivalence.rules.judging import Pattern
from games.equivalence.rules.state import HouseRules, Move
from games.guide.steps import CHILD, Guide, Step
from games.rules.protocol import Focus, Setup


def _gist(move: Move) -> tuple[object, ...]:
    """Fractions may be laid in any order."""
    return move.action, move.row, tuple(sorted(move.fractions))


_HOUSE_RULES, _FOCUS = HouseRules(rounds=1), (Focus(), Focus())
_DEALT = RULES.start(Setup("guide", _HOUSE_RULES, RULES.deck(_HOUSE_RULES, _FOCUS), _FOCUS, CHILD))
_DONE = Move("done")

GUIDE = Guide(
    deal=replace(
        _DEALT,
        hands=((1, 1, 2, 2, 3, 4, 5, 5, 5, 9), (1, 1, 2, 2, 3, 3, 4, 6, 6, 8)),
        pile=(1, 2, 2, 3, *_DEALT.pile[4:]),
    ),
    gist=_gist,
    steps=[
        Step(
            says=_("Two cards make a fraction. Make these two: they are the same size."),
            picture="halves",
            asks=Move("string", ((1, 2), (2, 4))),
        ),
        Step(says=_("Fractions of the same size are a string. Now end your turn."), asks=_DONE),
        Step(
            after=[Move("string", ((1, 3), (2, 6))), _DONE],
            says=_("You can add to anyone’s string. These are the same size too."),
            picture="thirds",
            asks=Move("add", ((3, 9),), row=1),
        ),
        Step(
            says=_("It fits! The aim is to use up your cards. Now end your turn."),
            asks=_DONE,
            unaided=True,
        ),
        Step(
            after=[Move("pick_up")],
            says=_("Nothing to lay? Then pick up two cards."),
            asks=Move("pick_up"),
        ),
        Step(
            after=[Move("add", ((3, 6),), row=0), _DONE],
            says=_("A run is three or more in a pattern. These go up in equal steps."),
            picture="fifths",
            asks=Move("run", ((1, 5), (2, 5), (3, 5)), Pattern.EQUAL_STEPS),
        ),
        Step(says=_("A run! And you have no cards left.")),
        Step(
            after=[Move("total", total="18"), Move("ready"), Move("ready")],
            says=_("Cards left over are added up. The lowest score wins: that’s you!"),
        ),
    ],
)
