"""The few things most worth doing next. They rest on levels, so the filters do not change them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from analytics.learning.mastery import Level
from analytics.learning.topics import Topic
from analytics.reports.cells import Cell, Column, area_of, most_often_wrong, parts_of
from analytics.reports.findings import Cause, Finding
from analytics.reports.practice import practice_url, quick_check_url
from analytics.totals.running import AREAS
from classroom.models import Student

MOST_STEPS = 3
MOST_EXAMPLES = 3
# What each child in a step adds to its claim on the teacher's time. A misconception counts for
# more than a weak topic because practice alone will not shift it.
WORTH = {Level.NEEDS_HELP: 1.0, Level.DEVELOPING: 0.1}
MISCONCEPTION_WORTH = 1.5
# It also gains for each weak topic that it explains.
EXPLAINED_WORTH = 0.25
UNKNOWN_WORTH = 0.4
# A second step of one kind must matter this much more, so that three tables cannot fill the list.
REPEAT_COST = 2.5
# A child who needs help with this many topics needs more than a place in each group.
MANY_TOPICS = 5
# With a level in fewer topics than this, a row of a heat map says too little to act on.
FEWEST_LEVELS = 3


class Kind(StrEnum):
    TEACH = "teach"
    FIRM_UP = "firm_up"
    MISCONCEPTION = "misconception"
    ONE_CHILD = "one_child"
    CHECK = "check"


@dataclass(frozen=True, kw_only=True)
class Step:
    kind: Kind
    worth: float
    students: list[Student]
    # What it is about, the weakest first.
    topics: list[Topic] = field(default_factory=list)
    # The facts or values to begin with.
    examples: list[Topic] = field(default_factory=list)
    finding: Finding | None = None
    # Those whose mistakes with fractions this times table explains.
    also_fractions: list[Student] = field(default_factory=list)

    @property
    def url(self) -> str:
        if self.kind == Kind.CHECK:
            return quick_check_url(self.students)
        area = area_of(self.topics[0])
        return practice_url(self.students, [t for t in self.topics if area_of(t) == area][:3])

    @property
    def sort(self) -> tuple[Kind, Topic]:
        by_area = self.kind in (Kind.TEACH, Kind.FIRM_UP)
        return self.kind, area_of(self.topics[0]) if by_area else ""


def next_steps(
    columns: Sequence[Column], findings: Sequence[Finding], causes: Sequence[Cause]
) -> list[Step]:
    """From every column of the heat maps, whether they hold a class or one child."""
    rows = list(zip(*(column.cells for column in columns), strict=True))
    waiting = [
        *(step for column in columns for step in _for_topic(column, causes)),
        *(_for_finding(finding, columns) for finding in findings),
        *(_for_children(rows) if len(rows) > 1 else ()),
        *_for_the_unknown(rows),
    ]
    chosen: list[Step] = []
    while waiting and len(chosen) < MOST_STEPS:
        taken = [step.sort for step in chosen]
        worths = [step.worth / REPEAT_COST ** taken.count(step.sort) for step in waiting]
        chosen.append(waiting.pop(worths.index(max(worths))))
    return [_with_examples(step, rows) for step in chosen]


def _for_topic(column: Column, causes: Sequence[Cause]) -> Iterator[Step]:
    for level, kind in ((Level.NEEDS_HELP, Kind.TEACH), (Level.DEVELOPING, Kind.FIRM_UP)):
        if cells := [cell for cell in column.at(level) if not cell.explained_by]:
            students = [cell.student for cell in cells]
            linked = [
                one
                for cause in causes
                for one in cause.students
                if cause.topic == column.topic and one in students
            ]
            # Between groups of one size, the weaker comes first.
            shortfall = 1 - min(cell.estimate.mean for cell in cells)
            yield Step(
                kind=kind,
                worth=WORTH[level] * (len(cells) + len(linked) / 2 + shortfall / 4),
                students=students,
                topics=[column.topic],
                also_fractions=linked,
            )
            return


def _for_finding(finding: Finding, columns: Sequence[Column]) -> Step:
    causes = (cell.explained_by for column in columns for cell in column.at(Level.NEEDS_HELP))
    explained = sum(cause.misconception == finding.misconception for cause in causes if cause)
    return Step(
        kind=Kind.MISCONCEPTION,
        worth=MISCONCEPTION_WORTH * len(finding.cases) + EXPLAINED_WORTH * explained,
        students=finding.students,
        topics=finding.about,
        finding=finding,
    )


def _for_children(rows: Sequence[Sequence[Cell]]) -> Iterator[Step]:
    for row in rows:
        weak = [cell for cell in row if cell.level == Level.NEEDS_HELP and not cell.explained_by]
        if len(weak) >= MANY_TOPICS:
            weak.sort(key=lambda cell: cell.estimate.mean)
            yield Step(
                kind=Kind.ONE_CHILD,
                worth=len(weak) / 2,
                students=[row[0].student],
                topics=[cell.topic for cell in weak],
            )


def _for_the_unknown(rows: Sequence[Sequence[Cell]]) -> Iterator[Step]:
    unknown = [row[0].student for row in rows if not row[0].figures.recounting and _thin(row)]
    if unknown:
        yield Step(kind=Kind.CHECK, worth=UNKNOWN_WORTH * len(unknown), students=unknown)


def _thin(row: Sequence[Cell]) -> bool:
    """Whether too little is known in an area that they have played, or they have played none."""
    played = row[0].figures.progress.totals.tallies.keys() & set(AREAS)
    levels = Counter(area_of(cell.topic) for cell in row if cell.level != Level.NOT_ENOUGH_YET)
    return not played or any(levels[area] < FEWEST_LEVELS for area in played)


def _with_examples(step: Step, rows: Sequence[Sequence[Cell]]) -> Step:
    if step.kind not in (Kind.TEACH, Kind.FIRM_UP):
        return step
    group = [row[0].figures for row in rows if row[0].student in step.students]
    unfiltered = [replace(figures, totals=figures.progress.totals) for figures in group]
    wrong = most_often_wrong(parts_of(step.topics[0], unfiltered), unfiltered)
    return replace(step, examples=wrong[:MOST_EXAMPLES])
