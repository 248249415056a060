from collections.abc import Sequence

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from analytics.learning import topics
from analytics.learning.question_writer import LARGEST_FAMILY
from analytics.personal.summary import GRID_KEY, KEY, summaries, term_began
from analytics.reports.figures import students_of
from analytics.reports.practice import Practice
from classroom.access import (
    StudentRequest,
    TeacherRequest,
    sees_student,
    student_required,
    teaches_class,
)
from classroom.models import SchoolClass, Student
from games.collection import ladder
from games.free_play.views import go_and_play
from games.models import Collection
from games.rules.times_tables import TIMES_TABLES

# All that "Try next" can name.
PRACTISABLE = {
    *map(topics.times_table, TIMES_TABLES),
    *map(topics.family, range(1, LARGEST_FAMILY + 1)),
    topics.PATTERNS,
    topics.ADDING,
}


@require_safe
@student_required
def my_progress(request: StudentRequest) -> HttpResponse:
    context = {"summary": summaries([request.student])[0], "key": GRID_KEY}
    return render(request, "analytics/personal/my_progress.html", context)


@require_POST
@student_required
def try_next(request: StudentRequest) -> HttpResponse:
    """Free play that leans toward one topic, against the bots that the child has yet to beat."""
    student, topic = request.student, request.POST.get("topic")
    if topic not in PRACTISABLE:
        return redirect("analytics:my_progress")
    practice = Practice.of([student], [topic])
    level = ladder.next_level(Collection.of(student), practice.game.name)
    return go_and_play(request, practice.game, level, practice.focus, practice.house_rules)


@require_safe
@teaches_class
def parents_pages(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    students = [student for student in students_of(school_class) if student.in_class]
    return _for_parents(request, school_class, students)


@require_safe
@sees_student
def parents_page(
    request: TeacherRequest, student: Student, school_class: SchoolClass
) -> HttpResponse:
    # It speaks of the child today, which a class that they have left cannot.
    if student.has_moved_on:
        raise Http404
    return _for_parents(request, school_class, [student])


def _for_parents(
    request: TeacherRequest, school_class: SchoolClass, students: Sequence[Student]
) -> HttpResponse:
    everyone = summaries(students)
    context = {
        "school_class": school_class,
        "summaries": [one for one in everyone if not one.figures.recounting],
        "recounting": [one.figures.student for one in everyone if one.figures.recounting],
        "key": KEY,
        "term_began": term_began(),
    }
    return render(request, "analytics/personal/parents.html", context)
