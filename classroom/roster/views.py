"""Adding students: a list, a preview of what was read, and then all of it or none."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, teaches_class
from classroom.classes import display_names, students
from classroom.form_pages import posted
from classroom.limits import Refused
from classroom.models import SchoolClass, Student
from classroom.roster import decoding, files, forms, reading
from classroom.roster.layout import find_layout
from classroom.roster.names import comparable
from classroom.roster.sheets import Sheet


@dataclass(frozen=True)
class PreviewRow:
    entry: reading.Entry
    student: Student
    note: str

    @property
    def value(self) -> str:
        return forms.child_as_value(self.entry.child)


@teaches_class
def add_students(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    form = forms.ListForm(posted(request), request.FILES or None)
    context = {"school_class": school_class, "form": form, "too_big": files.too_big_message()}
    if form.is_bound:
        context["encoding_form"] = encoding_form = forms.EncodingForm(request.POST)
        try:
            context |= _preview(school_class, form.sheets(), request.POST)
        except Refused as refusal:
            context["problem"] = str(refusal)
            context["ask_encoding"] = isinstance(refusal, decoding.UnknownEncoding)
        context["ask_encoding"] = context["ask_encoding"] or encoding_form.chosen()
    page = "partials/preview.html" if request.headers.get("HX-Request") else "add_students.html"
    return render(request, f"classroom/{page}", context)


def _preview(school_class: SchoolClass, sheets: list[Sheet], data: QueryDict) -> dict[str, Any]:
    chosen_sheet = forms.SheetForm(sheets, data=data)
    at = chosen_sheet.cleaned_data["sheet"] if chosen_sheet.is_valid() else None
    at = reading.likeliest_sheet(sheets) if at is None else at
    layout = find_layout(sheets[at])
    chosen_columns = forms.ColumnsForm(layout, data)
    # Columns that were chosen in one sheet mean nothing in another.
    if chosen_columns.is_valid() and data.get("columns_of") == str(at):
        layout = layout.choosing(chosen_columns.columns())

    found = reading.read(layout)
    assumed = sheets[at].assumed_encoding
    context = {
        "found": found,
        "problem": found.problem,
        "has_ids": any(child.school_id for child in found.children),
        "doubts": [decoding.doubt(assumed)] if assumed else [],
        "ask_encoding": bool(assumed),
        "sheet": at,
        "sheet_form": forms.SheetForm(sheets, initial={"sheet": at}) if len(sheets) > 1 else None,
        "columns_form": forms.ColumnsForm(layout),
        "ask_columns": len(sheets) > 1 or layout.doubt or found.problem or "columns_of" in data,
    }
    matches = students.match(school_class, found.children)
    newcomers = matches.count(None)
    try:
        students.check_room(school_class, newcomers)
    except Refused as refusal:
        return context | {"problem": str(refusal)}
    return context | {"rows": _rows(school_class, found, matches), "newcomers": newcomers}


def _rows(
    school_class: SchoolClass, found: reading.ClassList, matches: list[Student | None]
) -> list[PreviewRow]:
    """Each child as they would be in the class. Nothing is saved."""
    listed = [
        match or Student(**vars(child))
        for child, match in zip(found.children, matches, strict=True)
    ]
    everyone = [*school_class.students.order_by("pk"), *(each for each in listed if not each.pk)]
    display_names.assign(everyone)
    names = Counter(comparable(student.full_name) for student in everyone)
    return [
        PreviewRow(entry, student, _note(entry, student, names) or entry.note)
        for entry, student in zip(found.entries, listed, strict=True)
    ]


def _note(entry: reading.Entry, student: Student, names: Counter[str]) -> str:
    name = comparable(entry.child.full_name)
    if name != comparable(student.full_name):
        return _("This id belongs to %s, whose name is not changed.") % student.full_name
    if student.archived:
        return _("Archived. Restore them from the class’s page.")
    if not student.pk and names[name] > 1:
        return _("Another student has this name. Untick this row if it is a repeat.")
    return ""


@teaches_class
@require_POST
def import_students(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    try:
        children = forms.children_from_values(request.POST.getlist("child"))
        added = len(students.add_students(school_class, children))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("classroom:add_students", school_class.pk)
    if added:
        done = ngettext("%d student was added.", "%d students were added.", added)
        messages.success(request, done % added)
    else:
        messages.info(request, _("There was nobody new to add."))
    return redirect("classroom:class", school_class.pk)
