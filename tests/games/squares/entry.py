from django import forms

from games.entry import Entry
from games.rules.meanings import Subject
from tests.games.squares.rules import VERSIONS


class HouseRulesForm(forms.Form):
    largest = forms.IntegerField(label="Largest card", initial=9)


ENTRY = Entry(
    versions=VERSIONS,
    title="Squares",
    blurb="Square the top card.",
    house_rules_form=HouseRulesForm,
    subject=Subject.TIMES_TABLES,
    mistake_words={"not_square": "Not the square"},
)
