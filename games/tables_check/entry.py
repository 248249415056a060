from django import forms
from django.utils.translation import gettext_lazy as _

from games.entry import Entry
from games.tables_check.rules import VERSIONS
from games.tables_check.rules.claim_kinds import OUT_OF_TIME

ENTRY = Entry(
    versions=VERSIONS,
    title=_("Tables check"),
    blurb=_(
        "25 questions, with 6 seconds for each. Unofficial practice for England’s Year 4 check."
    ),
    # The real check has no options, so this has no house rules and no focus.
    house_rules_form=forms.Form,
    has_results_page=True,
    mistake_words={OUT_OF_TIME.name: _("Ran out of time")},
)
