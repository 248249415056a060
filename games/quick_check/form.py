from django import forms
from django.utils.translation import gettext_lazy as _

from games.quick_check.rules import HouseRules
from games.rules.meanings import Subject


class HouseRulesForm(forms.Form):
    topic = forms.ChoiceField(
        label=_("Questions about"),
        choices=[
            (Subject.BOTH.value, _("Times tables and fractions")),
            (Subject.TIMES_TABLES.value, _("Times tables")),
            (Subject.FRACTIONS.value, _("Fractions")),
        ],
        initial=HouseRules().topic.value,
        widget=forms.RadioSelect(attrs={"class": "inline-choices"}),
    )
