"""What the sample class's teacher sets, week by week."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from games import catalogue
from games.entry import Entry
from games.rules.meanings import (
    Subject,
)
from games.rules.protocol import Focus

NO_FOCUS = Focus()


TABLES_GAME = catalogue.for_practising(Subject.TIMES_TABLES)
FRACTIONS_GAME = catalogue.for_practising(Subject.FRACTIONS)


@dataclass(frozen=True)
class Work:
    title: str | Promise
    game: Entry
    # None leans toward what each child needs.
    focus: Focus | None = NO_FOCUS
    goal: int | None = None
    # Set only for the children who are weak at this times table.
    for_weak_table: int | None = None
    changed_rules: Mapping[str, object] = field(default_factory=dict)

    @property
    def house_rules(self) -> Any:
        return self.game.rules.house_rules_type(**self.changed_rules)


def check(
    title: str | Promise, topic: Subject, focus: Focus | None, table: int | None = None
) -> Work:
    return Work(title, catalogue.for_checking(), focus, 15, table, {"topic": topic})


_TABLES, _FRACTIONS, _BOTH = Subject.TIMES_TABLES, Subject.FRACTIONS, Subject.BOTH

# Each lesson: its day in the school week, its game, and its warm-up, which they take in turns.
LESSONS = (
    (1, Work(_("Times tables lesson"), TABLES_GAME), _TABLES),
    (
        4,
        Work(
            _("Fractions lesson"),
            FRACTIONS_GAME,
            changed_rules={"rounds": 1, **FRACTIONS_GAME.house_rules_for_adding},
        ),
        _FRACTIONS,
    ),
)

# The first two weeks have a warm-up, and the last two have waiting questions. To simulate those
# all term would keep `cardinal demo` waiting much longer.
WARM_UP_WEEKS = 2
WAITING_FROM_WEEK = 4

# One for each week. The last is still open, with some of the class yet to do it.
HOMEWORK = (
    check(_("Where are we now?"), _BOTH, NO_FOCUS),
    Work(_("The 6s, 7s and 8s"), TABLES_GAME, Focus((6, 7, 8)), 8),
    check(_("Quarters and eighths"), _FRACTIONS, Focus(families=(4, 8))),
    check(_("Extra help with the 7s"), _TABLES, Focus((7,)), table=7),
    check(_("Your trickiest fractions"), _FRACTIONS, None),
    Work(_("Your trickiest tables"), TABLES_GAME, None, 8),
)

# Practice for a test, which the whole class sits once in its last week.
TESTS = tuple(
    Work(game.title, game) for game in catalogue.entries().values() if game.has_results_page
)

# Set today, so that a visitor who signs in as a student has every game to try.
JUST_SET = (
    Work(_("Fraction families"), FRACTIONS_GAME, None, 10),
    check(_("This week’s quick check"), _BOTH, None),
    *TESTS,
)
