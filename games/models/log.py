"""The log: the truth from which every game replays and every report is rebuilt."""

from typing import Any

import msgspec
from django.db import models

from classroom.models import Student
from games import catalogue
from games.models.play import Game
from games.rules import claims
from games.rules.verdicts import Verdict, every_mistake


class AppendOnlyQuerySet(models.QuerySet[Any]):
    def update(self, **changes: Any) -> int:
        # Erasing a child unlinks their moves, so that the others' games still replay.
        if changes != {"student": None}:
            raise TypeError("The log is append-only.")
        return super().update(**changes)

    def hand_to(self, student: Student) -> int:
        """For merging two records of one child. Who made the entry is the same, by another id."""
        return super().update(student=student)


class UndeletedClaims(models.Manager["Claim"]):
    def get_queryset(self) -> models.QuerySet["Claim"]:
        # Two short lists, usually empty. Joins would cost every query a look-up for each claim.
        games = Game.with_deleted.filter(deleted=True)
        students = Student.with_deleted.filter(deleted=True)
        return AppendOnlyQuerySet(self.model).exclude(game__in=games).exclude(student__in=students)


class LogEntry(models.Model):
    """A row that is written once. It leaves only with its game or its student."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="%(class)ss")
    created_at = models.DateTimeField()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("The log is append-only.")
        super().save(**options)


class Move(LogEntry):
    class Actor(models.TextChoices):
        STUDENT = "student"
        BOT = "bot"
        # A bot, for a child who was idle or away, or at the teacher's word.
        STAND_IN = "stand_in"

    # The game's sequence number once this move was made.
    sequence = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    prompt = models.PositiveIntegerField()
    actor = models.CharField(max_length=10, choices=Actor)
    # Set only when the child made the move themselves.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="moves")
    data = models.JSONField()
    # The answer to a waiting question, which the game's rules never see. Its `sequence` is the
    # game's at the time, and its `prompt` counts that seat's answers.
    waiting = models.BooleanField(default=False)

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "sequence"],
                condition=models.Q(waiting=False),
                name="one_move_a_sequence",
            ),
            models.UniqueConstraint(
                fields=["game", "seat", "prompt"],
                condition=models.Q(waiting=True),
                name="one_answer_a_question",
            ),
        ]

    def __str__(self) -> str:
        return f"Move {self.sequence} of game {self.game_id}"


class Claim(LogEntry):
    """A student's own claim. Bots' claims are not kept: replaying the moves gives them."""

    move = models.ForeignKey(Move, models.CASCADE, related_name="claims")
    student = models.ForeignKey(Student, models.CASCADE, related_name="claims")

    kind = models.CharField(max_length=20)
    question = models.TextField()
    answer = models.TextField()
    expected = models.TextField(blank=True)
    # Empty when the claim was right.
    mistake = models.CharField(max_length=20, blank=True)
    times_table = models.PositiveSmallIntegerField(null=True)
    family = models.PositiveIntegerField(null=True)
    try_number = models.PositiveIntegerField()
    help = models.CharField(max_length=10, blank=True)
    telling = models.BooleanField()
    # Made on a shared device, where the others could see and help.
    in_company = models.BooleanField(default=False)

    # Time to find the cards, then time to give the answer. Empty when it cannot be trusted.
    find_ms = models.PositiveIntegerField(null=True)
    answer_ms = models.PositiveIntegerField(null=True)

    detail = models.JSONField()
    hand = models.JSONField()
    open_plays = models.JSONField()

    objects = UndeletedClaims()
    with_deleted = AppendOnlyQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.question}: {self.answer}"

    @property
    def verdict(self) -> Verdict:
        # Not checked, so that a page can still list a claim that has been set aside.
        return Verdict(self.mistake or None)

    def as_judged(self) -> claims.Claim:
        """The claim as the rules made it, for code that knows nothing of the database.

        Raises if its kind or verdict is unknown, or its detail is not of the kind's shape.
        """
        if self.mistake and self.mistake not in every_mistake():
            raise ValueError(f"No game has the mistake {self.mistake!r}.")
        return claims.Claim(
            kind=claims.KindName(self.kind),
            verdict=self.verdict,
            question=self.question,
            answer=self.answer,
            expected=self.expected,
            times_table=self.times_table,
            family=self.family,
            try_number=self.try_number,
            help=claims.Help(self.help),
            telling=self.telling,
            detail=msgspec.convert(self.detail, catalogue.claim_kinds()[self.kind].detail),
            hand=self.hand,
            open_plays=self.open_plays,
        )
