"""“Practise this”: the form for a new assignment, with the students and the focus filled in."""

from collections.abc import Sequence
from urllib.parse import urlencode

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from analytics.learning import topics
from analytics.learning.topics import Topic
from analytics.reports.cells import area_of
from analytics.reports.wording import topic_name
from classroom.models import SchoolClass, Student
from games import catalogue
from games.entry import Entry
from games.models import Assignment
from games.rules.meanings import (
    Subject,
)
from games.rules.protocol import Focus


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


def practice_url(students: Sequence[Student], about: Sequence[Topic]) -> str:
    """For topics of one area."""
    game, focus = game_for(about[0]), focus_on(about)
    return _form_url(
        students,
        game=game.name,
        title=_("Practice: %(topics)s") % {"topics": ", ".join(map(topic_name, about))},
        times_table=focus.times_tables,
        family=focus.families,
        **(game.house_rules_for_adding if topics.ADDING in about else {}),
    )


def quick_check_url(students: Sequence[Student], about: Sequence[Topic] = ()) -> str:
    game, focus = catalogue.for_checking(), focus_on(about)
    return _form_url(
        students,
        game=game.name,
        title=game.title,
        times_table=focus.times_tables,
        family=focus.families,
    )


def _form_url(students: Sequence[Student], **filled: object) -> str:
    query = urlencode({**filled, "student": [student.pk for student in students]}, doseq=True)
    class_id = students[0].seen_from or students[0].school_class_id
    return f"{reverse('games:new_assignment', args=[class_id])}?{query}"


def open_assignments(school_class: SchoolClass) -> QuerySet[Assignment]:
    return school_class.assignments.filter(listed=True, closed=False)


def already_set(
    school_class: SchoolClass, wanted: Sequence[tuple[Sequence[Student], Sequence[Topic]]]
) -> list[Assignment | None]:
    """For each group and its topics, an open assignment that gives them all that practice."""
    focused = open_assignments(school_class).exclude(focus_times_tables=[], focus_families=[])
    assignments = list(focused.prefetch_related("students"))

    def covers(assignment: Assignment, students: Sequence[Student], focus: Focus) -> bool:
        return (
            focus != Focus()
            and set(focus.times_tables) <= set(assignment.focus_times_tables)
            and set(focus.families) <= set(assignment.focus_families)
            and (assignment.whole_class or set(students) <= set(assignment.students.all()))
        )

    return [
        next((one for one in assignments if covers(one, students, focus_on(about))), None)
        for students, about in wanted
    ]
