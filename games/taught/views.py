from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, teaches_class
from classroom.models import SchoolClass
from games.rules.times_tables import TIMES_TABLES


class TaughtForm(forms.Form):
    tables_taught = forms.TypedMultipleChoiceField(
        choices=[(number, number) for number in TIMES_TABLES],
        coerce=int,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Times tables go from 2 to 12.")},
    )


@require_POST
@teaches_class
def save(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = TaughtForm(request.POST)
    if form.is_valid():
        school_class.tables_taught = sorted(set(form.cleaned_data["tables_taught"]))
        school_class.save(update_fields=["tables_taught"])
        messages.success(request, _("The tables taught are saved."))
    else:
        messages.error(request, str(form["tables_taught"].errors[0]))
    return redirect("classroom:class_settings", school_class.pk)
