from typing import ClassVar, Self

from django.db import models
from django.utils import timezone

from classroom.models import Student, Undeleted
from games import catalogue
from games.entry import Entry
from games.models.assignments import Assignment
from games.models.lessons import Group, Lesson
from games.rules.protocol import AnyRules
from games.waiting.offers import asks_while_waiting


class Game(models.Model):
    """One game as it stands now. Only `games.engine.writer` changes it once it is dealt."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"
        # Ended early, with no winner.
        STOPPED = "stopped"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="games")
    lesson = models.ForeignKey(Lesson, models.CASCADE, null=True, related_name="games")
    # Empty outside lessons, and for a game that a child in a lesson plays alone.
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="games")
    next_game = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    rules_name = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    # The rules' Setup: deck, house rules, focus and the secret seed. Empty until the deal.
    setup = models.JSONField(null=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    paused = models.BooleanField(default=False)
    state = models.JSONField(null=True)
    # What each seat is being asked, and since when: see `games.engine.snapshot.Prompt`.
    prompts = models.JSONField(default=list)
    # Rises with every change that a player could see.
    sequence = models.PositiveIntegerField(default=0)
    # When the ticker should next look at this game.
    due_at = models.DateTimeField(null=True, db_index=True)

    voided = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    deleted = models.BooleanField(default=False)

    objects: ClassVar[Undeleted[Self]] = Undeleted()
    with_deleted: ClassVar[models.Manager["Game"]] = models.Manager()

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(deleted=True), name="deleted_games")
        ]

    def __str__(self) -> str:
        return f"Game {self.pk}"

    @property
    def rules(self) -> AnyRules:
        """The version that it was dealt under, which may not be the latest."""
        return catalogue.rules(self.rules_name, self.rules_version)

    @property
    def entry(self) -> Entry:
        return catalogue.entries()[self.rules_name]

    @property
    def asks_while_waiting(self) -> bool:
        return asks_while_waiting(self.rules, self.assignment.waiting_questions)

    @property
    def over(self) -> bool:
        return self.status in _OVER


_OVER = frozenset({Game.Status.FINISHED.value, Game.Status.STOPPED.value})


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    # Empty for a bot, and for a child who has been erased.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="seats")
    bot_level = models.CharField(max_length=10, blank=True)
    # The child has gone for good, and a bot plays out their hand.
    left = models.BooleanField(default=False)
    won = models.BooleanField(default=False)
    # This child's part counts for nothing, though the others' may.
    voided = models.BooleanField(default=False)
    # When the child's browser was last at this game.
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["game", "student"], name="one_seat_a_student"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of game {self.game_id}"

    @property
    def is_void(self) -> bool:
        return self.voided or self.game.voided


class Presence(models.Model):
    """When a student's browser was last heard from, on their home page or at any game."""

    student = models.OneToOneField(Student, models.CASCADE, primary_key=True)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Presence of student {self.pk}"
