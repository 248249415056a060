from django import forms
from django.utils.translation import gettext_lazy as _

from games.quick_check.rules import HouseRules, Topic


class HouseRulesForm(forms.Form):
    topic = forms.ChoiceField(
        label=_("Questions about"),
        choices=[
            (Topic.BOTH.value, _("Times tables and fractions")),
            (Topic.TIMES_TABLES.value, _("Times tables")),
            (Topic.FRACTIONS.value, _("Fractions")),
        ],
        initial=HouseRules().topic.value,
        widget=forms.RadioSelect(attrs={"class": "inline-choices"}),
    )
