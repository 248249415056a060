from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from analytics.exports.views import workbook
from analytics.school.overview import Overview
from analytics.school.roll import SchoolRoll
from analytics.school.sheets import sheets
from classroom.access import TeacherRequest, lead_required
from classroom.audit.recording import record
from classroom.models import Action


@require_safe
@lead_required
def school_view(request: TeacherRequest) -> HttpResponseBase:
    overview = Overview(SchoolRoll.load())
    context = {"overview": overview, "roll": overview.roll}
    return render(request, "analytics/school/overview.html", context)


@require_safe
@lead_required
def export(request: TeacherRequest) -> HttpResponseBase:
    overview = Overview(SchoolRoll.load())
    name = _("Simulated school") if overview.roll.simulated else _("School")
    record(request.user, Action.Kind.EXPORTED)
    return workbook(f"{name} {overview.today}", sheets(overview))
