"""Factor Match's guided first game. Each of the child's number cards has one right call."""

from dataclasses import replace

from django.utils.translation import gettext_lazy as _

from games.factor_match.rules import RULES, HouseRules, Move
from games.factor_match.rules.cards import STANDARD
from games.guide.steps import CHILD, Guide, Step
from games.rules.protocol import Focus, Setup


def _play(card: int, factor: int) -> Move:
    return Move("play", card, factor, card // factor)


def _gist(move: Move) -> tuple[object, ...]:
    """As in a real game, a slip in finishing the fact still plays the card."""
    return move.action, move.card, move.along_with


_DEALT = RULES.start(Setup("guide", HouseRules(), STANDARD, (Focus(), Focus()), CHILD))

GUIDE = Guide(
    deal=replace(
        _DEALT,
        hands=(("12", "20", "49", "change", "skip"), ("22", "35", "40", "64", "81")),
        played=("15",),
        pile=("10", *_DEALT.pile),
    ),
    gist=_gist,
    steps=[
        Step(
            says=_("15 and 20 are both in the 5 times table."),
            picture="fives",
            asks=_play(20, 5),
        ),
        Step(says=_("A match! Use up all your cards to win.")),
        Step(
            after=[_play(40, 10)],
            says=_("Tables stop at × 12. The 2s do not reach 40, but the 4s do."),
            picture="limit",
            asks=_play(12, 4),
        ),
        Step(says=_("A match! Your card is the new target.")),
        Step(
            after=[_play(22, 2)],
            says=_("None of your numbers goes with 22. So draw a card."),
            asks=Move("draw"),
        ),
        Step(
            says=_("Try this one yourself. Match your 10 with 22."),
            asks=_play(10, 2),
            unaided=True,
        ),
        Step(says=_("You did it! Now for your special cards.")),
        Step(
            after=[_play(35, 5)],
            says=_("Play Skip with a match, and the next player misses a turn."),
            picture="sevens",
            asks=replace(_play(49, 7), along_with="skip"),
        ),
        Step(
            says=_("Change goes on any card. You choose the next times table."),
            asks=Move("change", factor=5),
        ),
        Step(says=_("No cards left. You win!")),
    ],
)
