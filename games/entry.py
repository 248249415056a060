"""How a game introduces itself to the rest of Cardinal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.utils.functional import Promise
from django.utils.safestring import SafeString

from games.engine.sight import Sight, by_template
from games.guide.steps import Guide
from games.ready_decks import ReadyDeck
from games.rules.meanings import Subject
from games.rules.protocol import AnyRules


@dataclass(frozen=True, kw_only=True)
class Entry:
    # Every version of its rules, the oldest first.
    versions: Sequence[AnyRules]
    title: str | Promise
    blurb: str | Promise
    # Its fields are named as those of the rules' `house_rules_type`.
    house_rules_form: type[forms.Form]
    # A game that many play at once can put its board together from remembered parts instead.
    draw_board: Callable[[Sight], SafeString] = by_template
    # What an assignment of it can focus on; None if nothing.
    subject: Subject | None = None
    # It has cards, which a teacher can edit and print.
    has_deck: bool = False
    # The values of its house rule `deck`, if it has one: one for each stage of teaching.
    ready_decks: Sequence[ReadyDeck] = ()
    has_rules_page: bool = False
    # It has scores of its own for a teacher, which its `results.html` works out and shows.
    has_results_page: bool = False
    # A guided first game, on a set deal.
    guide: Guide[Any, Any] | None = None
    # Its deck is questions that analytics chooses for the child, on the house rules' `topic`.
    asks_chosen_questions: bool = False
    # Each of its rules' `own_mistakes` in a teacher's words, by name.
    mistake_words: Mapping[str, str | Promise] = field(default_factory=dict)
    # The house rules under which it practises adding fractions, if it can.
    house_rules_for_adding: Mapping[str, object] = field(default_factory=dict)
    # Those under which it practises runs, if it can.
    house_rules_for_runs: Mapping[str, object] = field(default_factory=dict)

    @property
    def rules(self) -> AnyRules:
        """The version that new games are dealt under."""
        return self.versions[-1]

    @property
    def name(self) -> str:
        return self.rules.name

    @property
    def templates(self) -> str:
        return f"games/{self.name}/"

    @property
    def played_alone(self) -> bool:
        return max(self.rules.seats) == 1

    @property
    def has_waiting_questions(self) -> bool:
        return self.rules.surroundings is not None

    @property
    def has_times_tables(self) -> bool:
        return self.subject in (Subject.TIMES_TABLES, Subject.BOTH)

    @property
    def has_families(self) -> bool:
        return self.subject in (Subject.FRACTIONS, Subject.BOTH)
