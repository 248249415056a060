from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games import decks
from games.lessons.seating import GROUP_SIZE
from games.models import Assignment
from games.rules.protocol import BadDeck, Deck, Focus
from games.stored import from_json


class DeckForm(forms.Form):
    cards = forms.CharField(
        label=_("Cards"),
        help_text=_("Put commas or spaces between them. 12×3, or 12x3, means three cards of 12."),
        max_length=4000,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
    )

    def __init__(self, data: QueryDict | None, assignment: Assignment) -> None:
        self.rules = rules = assignment.entry.rules
        self.house_rules = from_json(assignment.house_rules, rules.house_rules_type)
        focus = Focus(tuple(assignment.focus_times_tables), tuple(assignment.focus_families))
        self.deck = tuple(assignment.deck) or rules.deck(self.house_rules, [focus] * GROUP_SIZE)
        super().__init__(data, initial={"cards": decks.as_text(self.deck)})

    def clean_cards(self) -> Deck:
        try:
            deck = decks.from_text(self.cleaned_data["cards"])
            self.rules.check_deck(deck)
        except BadDeck as bad:
            raise forms.ValidationError(decks.reason(bad)) from None
        return deck

    def warnings(self) -> list[str]:
        return decks.warnings(self.rules, self.house_rules, self.cleaned_data["cards"])
