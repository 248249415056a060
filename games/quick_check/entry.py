from django.utils.translation import gettext_lazy as _

from games.entry import Entry
from games.quick_check.form import HouseRulesForm
from games.quick_check.rules import VERSIONS
from games.rules.meanings import Subject

ENTRY = Entry(
    versions=VERSIONS,
    title=_("Quick check"),
    blurb=_("About twenty questions, chosen to suit each player. No countdown."),
    house_rules_form=HouseRulesForm,
    subject=Subject.BOTH,
    asks_chosen_questions=True,
)
