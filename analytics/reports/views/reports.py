"""The reports on a class, on a student, and on one times table or fraction family."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from analytics.learning import topics
from analytics.learning.fluency import AUTOMATIC_MS
from analytics.learning.mastery import Level
from analytics.learning.topics import Topic
from analytics.reports.areas import areas_for
from analytics.reports.cells import Cell, Column, area_of, fact_grid, parts_of, topics_in
from analytics.reports.claims import is_topic, typical_wrong_answers
from analytics.reports.figures import Figures, figures_for, looking_back, marks_behind, students_of
from analytics.reports.filters import Filters
from analytics.reports.findings import findings_for
from analytics.reports.next_steps import next_steps
from analytics.reports.practice import Practice, already_set
from analytics.reports.student_games import games_of, with_tallies
from analytics.reports.views.frame import can_set_work, framed, render_report
from analytics.reports.wording import AVOIDANCE_ADVICE, LEVELS, avoidance_name
from classroom import rolls
from classroom.access import TeacherRequest, reads_class, reads_student
from classroom.classes import choices
from classroom.models import SchoolClass, Student

LATEST_GAMES = 6
SLOWEST_FACTS = 6
CLAIMS_OF_A_FINDING = 4


@require_safe
@reads_class
def class_report(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    filters, context = framed(request, school_class)
    students, leavers = rolls.reported_on(school_class)
    context["leavers"] = choices.students(leavers)
    context |= _overview(school_class, figures_for(students, filters), filters)
    return render_report(request, "analytics/reports/class.html", context)


@require_safe
@reads_student
def student_report(
    request: TeacherRequest, student: Student, school_class: SchoolClass
) -> HttpResponse:
    filters, context = framed(request, school_class)
    (figures,) = everyone = figures_for([student], filters, by_fact=True)
    classmates = students_of(school_class)
    place = classmates.index(student) if student in classmates else None
    games = games_of(student, filters)
    context |= _overview(school_class, everyone, filters, CLAIMS_OF_A_FINDING) | {
        "student": student,
        "figures": figures,
        "previous": classmates[place - 1] if place else None,
        "next": None if place is None else next(iter(classmates[place + 1 :]), None),
        "avoided": [(topics.times_table(n), avoidance_name(n)) for n in figures.avoided_tables],
        "avoidance_advice": AVOIDANCE_ADVICE,
        "grid": fact_grid(figures),
        "slow_facts": _slow_facts(figures),
        "families": [
            (Cell(figures, topic), [Cell(figures, part) for part in parts_of(topic, everyone)])
            for topic in topics_in(topics.FRACTIONS_OVERALL, everyone)
        ],
        "games": with_tallies(games[:LATEST_GAMES], figures, filters),
        "game_count": games.count(),
    }
    return render_report(request, "analytics/reports/student.html", context)


@require_safe
@reads_class
def topic_report(request: TeacherRequest, school_class: SchoolClass, topic: Topic) -> HttpResponse:
    if not is_topic(topic) or topics.kind_of(topic) not in (
        "table",
        "family",
        "patterns",
        "adding",
    ):
        raise Http404
    filters, context = framed(request, school_class)
    everyone = figures_for(students_of(school_class), filters)
    column = Column.of(topic, everyone)
    unknown = [cell.student for cell in column.at(Level.NOT_ENOUGH_YET)]
    context |= {
        "topic": topic,
        "column": column,
        "looking_back": looking_back(everyone),
        "can_set_work": can_set_work(school_class, everyone),
        "siblings": topics_in(area_of(topic), everyone),
        "of_tables": area_of(topic) == topics.TABLES_OVERALL,
        "groups": [(level, cells) for level in LEVELS if (cells := column.at(level))],
        "check_url": unknown and ":" in topic and Practice.check(unknown, [topic]).url,
        "parts": [Column.of(part, everyone) for part in parts_of(topic, everyone)],
        "wrong_answers": typical_wrong_answers(marks_behind(everyone, filters).about(topic)),
        "causes": [cause for cause in findings_for(everyone)[1] if cause.topic == topic],
        "recounting": [figures.student for figures in everyone if figures.recounting],
    }
    return render_report(request, "analytics/reports/topic.html", context)


def _overview(
    school_class: SchoolClass, everyone: Sequence[Figures], filters: Filters, claims_shown: int = 1
) -> dict[str, Any]:
    tables, fractions = areas = areas_for(everyone, filters)
    findings, causes = findings_for(everyone, claims_shown)
    steps = next_steps([*tables.columns, *fractions.columns], findings, causes)
    set_before = already_set(school_class, [step.practice for step in steps])
    return {
        "everyone": everyone,
        "looking_back": looking_back(everyone),
        "can_set_work": can_set_work(school_class, everyone),
        "areas": areas,
        "tables": tables,
        "fractions": fractions,
        "findings": findings,
        "causes": causes,
        "steps": list(zip(steps, set_before, strict=True)),
        "set_aside": sum(figures.totals.set_aside for figures in everyone),
        "has_play": any(figures.progress.totals.claims for figures in everyone),
        "claim_count": sum(figures.totals.claims for figures in everyone),
        "recounting": [figures.student for figures in everyone if figures.recounting],
    }


def _slow_facts(figures: Figures) -> list[Cell]:
    """Facts answered rightly more than once, and not yet automatically; the slowest first."""
    if figures.student.no_timers:
        return []
    slow = [
        (recall.seconds, fact)
        for fact in parts_of(topics.TABLES_OVERALL, [figures])
        if (recall := figures.tally(fact).recall)
        and recall.answers > 1
        and 1000 * recall.seconds > AUTOMATIC_MS
    ]
    return [Cell(figures, fact) for _, fact in sorted(slow, reverse=True)[:SLOWEST_FACTS]]
