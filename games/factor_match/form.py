from django import forms
from django.utils.translation import gettext_lazy as _

from games.factor_match.rules import HouseRules


class HouseRulesForm(forms.Form):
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
