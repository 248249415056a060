"""The few things most worth doing next. They rest on levels, so the filters do not change them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import takewhile

from analytics.learning.mastery import Level
from analytics.learning.topics import AREAS, Topic, place_in_teaching
from analytics.reports.cells import Cell, Column, area_of, most_often_wrong, parts_of, to_work_on
from analytics.reports.findings import Cause, Finding
from analytics.reports.practice import Practice
from classroom.models import Student

MOST_STEPS = 3
MOST_EXAMPLES = 3
MOST_PRACTISED = 3
# What each child in a step adds to its claim on the teacher's time. A misconception counts for
# more than a weak topic because practice alone will not shift it.
WORTH = {Level.NEEDS_HELP: 1.0, Level.DEVELOPING: 0.1}
MISCONCEPTION_WORTH = 1.5
# It also gains for each weak topic that it explains.
EXPLAINED_WORTH = 0.25
# A child counts this much toward a topic for each easier one that they are also missing.
EASIER_FIRST = 0.8
UNKNOWN_WORTH = 0.4
# A second step of one kind must matter this much more, so that three tables cannot fill the list.
REPEAT_COST = 2.5
# A child who needs help with this many topics needs more than a place in each group.
MANY_TOPICS = 5
# With a level in fewer topics than this, a row of a heat map says too little to act on.
FEWEST_LEVELS = 3

# For each student and area, what they have to work on.
Needs = Mapping[tuple[Student, Topic], Sequence[Cell]]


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
    # What it is about, the easiest first.
    topics: list[Topic] = field(default_factory=list)
    # The facts or values to begin with.
    examples: list[Topic] = field(default_factory=list)
    finding: Finding | None = None
    # Those whose mistakes with fractions this times table explains.
    also_fractions: list[Student] = field(default_factory=list)
    # Those at the same level who are left out, as it is their misconception that needs teaching.
    left_out: list[Student] = field(default_factory=list)
    # For a misconception: the topics that are weak because of it, the easiest first.
    explains: list[Topic] = field(default_factory=list)

    @property
    def practice(self) -> Practice:
        if self.kind == Kind.CHECK:
            return Practice.check(self.students)
        in_one_area = [topic for topic in self.topics if area_of(topic) == area_of(self.topics[0])]
        return Practice.of(self.students, in_one_area[:MOST_PRACTISED])

    @property
    def sort(self) -> tuple[Kind, Topic]:
        by_area = self.kind in (Kind.TEACH, Kind.FIRM_UP)
        return self.kind, area_of(self.topics[0]) if by_area else ""


def next_steps(
    columns: Sequence[Column], findings: Sequence[Finding], causes: Sequence[Cause]
) -> list[Step]:
    """From every column of the heat maps, whether they hold a class or one child."""
    rows = list(zip(*(column.cells for column in columns), strict=True))
    needs = {
        (row[0].student, area): to_work_on(cell for cell in row if area_of(cell.topic) == area)
        for row in rows
        for area in AREAS
    }
    waiting = [
        *(step for column in columns for step in _for_topic(column, needs, causes)),
        *(_for_finding(finding, columns) for finding in findings),
        *(_for_children(rows) if len(rows) > 1 else ()),
        *_for_the_unknown(rows),
    ]
    chosen: list[Step] = []
    while len(chosen) < MOST_STEPS:
        ready = [step for step in waiting if len(rows) > 1 or _is_next(step, chosen, needs)]
        if not ready:
            break
        taken = [step.sort for step in chosen]
        chosen.append(
            max(ready, key=lambda step: step.worth / REPEAT_COST ** taken.count(step.sort))
        )
        waiting.remove(chosen[-1])
    return [_with_examples(step, rows) for step in chosen]


def _is_next(step: Step, chosen: Sequence[Step], needs: Needs) -> bool:
    """On one child's page, a topic waits until every easier one in its area has been named."""
    if step.kind not in (Kind.TEACH, Kind.FIRM_UP):
        return True
    named = {topic for one in chosen for topic in (one.explains if one.finding else one.topics)}
    in_order = [cell.topic for cell in needs[step.students[0], area_of(step.topics[0])]]
    return named.issuperset(in_order[: in_order.index(step.topics[0])])


def _for_topic(column: Column, needs: Needs, causes: Sequence[Cause]) -> Iterator[Step]:
    def is_a_need(cell: Cell) -> bool:
        """A child who needs help in an area is not set to firm up a stronger part of it."""
        theirs = needs[cell.student, area_of(cell.topic)]
        return cell.is_taught and cell.level == theirs[0].level and not cell.explained_by

    def easier_gaps(cell: Cell) -> int:
        theirs = needs[cell.student, area_of(cell.topic)]
        easier = takewhile(lambda other: other.topic != cell.topic, theirs)
        return sum(not other.explained_by for other in easier)

    for level, kind in ((Level.NEEDS_HELP, Kind.TEACH), (Level.DEVELOPING, Kind.FIRM_UP)):
        if cells := list(filter(is_a_need, column.at(level))):
            students = [cell.student for cell in cells]
            linked = [
                one
                for cause in causes
                for one in cause.students
                if cause.topic == column.topic and one in students
            ]
            ready = sum(EASIER_FIRST ** easier_gaps(cell) for cell in cells)
            # Between groups of one size, the easier topic comes first.
            ease = 1 / (1 + place_in_teaching(column.topic))
            yield Step(
                kind=kind,
                worth=WORTH[level] * (ready + len(linked) / 2 + ease / 4),
                students=students,
                topics=[column.topic],
                also_fractions=linked,
                left_out=[cell.student for cell in column.at(level) if cell.explained_by],
            )
            return


def _for_finding(finding: Finding, columns: Sequence[Column]) -> Step:
    explained = to_work_on(
        cell
        for column in columns
        for cell in column.cells
        if cell.explained_by and cell.explained_by.misconception == finding.misconception
    )
    return Step(
        kind=Kind.MISCONCEPTION,
        worth=MISCONCEPTION_WORTH * len(finding.cases) + EXPLAINED_WORTH * len(explained),
        students=finding.students,
        topics=finding.about,
        finding=finding,
        explains=list(dict.fromkeys(cell.topic for cell in explained)),
    )


def _for_children(rows: Sequence[Sequence[Cell]]) -> Iterator[Step]:
    for row in rows:
        weak = [cell for cell in to_work_on(row) if cell.level == Level.NEEDS_HELP]
        weak = [cell for cell in weak if not cell.explained_by]
        if len(weak) >= MANY_TOPICS:
            yield Step(
                kind=Kind.ONE_CHILD,
                worth=len(weak) / 2,
                students=[row[0].student],
                topics=[cell.topic for cell in to_work_on(row)],
            )


def _for_the_unknown(rows: Sequence[Sequence[Cell]]) -> Iterator[Step]:
    unknown = [row[0].student for row in rows if not row[0].figures.recounting and _thin(row)]
    if unknown:
        yield Step(kind=Kind.CHECK, worth=UNKNOWN_WORTH * len(unknown), students=unknown)


def _thin(row: Sequence[Cell]) -> bool:
    """Whether too little is known in an area that they have played, or they have played none."""
    played = row[0].figures.progress.totals.tallies.keys() & set(AREAS)
    levels = Counter(area_of(cell.topic) for cell in row if cell.level != Level.NOT_ENOUGH_YET)
    fewest = min(FEWEST_LEVELS, len(row[0].figures.taught))
    return not played or any(levels[area] < fewest for area in played)


def _with_examples(step: Step, rows: Sequence[Sequence[Cell]]) -> Step:
    if step.kind not in (Kind.TEACH, Kind.FIRM_UP):
        return step
    group = [row[0].figures for row in rows if row[0].student in step.students]
    unfiltered = [replace(figures, totals=figures.progress.totals) for figures in group]
    wrong = most_often_wrong(parts_of(step.topics[0], unfiltered), unfiltered)
    return replace(step, examples=wrong[:MOST_EXAMPLES])
