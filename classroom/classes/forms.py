from collections import defaultdict
from typing import Any

from django import forms
from django.utils.translation import get_language_info
from django.utils.translation import gettext_lazy as _

from classroom.classes import choices, students, years
from classroom.languages import OTHERS
from classroom.limits import MAX_NAME_LENGTH
from classroom.models import SchoolClass, Student, Teacher
from classroom.roster.names import comparable, tidy


class ClassNameForm(forms.Form):
    name = forms.CharField(label=_("Class name"), max_length=MAX_NAME_LENGTH)


class ClassDetailsForm(ClassNameForm):
    year = forms.IntegerField(
        label=_("Year or grade"),
        help_text=_("Leave it empty if the class has several years in it."),
        required=False,
        min_value=0,
        max_value=years.LAST_YEAR,
    )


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


def _language_field(label: Any, help_text: Any = "") -> forms.ChoiceField:
    names = [(code, f"{get_language_info(code)['name']} · {own}") for code, own in OTHERS.items()]
    return forms.ChoiceField(
        label=label, help_text=help_text, choices=[("", "English"), *names], required=False
    )


class StudentForm(forms.ModelForm):  # type: ignore[type-arg]
    language = _language_field(
        _("Language of their pages"),
        _("The translations are machine-made, and not yet checked by a native speaker."),
    )
    parents_language = _language_field(_("Language of the page for parents"))

    class Meta:
        model = Student
        fields = ["given_name", "family_name", "school_id", *students.AIDS]
        field_classes = dict.fromkeys(["given_name", "family_name", "school_id"], TidyField)
        help_texts = {
            "no_timers": _(
                "No clock in the card games. In the tables check, they start each question."
            ),
            "larger_text": _("Bigger words and numbers on every page."),
            "read_aloud": _("The device speaks each question, and any words that they touch."),
            "wider_spacing": _("More room between letters, words and lines."),
        }

    def clean_school_id(self) -> str:
        school_id: str = self.cleaned_data["school_id"]
        # Two records may share an id from before moves were checked, and both must still save.
        if not school_id or school_id == self.initial["school_id"]:
            return school_id
        classmates = students.listed_in(self.instance.school_class)
        if other := classmates.filter(school_id=school_id).first():
            raise forms.ValidationError(_("%(name)s has that id.") % {"name": other.full_name})
        return school_id


class MoveForm(forms.Form):
    def __init__(self, data: Any, school_class: SchoolClass, teacher: Teacher, ticked: Any) -> None:
        super().__init__(data)
        others = teacher.classes.filter(
            archived=False, is_set=False, simulated=school_class.simulated
        )
        self.destinations = others.exclude(pk=school_class.pk)
        at_home = school_class.students.filter(archived=False)
        self.fields["students"] = who = forms.ModelMultipleChoiceField(
            at_home,
            label=_("Who is moving"),
            initial=ticked,
            widget=forms.CheckboxSelectMultiple(attrs={"class": "tick-list"}),
            error_messages={"required": _("Tick at least one student.")},
        )
        self.fields["destination"] = where = forms.ModelChoiceField(
            self.destinations, label=_("Move to"), empty_label=_("Choose…")
        )
        choices.offer(who, choices.students(at_home))
        choices.offer(where, choices.classes(self.destinations))
        # For each mover whom the destination has already, by name and id, its record of them.
        self.doubles: dict[Student, Student] = {}

    def clean(self) -> None:
        if self.errors:
            return
        destination = self.cleaned_data["destination"]
        for student in self.cleaned_data["students"]:
            other = students.same_id_in(destination, student)
            same_name = other and comparable(other.full_name) == comparable(student.full_name)
            if other and same_name and other.school_class == destination:
                self.doubles[student] = other
        if self.doubles and "merge" not in self.data:
            self.fields["merge"] = forms.BooleanField(
                label=_("Merge their records"),
                help_text=_(
                    "Each keeps both histories, and the card from %s. This cannot be undone."
                )
                % destination.name,
            )
            names = ", ".join(name for _student, name in choices.students(self.doubles))
            message = _("%(class)s already has a student with the same name and id: %(names)s.")
            self.add_error("merge", message % {"class": destination.name, "names": names})


class MergeForm(forms.Form):
    """Chooses a student's second record, among those that this teacher looks after."""

    def __init__(self, data: Any, student: Student, teacher: Teacher) -> None:
        super().__init__(data)
        classes = teacher.classes.filter(simulated=student.school_class.simulated)
        others = Student.objects.filter(school_class__in=classes).exclude(pk=student.pk)
        self.fields["other"] = field = forms.ModelChoiceField(
            others,
            label=_("Their other record"),
            error_messages={"invalid_choice": _("That record is no longer in your classes.")},
        )
        by_class = defaultdict(list)
        for other in others:
            by_class[other.school_class_id].append(other)
        groups = [
            (name, [(other.pk, label) for other, label in choices.students(by_class[each.pk])])
            for each, name in choices.classes(classes)
            if each.pk in by_class
        ]
        field.widget.choices = [("", _("Choose…")), *groups]
