"""The pages of a lesson: starting it, the monitor, the projector, and ending it."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from classroom import rolls
from classroom.access import TeacherRequest, teaches_class
from classroom.form_pages import ask_first, posted
from classroom.limits import Refused
from classroom.models import SchoolClass
from classroom.signing_in import addresses, sessions
from games.lessons import controls, monitor
from games.lessons.forms import KeepApartForm, StartLessonForm
from games.models import KeepApart, Lesson
from games.waiting.offers import Amount
from games.waiting.pictures import class_pieces

RECENT_MISTAKES = 6
LESSONS_A_PAGE = 25
# A piece for each right waiting answer, so a class fills several in a lesson.
PIECES_A_PICTURE = 300


class EndLessonForm(forms.Form):
    sign_out = forms.BooleanField(
        label=gettext_lazy("Sign everyone out too"),
        help_text=gettext_lazy("Best when the devices go to another class."),
        required=False,
    )


def lesson_url(school_class: SchoolClass) -> str:
    return reverse("games:lesson", args=[school_class.pk])


def monitor_context(lesson: Lesson) -> dict[str, object]:
    return {
        "school_class": lesson.school_class,
        "lesson": lesson,
        "now": monitor.look_at(lesson),
        "mistakes": monitor.recent_mistakes(lesson)[:RECENT_MISTAKES],
    }


def _register(school_class: SchoolClass) -> dict[str, object]:
    here, away = monitor.register(school_class)
    return {"school_class": school_class, "here": here, "away": away}


@require_safe
@teaches_class
def lesson_page(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    """The monitor while a lesson runs, and otherwise the way to start one. htmx refreshes both."""
    lesson = controls.live_lesson(school_class)
    if lesson:
        controls.call_stragglers(lesson)
    if not request.headers.get("HX-Request"):
        if lesson is None:
            return _offer_to_start(request, school_class, None)
        context = monitor_context(lesson) | addresses.how_to_join(request, school_class)
        return render(request, "games/lessons/monitor.html", context)
    if request.GET.get("showing") != str(lesson.pk if lesson else ""):
        return HttpResponseClientRedirect(lesson_url(school_class))
    if lesson and "register" not in request.GET:
        return render(request, "games/lessons/now.html", monitor_context(lesson))
    return render(request, "games/lessons/register.html", _register(school_class))


@teaches_class
def start(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    return _offer_to_start(request, school_class, controls.live_lesson(school_class))


def _as_it_is_now(running: Lesson) -> dict[str, object]:
    """So that asking for new groups changes nothing else."""
    playing = running.assignment
    plain = playing.rules_name
    if not playing.listed and (deck := playing.house_rules.get("deck")):
        plain += f":{deck}" if deck != playing.suited_deck.name else ""
    return {
        "game": str(playing.pk) if playing.listed else plain,
        "waiting_questions": playing.waiting_questions,
        "replacing": running.pk,
    }


def _offer_to_start(
    request: TeacherRequest, school_class: SchoolClass, running: Lesson | None
) -> HttpResponse:
    initial = _as_it_is_now(running) if running else {}
    if game := request.GET.get("game"):
        initial["game"] = game
    form = StartLessonForm(posted(request), school_class, **initial)
    if form.is_valid():
        try:
            form.save()
        except Refused as refusal:
            messages.warning(request, str(refusal))
        return redirect(lesson_url(school_class))

    context = _register(school_class) | addresses.how_to_join(request, school_class)
    context |= {"form": form, "running": running, "pairs": _pairs(school_class).count()}
    if not running and (last := school_class.lessons.order_by("pk").last()):
        context |= {
            "last": last,
            "right_answers": monitor.right_answers(last).total(),
            "games": monitor.games_finished(last),
        }
    return render(request, "games/lessons/start.html", context)


@require_safe
@teaches_class
def projector(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    """For the whole class to see, so it holds no hand, no mistake and no child's own score."""
    context = _register(school_class)
    if lesson := controls.live_lesson(school_class):
        context |= {"lesson": lesson, "now": monitor.look_at(lesson)}
        if lesson.assignment.waiting_questions != Amount.OFF:
            context["picture"] = {"pieces": class_pieces(lesson), "size": PIECES_A_PICTURE}
    if request.headers.get("HX-Request"):
        return render(request, "games/lessons/projected.html", context)
    context |= addresses.how_to_join(request, school_class)
    context["qr_code"] = addresses.qr_code(addresses.join_url(request))
    return render(request, "games/lessons/projector.html", context)


@require_safe
@teaches_class
def past_lessons(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    later_parts = school_class.lessons.filter(
        started_at=OuterRef("started_at"), pk__gt=OuterRef("pk")
    )
    lessons = school_class.lessons.filter(~Exists(later_parts), ended_at__isnull=False)
    pages = Paginator(lessons.select_related("assignment").order_by("-started_at"), LESSONS_A_PAGE)
    context = {"school_class": school_class, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "games/lessons/past.html", context)


@teaches_class
def end(request: TeacherRequest, school_class: SchoolClass, lesson_id: int) -> HttpResponse:
    lesson = get_object_or_404(school_class.lessons, pk=lesson_id)
    form = EndLessonForm(posted(request))
    if form.is_valid():
        controls.end(lesson)
        if form.cleaned_data["sign_out"]:
            _sign_out(school_class)
        return redirect("analytics:lesson_summary", school_class.pk, lesson.pk)
    return ask_first(
        request,
        _("End the lesson now?"),
        [_("Every game stops where it is, with no winner."), _("Every answer so far is kept.")],
        button=_("End the lesson"),
        cancel_url=lesson_url(school_class),
        form=form,
    )


@teaches_class
def sign_everyone_out(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if request.method == "POST":
        _sign_out(school_class)
        messages.success(request, _("Everyone is signed out."))
        return redirect(lesson_url(school_class))
    return ask_first(
        request,
        _("Sign everyone out?"),
        [
            _("Every student in %(name)s is signed out, on every device.") % {"name": school_class},
            _("A student who signs in again goes back to the same seat and hand."),
        ],
        button=_("Sign everyone out"),
        cancel_url=lesson_url(school_class),
    )


def _sign_out(school_class: SchoolClass) -> None:
    sessions.sign_out_everywhere(rolls.members(school_class).values_list("pk", flat=True))


def _pairs(school_class: SchoolClass) -> QuerySet[KeepApart]:
    members = rolls.members(school_class)
    return KeepApart.objects.filter(one__in=members, other__in=members)


@teaches_class
def keep_apart(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = KeepApartForm(posted(request), school_class)
    if form.is_valid():
        form.save()
        return redirect("games:keep_apart", school_class.pk)
    pairs = _pairs(school_class).select_related("one", "other")
    context = {"school_class": school_class, "form": form, "pairs": pairs}
    return render(request, "games/lessons/keep_apart.html", context)


@require_POST
@teaches_class
def forget_pair(request: TeacherRequest, school_class: SchoolClass, pair_id: int) -> HttpResponse:
    _pairs(school_class).filter(pk=pair_id).delete()
    return redirect("games:keep_apart", school_class.pk)
