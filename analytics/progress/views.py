from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analytics.exports.report import who
from analytics.exports.views import workbook
from analytics.progress.changes import Comparison
from analytics.progress.period import TERM, PeriodForm
from analytics.progress.sheets import sheets
from analytics.progress.wording import CAUTION, HOW_COMPARED
from analytics.reports.figures import students_of
from analytics.reports.filters import Filters
from analytics.school.roll import SchoolRoll
from classroom.access import TeacherRequest, lead_required, reads_class, reads_student
from classroom.audit.recording import record
from classroom.models import Action, SchoolClass, Student


@require_safe
@reads_student
def of_student(
    request: TeacherRequest, student: Student, school_class: SchoolClass
) -> HttpResponseBase:
    context = _compare(request, [student]) | {"school_class": school_class, "student": student}
    return _answer(request, "student", context, who(student)[0])


@require_safe
@reads_class
def of_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponseBase:
    context = _compare(request, students_of(school_class)) | {"school_class": school_class}
    return _answer(request, "class", context, _marked(school_class.name, school_class.simulated))


@require_safe
@lead_required
def of_school(request: TeacherRequest) -> HttpResponseBase:
    roll = SchoolRoll.load()
    context = _compare(request, roll.students)
    years = [(year, context["comparison"].among(year.students)) for year in roll.years]
    context |= {"roll": roll, "years": years}
    return _answer(request, "school", context, _marked(_("School"), roll.simulated))


def _compare(request: TeacherRequest, students: Sequence[Student]) -> dict[str, Any]:
    form = PeriodForm(request.GET, students)
    until = form.period.until
    return {
        "form": form,
        "period": form.period,
        "comparison": Comparison.of(students, form.period),
        # Links to claims carry the dates.
        "filters": Filters(form.period.since + timedelta(days=1), until),
        "spans": [
            (_("4 weeks"), until - timedelta(weeks=4)),
            (_("A term"), until - TERM),
            (_("A year"), until - timedelta(weeks=52)),
        ],
        "notes": [HOW_COMPARED, CAUTION],
    }


def _answer(
    request: TeacherRequest, page: str, context: dict[str, Any], subject: str
) -> HttpResponseBase:
    if "export" in request.GET and not context["form"].errors:
        since, until = period = context["period"]
        name = _("%(subject)s progress %(since)s to %(until)s")
        name %= {"subject": subject[:60], "since": since, "until": until}
        record(
            request.user, Action.Kind.EXPORTED, context.get("school_class"), context.get("student")
        )
        return workbook(name, sheets(context["comparison"], period, subject))
    return render(request, f"analytics/progress/{page}.html", context)


def _marked(name: str, simulated: bool) -> str:
    return _("%(name)s (simulated)") % {"name": name} if simulated else name
