from collections.abc import Iterable
from io import BytesIO
from typing import IO

from django import forms
from django.db.models import QuerySet
from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from analytics.exports import contents, files, log
from analytics.exports.contents import CONTENTS, EVERYTHING
from analytics.exports.sheets import CONTENT_TYPES, Sheet, write_xlsx
from analytics.models import Export
from analytics.models.jobs import EXPORTS_KEPT_FOR
from analytics.reports.filters import FilterForm, Filters
from classroom.access import TeacherRequest, sees_student, teaches_class
from classroom.audit.recording import record
from classroom.models import Action, SchoolClass, Student

# A log this short is written while the teacher waits, in a fraction of a second.
MOST_CLAIMS_AT_ONCE = 1000


class ContentsForm(forms.Form):
    contents = forms.ChoiceField(
        error_messages=dict.fromkeys(("required", "invalid_choice"), _("Choose what to export."))
    )


class Download(FileResponse):
    block_size = 256 * 1024

    def __init__(self, name: str, file: IO[bytes]) -> None:
        kind = CONTENT_TYPES[name.rpartition(".")[2]]
        super().__init__(file, as_attachment=True, filename=name, content_type=kind)


def workbook(name: str, sheets: Iterable[Sheet]) -> Download:
    """For sheets that are small enough to write while the teacher waits."""
    file = BytesIO()
    write_xlsx(sheets, file)
    file.seek(0)
    return Download(f"{slugify(name, allow_unicode=True)}.xlsx", file)


@require_http_methods(["GET", "HEAD", "POST"])
@teaches_class
def export_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponseBase:
    return _choose(request, Export(teacher=request.user, school_class=school_class))


@require_http_methods(["GET", "HEAD", "POST"])
@sees_student
def export_student(
    request: TeacherRequest, student: Student, school_class: SchoolClass
) -> HttpResponseBase:
    export = Export(teacher=request.user, school_class=school_class, student=student)
    return _choose(request, export)


def _choose(request: TeacherRequest, export: Export) -> HttpResponseBase:
    posted = request.method == "POST"
    # All that is stored about a child is for their home class to give out.
    at_home = export.student and not export.student.away_from_home
    offered = {key: kind for key, kind in CONTENTS.items() if at_home or key != EVERYTHING}
    filter_form = FilterForm(request.POST if posted else request.GET, export.school_class)
    form = ContentsForm(request.POST if posted else None)
    form.fields["contents"].choices = [(key, key) for key in offered]  # type: ignore[attr-defined]
    if form.is_valid() and filter_form.is_valid():
        export.contents = form.cleaned_data["contents"]
        record(request.user, Action.Kind.EXPORTED, export.school_class, export.student)
        return _start(export, Filters() if export.contents == EVERYTHING else filter_form.filters)

    filter_form.list_assignments()
    usual = EVERYTHING if at_home and not filter_form.filters else "report"
    earlier = _own(request, export.school_class).filter(student=export.student).order_by("-pk")
    context = {
        "school_class": export.school_class,
        "student": export.student,
        "form": form,
        "filter_form": filter_form,
        "offered": offered,
        "chosen": form["contents"].value() or usual,
        "earlier": [(one, CONTENTS[one.contents]) for one in earlier],
    }
    return render(request, "analytics/exports/choose.html", context)


def _start(export: Export, filters: Filters) -> HttpResponseBase:
    claims = log.claims_of(contents.students_in(export), filters)
    if CONTENTS[export.contents].has_log and claims[MOST_CLAIMS_AT_ONCE:].exists():
        export.filters = filters.query
        return redirect("analytics:export", export.school_class_id, files.ask_for(export).key)
    file = BytesIO()
    contents.write(export, filters, file)
    file.seek(0)
    return Download(contents.file_name(export), file)


@require_safe
@teaches_class
def export_page(request: TeacherRequest, school_class: SchoolClass, key: str) -> HttpResponse:
    export = _own(request, school_class).filter(key=key).first()
    if request.headers.get("HX-Request"):
        if export is None or not export.pending:
            return HttpResponseClientRefresh()
        return render(request, "analytics/job_progress.html", {"job": export})
    if export is None or (export.ready and not export.path.exists()):
        return _gone(request, school_class)
    context = {
        "school_class": school_class,
        "job": export,
        "contents": CONTENTS[export.contents],
        "file_name": contents.file_name(export),
        "size": export.path.stat().st_size if export.ready else None,
    }
    return render(request, "analytics/exports/export.html", context)


@require_safe
@teaches_class
def download(request: TeacherRequest, school_class: SchoolClass, key: str) -> HttpResponseBase:
    try:
        export = _own(request, school_class).get(key=key, status=Export.Status.READY)
        return Download(contents.file_name(export), export.path.open("rb"))
    except (Export.DoesNotExist, FileNotFoundError):
        return _gone(request, school_class)


@require_POST
@teaches_class
def discard(request: TeacherRequest, school_class: SchoolClass, key: str) -> HttpResponse:
    _own(request, school_class).filter(key=key).delete()
    return redirect("analytics:export_class", school_class.pk)


def _own(request: TeacherRequest, school_class: SchoolClass) -> QuerySet[Export]:
    since = timezone.now() - EXPORTS_KEPT_FOR
    return school_class.exports.filter(teacher=request.user, created_at__gt=since)


def _gone(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    context = {"school_class": school_class}
    return render(request, "analytics/exports/gone.html", context, status=404)
