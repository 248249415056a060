from datetime import date
from typing import Any

import msgspec
from django.db import models
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from classroom import rolls, sql
from classroom.languages import OTHERS, in_language
from classroom.models import SchoolClass, Student, Undeleted
from games import catalogue
from games.engine.seats import AnyChild
from games.engine.stored import from_json
from games.entry import Entry
from games.ready_decks import ReadyDeck, suited
from games.rules.protocol import Focus
from games.rules.teaching_order import Taught, taught_by
from games.waiting.offers import USUAL_AMOUNT, Amount

_FOCUS_AND_TAUGHT = """
    SELECT focus_times_tables, focus_families, own.tables_taught, home.tables_taught
    FROM games_assignment AS assignment, classroom_schoolclass AS own, classroom_schoolclass AS home
    WHERE assignment.id = %s AND own.id = assignment.school_class_id AND home.id = %s
"""


class WaitingQuestions(models.TextChoices):
    OFF = Amount.OFF.value, _("Off")
    SOME = Amount.SOME.value, _("Some")
    PLENTY = Amount.PLENTY.value, _("Plenty")


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def open_to(self, student: Student, today: date) -> "AssignmentQuerySet":
        """What this child may play today. Work that is overdue stays open until it is closed."""
        free = models.Q(
            free_play=True, school_class=student.school_class_id, school_class__free_play=True
        )
        return (
            self.filter(school_class__in=rolls.classes_of(student), closed=False)
            .filter(models.Q(listed=True) | free)
            .filter(models.Q(whole_class=True) | models.Q(pk__in=student.assignments.all()))
            .exclude(opens_on__gt=today)
        )


AssignmentManager = Undeleted.from_queryset(AssignmentQuerySet)


class Assignment(models.Model):
    """A game that a teacher has set, for homework or for a lesson."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    title = models.CharField(_("title"), max_length=100)
    rules_name = models.CharField(max_length=30)
    house_rules = models.JSONField(default=dict)
    # A house rule of any game that can ask them, kept here because no game's rules read it.
    waiting_questions = models.CharField(
        max_length=10, choices=WaitingQuestions, default=USUAL_AMOUNT.value
    )
    # The teacher's own card list; empty for the game's deck.
    deck = models.JSONField(default=list)

    focus_times_tables = models.JSONField(default=list)
    focus_families = models.JSONField(default=list)
    focus_on_needs = models.BooleanField(default=False)

    whole_class = models.BooleanField(default=True)
    students = models.ManyToManyField(Student, related_name="assignments", blank=True)
    goal = models.PositiveSmallIntegerField(_("goal"), null=True, blank=True)
    # Version 1 counted answers too quick to be read, and a goal reached by then stays reached.
    quick_answers_counted_until = models.DateTimeField(null=True, blank=True)
    opens_on = models.DateField(_("opens on"), null=True, blank=True)
    due_on = models.DateField(_("due on"), null=True, blank=True)
    # False for the plain game that a lesson uses when the teacher has set none, and for free play.
    listed = models.BooleanField(default=True)
    free_play = models.BooleanField(default=False)
    closed = models.BooleanField(default=False)
    # A child who joins the class after this was never set it.
    closed_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)

    objects = AssignmentManager()
    with_deleted = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def entry(self) -> Entry:
        return catalogue.entries()[self.rules_name]

    @property
    def shown_title(self) -> str:
        """A title that a teacher typed stays as it is. One that names the game is translated."""
        if get_language() not in OTHERS:
            return self.title
        with in_language(""):
            is_the_games = self.free_play or self.title == str(self.entry.title)
        return str(self.entry.title) if is_the_games else self.title

    @property
    def focus(self) -> Focus:
        """What the teacher chose. It is empty when each child's own needs decide."""
        return Focus(tuple(self.focus_times_tables), tuple(self.focus_families))

    def house_rules_now(self) -> Any:
        """As the rules take them. Cards left open suit the class as it is today."""
        chosen, entry = dict(self.house_rules), self.entry
        if entry.ready_decks and not chosen.get("deck"):
            chosen["deck"] = self.suited_deck.name
        return from_json(chosen, entry.rules.house_rules_type)

    @property
    def suited_deck(self) -> ReadyDeck:
        taught = taught_by(self.school_class.tables_taught)
        return suited(self.entry.ready_decks, taught, self.focus)

    def taught_to(self, student: AnyChild) -> Taught:
        return self.focus_and_taught(self.pk, student)[1]

    @staticmethod
    def focus_and_taught(assignment_id: int, student: AnyChild) -> tuple[Focus, Taught]:
        """Every waiting question asks, so it needs no assignment to be loaded."""
        (row,) = sql.select(_FOCUS_AND_TAUGHT, assignment_id, student.school_class_id)
        tables, families, own_class, home_class = map(msgspec.json.decode, row)
        return Focus(tuple(tables), tuple(families)), taught_by(own_class, home_class)
