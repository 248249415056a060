"""Adding students: a list, a preview of what was read, and then all of it or none."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, teaches_class
from classroom.form_pages import posted
from classroom.limits import MAX_NAME_LENGTH, Refused
from classroom.models import SchoolClass, Student
from classroom.roster import decoding, files, forms, importing, preview, reading
from classroom.roster.layout import find_layout
from classroom.roster.sheets import Sheet


@teaches_class
def add_students(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    if school_class.is_set:
        return redirect("classroom:choose_for_set", school_class.pk)

    def previewed(found: reading.ClassList) -> dict[str, Any]:
        shown = preview.of(request.user, school_class, found.entries)
        return {"preview": shown, "rows": shown.rows, "longest": MAX_NAME_LENGTH}

    context = read_posted_list(request, previewed) | {"school_class": school_class}
    page = "partials/preview.html" if request.headers.get("HX-Request") else "add_students.html"
    return render(request, f"classroom/{page}", context)


def read_posted_list(
    request: TeacherRequest, previewed: Callable[[reading.ClassList], dict[str, Any]]
) -> dict[str, Any]:
    """What a page needs to ask for a list, and to show how it was read or why it was not."""
    form = forms.ListForm(posted(request), request.FILES or None)
    context: dict[str, Any] = {"form": form, "too_big": files.too_big_message()}
    if form.is_bound:
        encoding_form = forms.EncodingForm(request.POST)
        context |= {"encoding_form": encoding_form, "ask_encoding": encoding_form.chosen()}
        try:
            context |= _as_read(form.sheets(), request.POST, encoding_form.chosen())
            if not context["problem"]:
                context |= previewed(context["found"])
        except decoding.UnknownEncoding as refusal:
            context |= {"problem": str(refusal), "ask_encoding": True}
        except Refused as refusal:
            context["problem"] = str(refusal)
    return context


def _as_read(sheets: list[Sheet], data: QueryDict, encoding: str) -> dict[str, Any]:
    chosen_sheet = forms.SheetForm(sheets, data=data)
    at = chosen_sheet.cleaned_data["sheet"] if chosen_sheet.is_valid() else None
    at = reading.likeliest_sheet(sheets) if at is None else at
    layout = find_layout(sheets[at])
    chosen_columns = forms.ColumnsForm(layout, data)
    # Columns that were chosen in one sheet or encoding mean nothing in another.
    columns_of = f"{at}{encoding}"
    if chosen_columns.is_valid() and data.get("columns_of") == columns_of:
        layout = layout.choosing(chosen_columns.columns())

    found = reading.read(layout)
    assumed = sheets[at].assumed_encoding
    return {
        "found": found,
        "problem": found.problem,
        "has_ids": any(child.school_id for child in found.children),
        "encoding_doubt": decoding.doubt(assumed) if assumed else "",
        "columns_of": columns_of,
        "sheet_form": forms.SheetForm(sheets, initial={"sheet": at}) if len(sheets) > 1 else None,
        "columns_form": forms.ColumnsForm(layout),
        "ask_columns": len(sheets) > 1
        or layout.doubt
        or found.problem
        or data.get("columns_of") == columns_of,
    }


@teaches_class
@require_POST
def import_students(request: TeacherRequest, school_class: SchoolClass) -> HttpResponse:
    try:
        decisions = forms.decisions(request.POST)
        added, changed, stale_cards = importing.carry_out(request.user, school_class, decisions)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("classroom:add_students", school_class.pk)
    done = []
    if added:
        done.append(ngettext("%d student was added.", "%d students were added.", added) % added)
    if changed:
        done.append(ngettext("%d name was changed.", "%d names were changed.", changed) % changed)
    if done:
        messages.success(request, " ".join(done))
    else:
        messages.info(request, _("There was nobody new to add."))
    if stale_cards:
        messages.warning(request, _prompt_to_reprint(school_class, stale_cards))
    return redirect("classroom:class", school_class.pk)


def _prompt_to_reprint(school_class: SchoolClass, stale: list[Student]) -> str:
    names = ", ".join(student.display_name for student in stale)
    words = ngettext("This card is out of date: %s", "These cards are out of date: %s", len(stale))
    # A card is printed from the child's home class.
    here = [("student", each.pk) for each in stale if each.school_class_id == school_class.pk]
    if not here:
        return words % names
    address = f"{reverse('classroom:cards', args=[school_class.pk])}?{urlencode(here)}"
    link = ngettext("Print a new card", "Print new cards", len(here))
    return format_html('{} <a href="{}">{}</a>', words % names, address, link)
