from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from analytics.learning import topics
from analytics.learning.topics import AREAS
from analytics.lesson_summary import counting
from analytics.lesson_summary.summary import LessonSummary, attendance
from analytics.reports.cells import Column, topics_in
from analytics.reports.figures import figures_for
from analytics.reports.filters import Filters
from analytics.reports.practice import game_for
from classroom.access import TeacherRequest, teaches_class
from classroom.limits import Refused
from classroom.models import SchoolClass
from games.assignments import follow_up
from games.lessons import monitor
from games.models import Assignment, Lesson


def _last_part(school_class: SchoolClass, lesson_id: int) -> Lesson:
    return get_object_or_404(school_class.lessons, pk=lesson_id).parts().latest("pk")


@require_safe
@teaches_class
def summary(request: TeacherRequest, school_class: SchoolClass, lesson_id: int) -> HttpResponse:
    lesson = _last_part(school_class, lesson_id)
    players, absent = attendance(lesson)
    is_counted = bool(lesson.ended_at) and counting.count(lesson, players)
    if request.headers.get("HX-Request"):
        return HttpResponseClientRefresh() if is_counted else HttpResponse(status=204)
    played = Assignment.objects.filter(lessons__in=lesson.parts()).order_by("lessons")
    context = {
        "school_class": school_class,
        "lesson": lesson,
        "titles": list(dict.fromkeys(played.values_list("title", flat=True))),
        "players": players,
        "right_answers": monitor.right_answers(lesson).total(),
        "games": monitor.games_finished(lesson),
    }
    # Half-counted figures would say wrong things about children, so none are shown.
    if is_counted:
        shown = LessonSummary.of(lesson, players)
        day = timezone.localdate(lesson.started_at)
        context |= {
            "summary": shown,
            "absent": absent,
            "filters": Filters(),
            "that_day": Filters(day, day),
            "today": timezone.localdate(),
            "practice": follow_up.practice_after(lesson),
            "can_set_work": not (school_class.archived or all(one.left_at for one in players)),
            "game": shown.subjects and game_for(shown.subjects[0].topic),
        }
    return render(request, "analytics/lesson_summary/summary.html", context)


@require_POST
@teaches_class
def practice(request: TeacherRequest, school_class: SchoolClass, lesson_id: int) -> HttpResponse:
    lesson, area = _last_part(school_class, lesson_id), request.POST.get("area")
    try:
        if "undo" not in request.POST:
            follow_up.set_practice(lesson, game_for(area if area in AREAS else AREAS[0]))
        elif follow_up.take_back(lesson):
            messages.info(request, _("The practice is closed. The answers so far are kept."))
    except Refused as refusal:
        messages.error(request, str(refusal))
    return redirect("analytics:lesson_summary", school_class.pk, lesson.pk)


@require_safe
@teaches_class
def class_picture(
    request: TeacherRequest, school_class: SchoolClass, lesson_id: int
) -> HttpResponse:
    """For the monitor: how many of those playing are at each level in each topic."""
    lesson = get_object_or_404(school_class.lessons, pk=lesson_id)
    everyone = figures_for(attendance(lesson)[0])
    in_tables = lesson.assignment.entry.has_times_tables
    area = topics.TABLES_OVERALL if in_tables else topics.FRACTIONS_OVERALL
    columns = [Column.of(topic, everyone) for topic in topics_in(area, everyone) if everyone]
    return render(request, "analytics/lesson_summary/class_picture.html", {"columns": columns})
