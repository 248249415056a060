from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from analytics import sample
from analytics.models import SampleBuild
from classroom.access import TeacherRequest, teacher_required, teaches_class
from classroom.models import SchoolClass, Teacher


@require_POST
@teacher_required
def add_sample_class(request: TeacherRequest) -> HttpResponse:
    """One each: asking again leads to the one that the teacher has, and retries it if it failed."""
    with transaction.atomic():
        teacher = Teacher.objects.select_for_update().get(pk=request.user.pk)
        school_class = teacher.classes.filter(simulated=True, archived=False).first()
        if school_class is None:
            school_class = sample.enrol(teacher)
            SampleBuild.objects.create(school_class=school_class)
        school_class.samplebuilds.filter(status=SampleBuild.Status.FAILED).update(
            status=SampleBuild.Status.PENDING, percent=0, tries=0
        )
    return redirect("analytics:sample_class", school_class.pk)


@require_safe
@teaches_class
def sample_class(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    get_object_or_404(SchoolClass, pk=school_class.pk, simulated=True)
    unready = school_class.samplebuilds.exclude(status=SampleBuild.Status.READY).first()
    if request.headers.get("HX-Request"):
        if unready is None or not unready.pending:
            return HttpResponseClientRefresh()
        return render(request, "analytics/job_progress.html", {"job": unready})
    context = {"school_class": school_class, "job": unready, "truths": sample.truths(school_class)}
    return render(request, "analytics/sample_class.html", context)
