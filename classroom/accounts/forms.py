from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth import password_validation
from django.utils.translation import gettext_lazy as _

from classroom.classes import choices
from classroom.limits import MAX_NAME_LENGTH
from classroom.models import School, Teacher
from classroom.signing_in.throttle import PASSWORDS


@cache
def time_zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


def time_zone_field() -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("School’s time zone"),
        choices=time_zones,
        initial="UTC",
        help_text=_("Homework opens and falls due by this clock."),
    )


def password_field(label: Any, autocomplete: str, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(
        label=label, help_text=help_text, strip=False, max_length=1000, widget=widget
    )


class UsernameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", "autocapitalize": "none"})
        super().__init__(label=_("Username"), max_length=150, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return Teacher.normalize_username(super().to_python(value) or "")


class SignInForm(forms.Form):
    username = UsernameField()
    password = password_field(_("Password"), "current-password")


class NewPasswordForm(forms.Form):
    password = password_field(
        _("New password"),
        "new-password",
        _("At least 10 characters. Three unrelated words make a good one."),
    )
    password_again = password_field(_("Type it again"), "new-password")

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def clean_password_again(self) -> str:
        again: str = self.cleaned_data["password_again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError(_("The two passwords are not the same."))
        return again


class ChangePasswordForm(NewPasswordForm):
    current_password = password_field(_("Current password"), "current-password")
    field_order = ["current_password"]

    def __init__(self, teacher: Teacher, data: Any) -> None:
        super().__init__(data)
        self.teacher = teacher

    def clean_current_password(self) -> None:
        subject = ("change", self.teacher.pk)
        PASSWORDS.spend_try(subject)
        if not self.teacher.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))
        PASSWORDS.forgive(subject)


class NewTeacherForm(NewPasswordForm):
    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("As your colleagues know you."),
    )
    username = UsernameField(help_text=_("You will sign in with this. Capitals do not matter."))
    field_order = ["name", "username"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password"].label = _("Password")

    def unsaved_teacher(self) -> Teacher:
        teacher = Teacher(name=self.cleaned_data["name"], username=self.cleaned_data["username"])
        teacher.set_password(self.cleaned_data["password"])
        return teacher


class FirstRunForm(NewTeacherForm):
    time_zone = time_zone_field()


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)


class SchoolForm(forms.Form):
    time_zone = time_zone_field()
    retention_months = forms.IntegerField(
        label=_("Months to keep games"),
        required=False,
        min_value=1,
        max_value=120,
        help_text=_("Older games and their answers are deleted. Leave it empty to keep them all."),
    )

    def deletes_more(self, school: School) -> bool:
        months: int | None = self.cleaned_data["retention_months"]
        return months is not None and months < (school.retention_months or months + 1)


class SureSchoolForm(forms.Form):
    """Carries the school's settings through the page that asks first."""

    time_zone = forms.CharField(widget=forms.HiddenInput)
    retention_months = forms.IntegerField(widget=forms.HiddenInput)
    sure = forms.BooleanField(widget=forms.HiddenInput, initial=True)


class ChooseTeacherForm(forms.Form):
    def __init__(
        self, data: Any, teachers: Any, label: str, initial: Teacher | None = None
    ) -> None:
        super().__init__(data)
        self.fields["teacher"] = field = forms.ModelChoiceField(
            teachers, label=label, initial=initial, empty_label=_("Choose…")
        )
        choices.offer(field, choices.teachers(teachers))
