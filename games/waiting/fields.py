from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.assignments import WaitingQuestions
from games.waiting.offers import USUAL_AMOUNT


def amount_field() -> forms.ChoiceField:
    """Not required, as a program written against version 1 does not send it."""
    return forms.ChoiceField(
        label=_("Questions while waiting"),
        help_text=_(
            "Short, private questions between a student’s turns. They never change the game, "
            "and they let one lesson fill the report."
        ),
        choices=WaitingQuestions.choices,
        initial=USUAL_AMOUNT.value,
        required=False,
        widget=forms.RadioSelect({"class": "inline-choices"}),
    )
