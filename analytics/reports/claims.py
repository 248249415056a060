"""Finding the claims behind a figure."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django import forms
from django.db.models import Count, Max
from django.utils.translation import gettext_lazy as _

from analytics.learning import topics
from analytics.learning.topics import Topic
from analytics.models import Mark, Outcome
from analytics.models.marks import MarkQuerySet
from analytics.reports.teaching import TEACHING
from analytics.reports.wording import mistake_words
from analytics.totals.tallies import Timing
from classroom import rolls
from classroom.models import SchoolClass, Student
from games.models import Claim
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception

MOST_TYPICAL = 8
_NUMBER = r"[1-9][0-9]{0,3}"
_TOPIC = re.compile(
    rf"tables|fractions|patterns|adding|(table|family):{_NUMBER}"
    rf"|fact:{_NUMBER}x{_NUMBER}|value:(0|{_NUMBER})/{_NUMBER}"
)


def is_topic(text: str) -> bool:
    if not _TOPIC.fullmatch(text):
        return False
    kind, numbers = topics.kind_of(text), topics.numbers_in(text)
    if kind == "value":
        return topics.value(Fraction(*numbers)) == text
    in_tables = set(numbers) <= set(TIMES_TABLES) and list(numbers) == sorted(numbers)
    return in_tables or kind == "family"


def _choice(choices: Any, message: Any) -> forms.ChoiceField:
    errors = {"invalid_choice": message}
    return forms.ChoiceField(choices=choices, required=False, error_messages=errors)


class ClaimsForm(forms.Form):
    """Which claims a link asks for. Nobody types these, but a link can outlive its student."""

    student = forms.ModelChoiceField(
        Student.objects.none(),
        required=False,
        error_messages={"invalid_choice": _("That student is no longer in this class.")},
    )
    topic = forms.CharField(required=False)
    outcome = _choice(Outcome.choices, _("There is no such outcome."))
    timing = _choice(Timing.choices, _("There is no such kind of time."))
    mistake = _choice(mistake_words, _("There is no such mistake."))
    pattern = _choice(
        [(pattern, TEACHING[pattern].name) for pattern in Misconception],
        _("There is no such pattern."),
    )
    in_game = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    # Claims that gave the same answer to the same question as this one.
    like = forms.ModelChoiceField(
        Claim.objects.none(),
        required=False,
        error_messages={"invalid_choice": _("That claim is no longer in this class’s log.")},
    )

    def __init__(self, data: Mapping[str, Any], school_class: SchoolClass) -> None:
        super().__init__(data)
        self.fields["student"].queryset = rolls.ever_in(school_class)  # type: ignore[attr-defined]
        self.fields["like"].queryset = Claim.objects.filter(  # type: ignore[attr-defined]
            student__in=school_class.enrolments.values("student")
        )
        self.school_class = school_class

    def clean_like(self) -> Claim | None:
        like: Claim | None = self.cleaned_data["like"]
        if like:
            whose = rolls.ever_in(self.school_class).filter(pk=like.student_id)
            if not Claim.objects.filter(rolls.in_sight(whose, "created_at"), pk=like.pk).exists():
                raise forms.ValidationError(self.fields["like"].error_messages["invalid_choice"])
        return like

    def clean_topic(self) -> Topic:
        topic: Topic = self.cleaned_data["topic"]
        if topic and not is_topic(topic):
            raise forms.ValidationError(_("There is no such times table or fraction family."))
        return topic

    def narrow(self, marks: MarkQuerySet) -> MarkQuerySet:
        """By everything but the student and the outcome."""
        asked = self.cleaned_data
        if asked["topic"]:
            marks = marks.about(asked["topic"])
        if asked["pattern"]:
            marks = marks.fitting(asked["pattern"])
        if asked["in_game"]:
            marks = marks.filter(game=asked["in_game"])
        if like := asked["like"]:
            marks = marks.filter(
                claim__kind=like.kind, claim__question=like.question, claim__answer=like.answer
            )
        return marks.filter(**{name: asked[name] for name in ("mistake", "timing") if asked[name]})


def in_full(claim_ids: Sequence[int]) -> list[Mark]:
    """These claims' marks, in the same order, with all that a row of the list shows."""
    marks = Mark.objects.select_related("student", "claim__game__assignment__school_class")
    found = marks.defer("claim__game__setup", "claim__game__state").in_bulk(claim_ids)
    return [found[pk] for pk in claim_ids if pk in found]


@dataclass(frozen=True)
class WrongAnswer:
    latest: Mark
    times: int
    students: int


def typical_wrong_answers(marks: MarkQuerySet) -> list[WrongAnswer]:
    """Those given by the most students first."""
    alike = (
        marks.filter(outcome=Outcome.WRONG)
        .values("claim__kind", "claim__question", "claim__answer")
        .annotate(latest=Max("pk"), times=Count("*"), students=Count("student", distinct=True))
        .order_by("-students", "-times", "-latest")
    )
    counts = {row["latest"]: (row["times"], row["students"]) for row in alike[:MOST_TYPICAL]}
    return [WrongAnswer(mark, *counts[mark.pk]) for mark in in_full(list(counts))]
