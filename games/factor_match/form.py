from django import forms
from django.utils.translation import gettext_lazy as _

from games.factor_match.rules import HouseRules
from games.ready_decks import ReadyDeck, deck_field

READY_DECKS = (
    ReadyDeck("first", _("2s, 5s and 10s"), _("2s, 5s, 10s")),
    ReadyDeck("second", _("2s, 3s, 4s, 5s, 8s and 10s"), _("Add 3s, 4s, 8s")),
    ReadyDeck("standard", _("All tables to 12 × 12"), _("All tables")),
)


class HouseRulesForm(forms.Form):
    deck = deck_field(READY_DECKS)
    complete_the_fact = forms.BooleanField(
        label=_("Finish the fact after each call"),
        help_text=_(
            "After calling 6 for a 42, the student fills in 6 × □ = 42. Turn this off for a "
            "quicker game, but reports then cannot show how quickly facts are recalled."
        ),
        initial=HouseRules().complete_the_fact,
        required=False,
    )
    wrong_call_costs_a_card = forms.BooleanField(
        label=_("A wrong call costs a card"),
        help_text=_(
            "The student draws a card before trying again. This discourages guessing, but makes "
            "the game harder for students who are unsure."
        ),
        initial=HouseRules().wrong_call_costs_a_card,
        required=False,
    )
