"""Editing a deck: how many of each card it has now, and any new cards."""

import unicodedata
from collections import Counter

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.assignments import decks
from games.models import Assignment
from games.rules.protocol import BadDeck

MOST_COPIES = 99
# Begins the name of the hidden field in which Django keeps the count that a page opened with.
SHOWN = "initial-copies_"


class DeckForm(forms.Form):
    new_cards = forms.CharField(
        label=_("Add other cards"),
        help_text=_("Type each card as many times as you want it: 63, 63, 81"),
        max_length=1000,
        required=False,
    )

    def __init__(self, data: QueryDict | None, assignment: Assignment) -> None:
        self.assignment = assignment
        self.cards = decks.cards_of(assignment)
        self.counts = Counter(self.cards)
        super().__init__(None if data is None else self._keeping_others_changes(data))
        for card, copies in self.counts.items():
            self.fields[f"copies_{card}"] = forms.IntegerField(
                label=card,
                initial=copies,
                min_value=0,
                max_value=MOST_COPIES,
                required=False,
                show_hidden_initial=True,
            )

    def _keeping_others_changes(self, data: QueryDict) -> QueryDict:
        """A count that this teacher left alone is as it is now, which a co-teacher may have set."""
        merged = data.copy()
        shown = [name.removeprefix(SHOWN) for name in data if name.startswith(SHOWN)]
        # A post that does not say what it was shown is the whole deck.
        for card in [*self.counts, *shown] if shown else []:
            name, was = f"copies_{card}", SHOWN + card
            if name in data and data[name] != data.get(was):
                self.counts.setdefault(card, 0)
            else:
                merged[name] = merged[was] = str(self.counts[card])
        return merged

    def copies(self) -> list[forms.BoundField]:
        return [self[f"copies_{card}"] for card in self.counts]

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        kept = Counter({card: data[f"copies_{card}"] or 0 for card in self.counts})
        typed = unicodedata.normalize("NFKC", data["new_cards"]).lower()
        self.deck = (*kept.elements(), *typed.replace(",", " ").replace(";", " ").split())
        try:
            self.assignment.entry.rules.check_deck(self.deck)
        except BadDeck as bad:
            raise forms.ValidationError(decks.reason(bad)) from None
