from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from classroom.access import TeacherRequest, admin_required
from classroom.models import Action

ROWS_A_PAGE = 50


@require_safe
@admin_required
def actions(request: TeacherRequest) -> HttpResponse:
    rows = Action.objects.select_related("school_class", "student").order_by("-pk")
    if (kind := request.GET.get("kind")) in Action.Kind.values:
        rows = rows.filter(kind=kind)
    page = Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "kinds": Action.Kind.choices, "kind": kind}
    return render(request, "classroom/audit/actions.html", context)
