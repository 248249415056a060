"""What every report page has in common."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template import Engine, RequestContext
from django.urls import reverse
from django.utils import timezone

from analytics.reports.figures import Figures, looking_back
from analytics.reports.filters import FilterForm, Filters
from classroom.models import SchoolClass


def framed(request: HttpRequest, school_class: SchoolClass) -> tuple[Filters, dict[str, Any]]:
    """The filters asked for, and the context for `analytics/reports/frame.html`."""
    form = FilterForm(request.GET, school_class)
    form.list_assignments_when_seen(reverse("analytics:assignment_choices", args=[school_class.pk]))
    # What the page is about must survive a change of filters.
    subject = {name: value for name, value in request.GET.items() if name not in form.fields}
    subject.pop("page", None)
    return form.filters, {
        "school_class": school_class,
        "filter_form": form,
        "filters": form.filters,
        "subject": subject.items(),
        "today": timezone.localdate(),
    }


def render_report(request: HttpRequest, template: str, values: dict[str, Any]) -> HttpResponse:
    """As `render`, which leaves its values in a cycle for the garbage collector to search.

    A class's figures are tens of thousands of objects, and this frees them at once.
    """
    context = RequestContext(request)
    with context.push(values):
        return HttpResponse(Engine.get_default().get_template(template).render(context))


def can_set_work(school_class: SchoolClass, everyone: Iterable[Figures]) -> bool:
    return not (school_class.read_only or looking_back(everyone))
