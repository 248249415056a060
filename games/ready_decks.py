"""A game's ready-made decks, one for each stage in the order of teaching."""

from collections.abc import Sequence
from typing import NamedTuple

from django import forms
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.rules.protocol import Focus
from games.rules.teaching_order import STAGES, Taught


class ReadyDeck(NamedTuple):
    # The value of the house rule `deck`.
    name: str
    title: str | Promise
    # For a child's button.
    label: str | Promise


def suited(decks: Sequence[ReadyDeck], taught: Taught, focus: Focus) -> ReadyDeck:
    """The last stage that has been taught in full, or an earlier one that holds all the focus."""
    reached = [stage for stage in STAGES if taught.issuperset(stage.times_tables)] or STAGES[:1]
    for deck, stage in zip(decks, reached, strict=False):
        if focus != Focus() and stage.holds(focus):
            return deck
    return decks[len(reached) - 1]


def deck_field(decks: Sequence[ReadyDeck], *others: tuple[str, str | Promise]) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Cards"),
        choices=[
            ("", _("To suit the focus and the tables taught so far")),
            *((deck.name, deck.title) for deck in decks),
            *others,
        ],
        initial="",
        required=False,
        widget=forms.RadioSelect,
    )
