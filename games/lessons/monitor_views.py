"""The monitor's buttons. Each does one thing and answers with the lesson as it now stands."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from classroom import rolls
from classroom.access import TeacherRequest, View, teaches_class
from classroom.limits import Refused
from classroom.models import SchoolClass, Student
from games.engine import refusals, writer
from games.lessons import controls, monitor
from games.lessons.views import monitor_context
from games.lessons.whereabouts import game_of
from games.models import Lesson

A_CHILDS_MISTAKES = 4


def button(act: Callable[..., str | None]) -> View:
    """Makes a view of a function that takes the lesson and the URL's ids, and may say a word."""

    @require_POST
    @teaches_class
    @wraps(act)
    def view(
        request: TeacherRequest, school_class: SchoolClass, lesson_id: int, **ids: int
    ) -> HttpResponse:
        lesson = get_object_or_404(school_class.lessons, pk=lesson_id)
        try:
            notice = act(lesson, **ids)
        except Refused as refusal:
            notice = str(refusal)
        context = monitor_context(lesson) | {"notice": notice}
        return render(request, "games/lessons/after_a_button.html", context)

    return view


def _student(lesson: Lesson, student_id: int) -> Student:
    return get_object_or_404(rolls.members(lesson.school_class), pk=student_id)


@button
def pause(lesson: Lesson) -> None:
    controls.set_paused(lesson, True)


@button
def resume(lesson: Lesson) -> None:
    controls.set_paused(lesson, False)


@button
def end_warm_up(lesson: Lesson) -> None:
    controls.end_warm_up(lesson)


@button
def deal_again(lesson: Lesson, group_id: int, after: int) -> None:
    controls.deal_again(lesson, get_object_or_404(lesson.groups, pk=group_id), after)


@button
def move_for(lesson: Lesson, student_id: int) -> str:
    student = _student(lesson, student_id)
    with suppress(refusals.MoveRefused):
        if game := game_of(lesson, student):
            writer.move_for(game.pk, student.pk)
            return _("A bot moved for %(name)s, which does not count as theirs.") % {
                "name": student
            }
    return _("It is not %(name)s’s turn now.") % {"name": student}


@button
def move_child(lesson: Lesson, student_id: int, group_id: int) -> str:
    student, group = _student(lesson, student_id), get_object_or_404(lesson.groups, pk=group_id)
    controls.move_child(lesson, student, group)
    return _("%(name)s has moved to %(group)s.") % {"name": student, "group": group}


@button
def swap_children(lesson: Lesson, student_id: int, other_id: int) -> str:
    one, other = _student(lesson, student_id), _student(lesson, other_id)
    controls.swap_children(lesson, one, other)
    return _("%(one)s and %(other)s have swapped groups.") % {"one": one, "other": other}


@require_safe
@teaches_class
def child(
    request: TeacherRequest, school_class: SchoolClass, lesson_id: int, student_id: int
) -> HttpResponse:
    """What the teacher can do for one child. It opens over the monitor."""
    lesson = get_object_or_404(school_class.lessons, pk=lesson_id)
    student, now = _student(lesson, student_id), monitor.look_at(lesson)
    found = next((each for each in now.children if each.student == student), None)
    context = {
        "school_class": school_class,
        "lesson": lesson,
        "student": student,
        "child": found,
        "other_groups": [group for group in now.groups if found not in group.children],
        "mistakes": monitor.recent_mistakes(lesson).filter(student=student)[:A_CHILDS_MISTAKES],
    }
    return render(request, "games/lessons/child.html", context)
