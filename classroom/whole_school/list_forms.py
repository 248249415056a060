"""The preview carries the list as it was read, so what is done is just what the admin saw."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from classroom.limits import Refused
from classroom.models import Teacher
from classroom.roster.importing import Answer, Decision
from classroom.roster.layout import Layout
from classroom.roster.names import ListedChild
from classroom.whole_school.filling import ClassDecisions
from classroom.whole_school.preview import LEAVE_OUT, ClassPreview, PreviewRow

SALT = "whole school"


class ClassColumnForm(forms.Form):
    class_column = forms.TypedChoiceField(label=_("Column of classes"), coerce=int)

    def __init__(self, layout: Layout, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["class_column"].choices = [("", _("Choose…")), *layout.choices().items()]  # type: ignore[attr-defined]


def carried(previews: Sequence[ClassPreview]) -> str:
    classes = [
        (each.listed.name, each.listed.year, [_carried(row, each) for row in each.rows])
        for each in previews
    ]
    return signing.dumps(classes, salt=SALT, compress=True)


def _carried(row: PreviewRow, preview: ClassPreview) -> tuple[tuple[str, ...], str]:
    is_moving = row.student and row.student not in preview.in_class
    answer = f"{Answer.MOVE} {row.student.pk}" if row.student and is_moving else ""
    return astuple(row.entry.child), row.question.answers[0][0] if row.question else answer


def decisions(data: QueryDict, admin: Teacher) -> list[ClassDecisions]:
    teachers = {str(teacher.pk): teacher for teacher in Teacher.objects.all()}
    try:
        classes = [
            ClassDecisions(
                name,
                year,
                teachers.get(data.get(f"teacher_{at}", ""), admin),
                [
                    _decision(ListedChild(*child), answer)
                    for place, (child, offered) in enumerate(rows)
                    if (answer := data.get(f"answer_{at}_{place}", offered)) != LEAVE_OUT
                ],
            )
            for at, (name, year, rows) in enumerate(signing.loads(data.get("list", ""), salt=SALT))
        ]
    except (signing.BadSignature, ValueError):
        raise Refused(
            str(_("The list was damaged on its way. Nobody was added: try again."))
        ) from None
    return [each for each in classes if each.decisions]


def _decision(child: ListedChild, posted: str) -> Decision:
    if not posted:
        return Decision(child)
    answer, student_pk = posted.split()
    return Decision(child, Answer(answer), int(student_pk))
