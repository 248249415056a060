"""What the sample class's teacher sets, week by week."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.quick_check import rules as quick_check
from games.rules.protocol import AnyRules, Focus

NO_FOCUS = Focus()


@dataclass(frozen=True)
class Work:
    title: str | Promise
    rules: AnyRules
    house_rules: object
    # None leans toward what each child needs.
    focus: Focus | None = NO_FOCUS
    goal: int | None = None
    # Set only for the children who are weak at this times table.
    for_weak_table: int | None = None


def _check(
    title: str | Promise, topic: quick_check.Topic, focus: Focus | None, table: int | None = None
) -> Work:
    return Work(title, quick_check.RULES, quick_check.HouseRules(topic=topic), focus, 15, table)


_TABLES = quick_check.Topic.TIMES_TABLES
_FRACTIONS = quick_check.Topic.FRACTIONS
_BOTH = quick_check.Topic.BOTH

# Each lesson: its day in the school week, its game, and its warm-up, which they take in turns.
LESSONS = (
    (1, Work(_("Times tables lesson"), factor_match.RULES, factor_match.HouseRules()), _TABLES),
    (
        4,
        Work(
            _("Fractions lesson"),
            equivalence.RULES,
            equivalence.HouseRules(rounds=1, scoring_method=2),
        ),
        _FRACTIONS,
    ),
)

# One for each week. The last is still open, with some of the class yet to do it.
HOMEWORK = (
    _check(_("Where are we now?"), _BOTH, NO_FOCUS),
    Work(
        _("The 6s, 7s and 8s"), factor_match.RULES, factor_match.HouseRules(), Focus((6, 7, 8)), 8
    ),
    _check(_("Quarters and eighths"), _FRACTIONS, Focus(families=(4, 8))),
    _check(_("Extra help with the 7s"), _TABLES, Focus((7,)), table=7),
    _check(_("Your trickiest fractions"), _FRACTIONS, None),
    Work(_("Your trickiest tables"), factor_match.RULES, factor_match.HouseRules(), None, 8),
)

# Set today, so that a visitor who signs in as a student has every game to try.
JUST_SET = (
    Work(_("Fraction families"), equivalence.RULES, equivalence.HouseRules(), None, 10),
    _check(_("This week’s quick check"), _BOTH, None),
)
