"""The games that a teacher can assign.

Beside its entry here a game has its rules, a form in `games/house_rules/<name>.py`, and templates
in `templates/games/<name>/`.
"""

from dataclasses import dataclass

from django import forms
from django.utils.functional import Promise
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.quick_check import rules as quick_check
from games.rules.protocol import AnyRules


@dataclass(frozen=True, kw_only=True)
class Entry:
    rules: AnyRules
    title: str | Promise
    blurb: str | Promise
    # What an assignment of this game can focus on.
    has_times_tables: bool = False
    has_families: bool = False

    @property
    def solo(self) -> bool:
        """Played alone, with cards chosen for that child."""
        return max(self.rules.seats) == 1

    @property
    def house_rules_form(self) -> type[forms.Form]:
        form: type[forms.Form] = import_string(f"games.{self.rules.name}.form.HouseRulesForm")
        return form


_ENTRIES = [
    Entry(
        rules=factor_match.RULES,
        title=_("Factor Match"),
        blurb=_("Match cards by their times tables, and be first to empty your hand."),
        has_times_tables=True,
    ),
    Entry(
        rules=equivalence.RULES,
        title=_("The Equivalence Game"),
        blurb=_("Make fractions from your cards, and lay them in strings and runs."),
        has_families=True,
    ),
    Entry(
        rules=quick_check.RULES,
        title=_("Quick check"),
        blurb=_("About twenty questions, chosen to suit each player. No countdown."),
        has_times_tables=True,
        has_families=True,
    ),
]

GAMES = {entry.rules.name: entry for entry in _ENTRIES}
