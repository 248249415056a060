from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom import rolls
from classroom.classes import choices
from classroom.limits import MAX_NAME_LENGTH
from classroom.models import School, Teacher
from classroom.whole_school import year_end
from classroom.whole_school.listed_classes import class_key
from classroom.whole_school.year_end import Fate, Step

FATES = [
    (Fate.UP.value, _("Moves up")),
    (Fate.LEAVING.value, _("Leaves the school")),
    (Fate.STAYS.value, _("Stays as it is")),
]


class YearEndForm(forms.Form):
    end_sets = forms.BooleanField(label=_("Archive this year’s sets"), required=False, initial=True)

    def __init__(self, data: Any, school: School, proposed: Sequence[Step]) -> None:
        super().__init__(data)
        self.proposed = proposed
        teachers = Teacher.objects.all()
        labelled = choices.teachers(teachers)
        for step in proposed:
            pk, about = step.school_class.pk, {"class": step.school_class.name}
            self.fields[f"fate_{pk}"] = forms.ChoiceField(
                label=_("What happens to %(class)s") % about, choices=FATES, initial=step.fate.value
            )
            self.fields[f"name_{pk}"] = forms.CharField(
                label=_("Next year’s name for %(class)s") % about,
                max_length=MAX_NAME_LENGTH,
                initial=step.name,
                required=False,
            )
            self.fields[f"teacher_{pk}"] = field = forms.ModelChoiceField(
                teachers,
                label=_("Next year’s teacher for %(class)s") % about,
                initial=step.teacher,
                required=False,
                empty_label=_("The same as now"),
            )
            choices.offer(field, labelled)
        if year_end.ended_lately(school):
            self.fields["again"] = forms.BooleanField(label=_("Move them up a second time"))

    def rows(self) -> Iterator[dict[str, Any]]:
        for step in self.proposed:
            fields = [
                self[f"{part}_{step.school_class.pk}"] for part in ("fate", "name", "teacher")
            ]
            size = rolls.members(step.school_class).count()
            yield {"school_class": step.school_class, "size": size, "fields": fields}

    def steps(self) -> list[Step]:
        data = self.cleaned_data
        return [
            Step(
                each,
                Fate(data[f"fate_{each.pk}"]),
                data[f"name_{each.pk}"],
                data[f"teacher_{each.pk}"],
            )
            for each in (step.school_class for step in self.proposed)
        ]

    def clean(self) -> None:
        if self.errors:
            return
        steps = self.steps()
        staying = {class_key(step.school_class.name) for step in steps if step.fate == Fate.STAYS}
        if len(steps) == sum(step.fate == Fate.STAYS for step in steps):
            self.add_error(None, _("Every class stays as it is, so there is nothing to do."))
        for step in (step for step in steps if step.fate == Fate.UP):
            field = f"name_{step.school_class.pk}"
            if not step.name:
                self.add_error(field, _("Give it a name for next year."))
            elif class_key(step.name) in staying:
                self.add_error(field, _("A class that stays as it is has that name."))
