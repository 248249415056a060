"""A class list on its way in. It is never stored: each preview reads it afresh."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.limits import MAX_LIST_BYTES, MAX_NAME_LENGTH, Refused
from classroom.roster import ListedChild, decoding, files
from classroom.roster.importing import Answer, Decision
from classroom.roster.layout import Layout
from classroom.roster.names import tidy
from classroom.roster.sheets import Columns, Sheet


class ListForm(forms.Form):
    text = forms.CharField(
        label=_("Paste names"),
        help_text=_("One student to a line, or cells copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea({"autofocus": True, "spellcheck": "false", "autocomplete": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("CSV, TSV or .xlsx, up to 5 MB. Only names and ids are kept."),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"data-most-bytes": MAX_LIST_BYTES}),
    )

    def sheets(self) -> list[Sheet]:
        # The reader has better words for an empty file or a stray control code than a field has.
        if upload := self.files.get("file"):
            return files.open_file(
                upload.read(MAX_LIST_BYTES + 1), EncodingForm(self.data).chosen()
            )
        return files.open_pasted(self.data.get("text", ""))


class EncodingForm(forms.Form):
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=lambda: [
            ("", _("Choose another…")),
            *((name, decoding.described(name)) for name in decoding.ENCODINGS),
        ],
    )

    def chosen(self) -> str:
        return self.cleaned_data["encoding"] if self.is_valid() else ""


class SheetForm(forms.Form):
    sheet = forms.TypedChoiceField(label=_("Sheet"), coerce=int)

    def __init__(self, sheets: Sequence[Sheet], **options: Any) -> None:
        super().__init__(**options)
        self.fields["sheet"].choices = [(at, sheet.name) for at, sheet in enumerate(sheets)]  # type: ignore[attr-defined]


def _column_field(label: Any, nothing: Any, layout: Layout, **options: Any) -> forms.Field:
    choices = [("", nothing), *layout.choices().items()]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, **options
    )


class ColumnsForm(forms.Form):
    def __init__(self, layout: Layout, data: Any = None) -> None:
        super().__init__(data, initial=vars(layout.columns) if layout.columns else None)
        self.fields = {
            "name": _column_field(_("Given or whole name"), _("Choose…"), layout),
            "family": _column_field(_("Family name"), _("No column"), layout, required=False),
            "school_id": _column_field(_("School id"), _("No column"), layout, required=False),
            "family_first": forms.BooleanField(
                label=_("Swap given and family names"), required=False
            ),
            "several_to_a_row": forms.BooleanField(
                label=_("Each row holds several children"), required=False
            ),
        }

    def columns(self) -> Columns:
        chosen = dict(self.cleaned_data)
        if chosen["family"] == chosen["name"]:
            chosen["family"] = None
        return Columns(**chosen)


def child_as_value(child: ListedChild, place: int) -> str:
    """The preview carries each child, so what is added is just what the teacher saw."""
    return json.dumps([*astuple(child), place], ensure_ascii=False)


def decisions(data: QueryDict) -> list[Decision]:
    """The children who are ticked, with the teacher's corrections and answers."""
    try:
        return [_decision(json.loads(value), data) for value in data.getlist("child")]
    except (ValueError, TypeError, AttributeError, LookupError, RecursionError):
        raise Refused(
            str(_("The list was damaged on its way. Nobody was added: try again."))
        ) from None


def _decision(fields: list[Any], data: QueryDict) -> Decision:
    listed, place = ListedChild(*fields[:3]), "".join(map(str, fields[3:]))
    child = ListedChild(
        tidy(data.get(f"given_name_{place}", listed.given_name)),
        tidy(data.get(f"family_name_{place}", listed.family_name)),
        tidy(listed.school_id),
    )
    if not child.given_name or max(map(len, astuple(child))) > MAX_NAME_LENGTH:
        raise Refused(
            _("Each student needs a given name, of at most %d characters. Nobody was added.")
            % MAX_NAME_LENGTH
        )
    if not (posted := data.get(f"answer_{place}")):
        return Decision(child)
    answer, student_pk = posted.split()
    return Decision(child, Answer(answer), int(student_pk))
