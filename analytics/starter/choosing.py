from collections import defaultdict
from dataclasses import astuple, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max

from analytics.advice import Adviser
from analytics.models import Mark, Outcome
from analytics.starter.examples import Example, read, split_of
from classroom import rolls
from classroom.models import SchoolClass
from games.models import Claim
from games.rules.splits import Split
from games.voided import NOT_VOID

MISTAKES_SHOWN = 3
# Counted back from the latest mistake, so that there is a starter after the holidays.
RECENT = timedelta(days=14)
MOST_READ = 1000


@dataclass
class Common:
    """One kind of mistake."""

    times: int = 0
    students: set[int] = field(default_factory=set)
    # How many children made each, among those that can be drawn.
    examples: dict[Example, set[int]] = field(default_factory=lambda: defaultdict(set))
    # For a wrong fact, the way to it from those that the class knows best.
    split: Split | None = None

    @property
    def example(self) -> Example:
        """The one that most children made; of those, the one with the smallest numbers."""
        return min(self.examples, key=lambda one: (-len(self.examples[one]), _size(astuple(one))))


def _size(numbers: int | tuple[Any, ...]) -> int:
    return numbers if isinstance(numbers, int) else sum(map(_size, numbers))


def commonest(school_class: SchoolClass) -> tuple[list[Common], datetime | None]:
    """The mistakes that the most children made lately, and when the latest of all was made."""
    students = list(rolls.members(school_class))
    wrong = Mark.objects.filter(NOT_VOID, student__in=students, outcome=Outcome.WRONG)
    latest = wrong.aggregate(latest=Max("at"))["latest"]
    if latest is None:
        return [], None
    recent = wrong.filter(at__gt=latest - RECENT).order_by("-at").values("claim")[:MOST_READ]

    kinds: dict[str, Common] = defaultdict(Common)
    for claim in Claim.objects.filter(pk__in=recent).order_by("-pk"):
        if found := read(claim.as_judged()):
            kind, example = found
            kinds[kind].times += 1
            kinds[kind].students.add(claim.student_id)
            if example.drawable:
                kinds[kind].examples[example].add(claim.student_id)
    shown = [common for common in kinds.values() if common.examples]
    shown.sort(key=lambda common: (len(common.students), common.times), reverse=True)
    shown, knows = shown[:MISTAKES_SHOWN], Adviser().knows(students)
    for common in shown:
        common.split = split_of(common.example, knows)
    return shown, latest
