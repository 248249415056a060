from collections import defaultdict
from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from classroom import rolls
from classroom.classes import choices
from classroom.limits import MAX_NAME_LENGTH
from classroom.models import SchoolClass, Student, Teacher
from classroom.sets import actions


class NewSetForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the set"),
        help_text=_("The children will see it, so “Tuesday Owls” is kinder than “Catch-up”."),
        max_length=MAX_NAME_LENGTH,
    )


class Offer(NamedTuple):
    """One class's children, as a set's teacher may choose from them."""

    home: SchoolClass
    children: list[tuple[Student, str]]
    needs_leave: bool
    is_open: bool


class ChooseForm(forms.Form):
    def __init__(self, data: Any, a_set: SchoolClass, teacher: Teacher) -> None:
        super().__init__(data)
        self.a_set, self.teacher = a_set, teacher
        self.homes = _homes(a_set, teacher)
        self.children = Student.objects.filter(school_class__in=self.homes, archived=False)
        self.fields["students"] = forms.ModelMultipleChoiceField(
            self.children,
            error_messages={
                "required": _("Tick at least one student."),
                "invalid_choice": _("One of those students has just left. Check who is ticked."),
            },
        )

    def ticked(self) -> list[str]:
        return self["students"].value() or []

    def offers(self) -> list[Offer]:
        asked_for = self.a_set.requests.filter(declined=False).values("student")
        free = self.children.exclude(pk__in=rolls.members(self.a_set)).exclude(pk__in=asked_for)
        by_home = defaultdict(list)
        for child in free:
            by_home[child.school_class_id].append(child)
        offers = []
        for home, _name in choices.classes(self.homes.prefetch_related("teachers")):
            is_own = self.teacher in home.teachers.all()
            if children := by_home[home.pk]:
                has_ticks = any(str(child.pk) in self.ticked() for child in children)
                named = choices.students(children) if is_own else choices.short_names(children)
                offers.append(Offer(home, named, not (is_own or self.teacher.is_admin), has_ticks))
        return offers


def _homes(a_set: SchoolClass, teacher: Teacher) -> QuerySet[SchoolClass]:
    homes = SchoolClass.objects.filter(is_set=False, archived=False)
    if actions.has_begun(a_set):
        homes = homes.filter(simulated=a_set.simulated)
    if a_set.simulated or not homes.filter(simulated=False).exists():
        return homes
    # In a real school, a colleague's sample class is of no use.
    return homes.filter(simulated=False) | homes.filter(pk__in=teacher.classes.all())


class TickedRequestsForm(forms.Form):
    """It takes any ids, because a colleague may have answered some since the page was drawn."""

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["requests"] = forms.Field(widget=forms.MultipleHiddenInput)

    def clean_requests(self) -> list[int]:
        one_id = forms.IntegerField(min_value=1, max_value=2**63 - 1)
        return [one_id.clean(each) for each in self.cleaned_data["requests"]]
