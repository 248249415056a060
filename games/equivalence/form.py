from django import forms
from django.utils.translation import gettext_lazy as _

from games.equivalence.rules import HouseRules
from games.ready_decks import ReadyDeck, deck_field

DEFAULTS = HouseRules()
MOST_ROUNDS = 6
READY_DECKS = (
    ReadyDeck("first", _("Halves and quarters"), _("Halves, quarters")),
    ReadyDeck("second", _("Halves, quarters, thirds and sixths"), _("Add thirds, sixths")),
    ReadyDeck("standard", _("Standard: numbers up to 12"), _("All fractions")),
)


class HouseRulesForm(forms.Form):
    deck = deck_field(
        READY_DECKS, ("wide", _("Wide: numbers up to 36, with sevenths. Rounds take longer"))
    )
    rounds = forms.IntegerField(
        label=_("Rounds in a game"), min_value=1, max_value=MOST_ROUNDS, initial=DEFAULTS.rounds
    )
    scoring_method = forms.TypedChoiceField(
        label=_("Scoring the cards left in hand"),
        choices=[
            (1, _("Add up the numbers")),
            (2, _("Make fractions, add them, and challenge each other’s totals")),
        ],
        coerce=int,
        initial=DEFAULTS.scoring_method,
        widget=forms.RadioSelect,
    )
    run_patterns = forms.ChoiceField(
        label=_("Runs"),
        choices=[
            ("all", _("Equal steps, same top, or multiplying")),
            ("equal_steps", _("Equal steps only")),
            ("dealt", _("Practise patterns: all three, with a run dealt into every hand")),
        ],
        initial=DEFAULTS.run_patterns,
        widget=forms.RadioSelect,
    )
