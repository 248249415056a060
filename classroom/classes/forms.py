from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from classroom.limits import MAX_NAME_LENGTH
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import tidy


class ClassNameForm(forms.Form):
    name = forms.CharField(label=_("Class name"), max_length=MAX_NAME_LENGTH)


class NewClassForm(ClassNameForm):
    secret_kind = forms.ChoiceField(
        label=_("Students sign in with"),
        choices=[
            (SchoolClass.SecretKind.PICTURES, _("Three pictures to tap")),
            (SchoolClass.SecretKind.WORDS, _("Two words to type")),
        ],
        initial=SchoolClass.SecretKind.PICTURES,
        widget=forms.RadioSelect(attrs={"class": "inline-choices"}),
    )


class TidyField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class StudentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Student
        fields = [
            "given_name",
            "family_name",
            "school_id",
            "no_timers",
            "larger_text",
            "read_aloud",
        ]
        field_classes = dict.fromkeys(["given_name", "family_name", "school_id"], TidyField)
        help_texts = {
            "no_timers": _("Never hurried by a clock."),
            "larger_text": _("Bigger words and numbers on every page."),
            "read_aloud": _("The device speaks each question."),
        }

    def clean_school_id(self) -> str:
        school_id: str = self.cleaned_data["school_id"]
        classmates = self.instance.school_class.students.exclude(pk=self.instance.pk)
        if school_id and (other := classmates.filter(school_id=school_id).first()):
            raise forms.ValidationError(_("%(name)s has that id.") % {"name": other.full_name})
        return school_id


class MoveForm(forms.Form):
    def __init__(self, data: Any, school_class: SchoolClass, teacher: Teacher, ticked: Any) -> None:
        super().__init__(data)
        others = teacher.classes.filter(archived=False, simulated=school_class.simulated)
        self.destinations = others.exclude(pk=school_class.pk)
        self.fields["students"] = forms.ModelMultipleChoiceField(
            school_class.students.filter(archived=False),
            label=_("Who is moving"),
            initial=ticked,
            widget=forms.CheckboxSelectMultiple(attrs={"class": "tick-list"}),
            error_messages={"required": _("Tick at least one student.")},
        )
        self.fields["destination"] = forms.ModelChoiceField(
            self.destinations, label=_("Move to"), empty_label=_("Choose…")
        )
