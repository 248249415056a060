"""“Practise this”: the form for a new assignment, with the students and the focus filled in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Self
from urllib.parse import urlencode

from django.db.models import Max, Q, QuerySet, prefetch_related_objects
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.learning import topics
from analytics.learning.topics import Topic
from analytics.reports.cells import area_of
from analytics.reports.wording import topic_name
from classroom.models import SchoolClass, Student
from games import catalogue
from games.entry import Entry
from games.models import Assignment
from games.rules.meanings import Subject
from games.rules.protocol import Focus

# Cards are dealt to suit a family up to this. A finer one is practised in a quick check.
LARGEST_DEALT_FAMILY = 12
# Work that opens later than this is no answer to a need of today's.
SOON = timedelta(weeks=1)


@dataclass(frozen=True)
class Practice:
    """What a report suggests setting."""

    students: Sequence[Student]
    game: Entry
    title: str
    focus: Focus = field(default_factory=Focus)
    house_rules: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, students: Sequence[Student], about: Sequence[Topic]) -> Self:
        """For topics of one area. The first decides the game."""
        game, focus = game_for(about[0]), focus_on(about)
        if max(focus_on(about[:1]).families, default=0) > LARGEST_DEALT_FAMILY:
            game = catalogue.for_checking()
        house_rules = {
            **(game.house_rules_for_adding if topics.ADDING in about else {}),
            **(game.house_rules_for_runs if topics.PATTERNS in about else {}),
        }
        title = _("Practice: %(topics)s") % {"topics": ", ".join(map(topic_name, about))}
        return cls(students, game, title, focus, house_rules)

    @classmethod
    def check(cls, students: Sequence[Student], about: Sequence[Topic] = ()) -> Self:
        game = catalogue.for_checking()
        return cls(students, game, str(game.title), focus_on(about))

    @property
    def url(self) -> str:
        filled = {
            "game": self.game.name,
            "title": self.title,
            "times_table": self.focus.times_tables,
            "family": self.focus.families,
            "student": [student.pk for student in self.students],
            **self.house_rules,
        }
        if self._is_general and not self.game.asks_chosen_questions:
            filled["focus"] = "needs"
        class_id = self.students[0].seen_from or self.students[0].school_class_id
        return f"{reverse('games:new_assignment', args=[class_id])}?{urlencode(filled, doseq=True)}"

    def is_given_by(self, assignment: Assignment) -> bool:
        if not (assignment.whole_class or set(self.students) <= set(assignment.students.all())):
            return False
        if self._is_general:
            return assignment.entry is self.game and assignment.focus == Focus()
        return (
            set(self.focus.times_tables) <= set(assignment.focus_times_tables)
            and set(self.focus.families) <= set(assignment.focus_families)
            and self.house_rules.items() <= assignment.house_rules.items()
        )

    @property
    def _is_general(self) -> bool:
        return self.focus == Focus() and not self.house_rules


def focus_on(about: Sequence[Topic]) -> Focus:
    """A fact is practised through both its tables, and a value through its family."""
    tables, families = set[int](), set[int]()
    for topic in about:
        match topics.kind_of(topic), topics.numbers_in(topic):
            case "table" | "fact", numbers:
                tables.update(numbers)
            case "family" | "value", numbers:
                families.add(numbers[-1])
    return Focus(tuple(sorted(tables)), tuple(sorted(families)))


def game_for(topic: Topic) -> Entry:
    in_tables = area_of(topic) == topics.TABLES_OVERALL
    return catalogue.for_practising(Subject.TIMES_TABLES if in_tables else Subject.FRACTIONS)


def open_assignments(school_class: SchoolClass) -> QuerySet[Assignment]:
    return school_class.assignments.filter(listed=True, closed=False)


def already_set(school_class: SchoolClass, wanted: Sequence[Practice]) -> list[Assignment | None]:
    """For each, an assignment that gives it to all its students, now or soon."""
    timely = open_assignments(school_class).exclude(opens_on__gt=timezone.localdate() + SOON)
    # Of those for the whole class that are set alike, only the latest is looked at.
    settings = ("rules_name", "house_rules", "focus_times_tables", "focus_families")
    latest = timely.filter(whole_class=True).order_by().values(*settings).annotate(last=Max("id"))
    assignments = list(timely.filter(Q(whole_class=False) | Q(pk__in=latest.values("last"))))
    prefetch_related_objects([each for each in assignments if not each.whole_class], "students")
    return [next(filter(practice.is_given_by, assignments), None) for practice in wanted]
