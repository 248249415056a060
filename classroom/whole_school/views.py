from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, admin_required
from classroom.classes import choices
from classroom.form_pages import posted
from classroom.limits import Refused
from classroom.models import School, Teacher
from classroom.roster.reading import ClassList
from classroom.roster.views import read_posted_list
from classroom.whole_school import filling, list_forms, listed_classes, preview, year_end
from classroom.whole_school.year_end_form import YearEndForm


@admin_required
def school_list(request: TeacherRequest) -> HttpResponse:
    column_form: dict[str, Any] = {}

    def previewed(found: ClassList) -> dict[str, Any]:
        chosen = list_forms.ClassColumnForm(found.layout, request.POST)
        # A column that was chosen in one list means nothing in a list of another shape.
        shape = "|".join(found.layout.labels().values())
        is_chosen = chosen.is_valid() and request.POST.get("shape") == shape
        column = (
            chosen.cleaned_data["class_column"]
            if is_chosen
            else listed_classes.class_column(found.layout)
        )
        form = list_forms.ClassColumnForm(found.layout, initial={"class_column": column})
        column_form.update(class_column_form=form, shape=shape)
        if column is None:
            raise Refused(_("Which column says each student’s class? Choose it below."))
        classes = preview.of(listed_classes.sort_into_classes(found, column))
        if not classes:
            raise Refused(_("That column names no classes. Choose another below."))
        return {
            "classes": classes,
            "size": sum(len(each.rows) for each in classes),
            "carried": list_forms.carried(classes),
            "teachers": choices.teachers(Teacher.objects.all()),
        }

    context = read_posted_list(request, previewed) | column_form
    page = "preview.html" if request.headers.get("HX-Request") else "list.html"
    return render(request, f"classroom/whole_school/{page}", context)


@admin_required
@require_POST
def import_school(request: TeacherRequest) -> HttpResponse:
    try:
        filled = filling.carry_out(list_forms.decisions(request.POST, request.user))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("classroom:school_list")
    if not any(filled):
        messages.info(request, _("There was nobody new to add."))
        return redirect("classroom:school")
    done = _(
        "Classes made: %(classes_made)d. Students added: %(added)d. Students moved: %(moved)d. "
        "Each teacher can now print their class’s cards."
    )
    messages.success(request, done % filled._asdict())
    return redirect("classroom:school")


@admin_required
def end_year(request: TeacherRequest) -> HttpResponse:
    school = School.load()
    stamp = str(school.year_ended_at)
    if request.method == "POST" and request.POST.get("last_ended") != stamp:
        messages.info(
            request, _("The classes have been moved up already, so nothing more was done.")
        )
        return redirect("classroom:school")
    form = YearEndForm(posted(request), school, year_end.proposed())
    if form.is_valid():
        try:
            year_end.carry_out(
                form.steps(),
                end_sets=form.cleaned_data["end_sets"],
                last_ended=school.year_ended_at,
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(
                request, _("The new year has begun. Last year’s classes are archived.")
            )
            return redirect("classroom:school")
    context = {
        "form": form,
        "school": school,
        "last_ended": stamp,
        "has_sets": year_end.this_years().filter(is_set=True).exists(),
    }
    return render(request, "classroom/whole_school/year_end.html", context)
