"""Setting an assignment."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom import rolls
from classroom.classes import choices
from classroom.locks import lock
from classroom.models import SchoolClass, Student, Teacher
from games import catalogue
from games.assignments.titles import FAMILIES, family_name
from games.home import rooms
from games.models import Assignment
from games.rules.times_tables import TIMES_TABLES
from games.waiting.fields import amount_field

# A report can ask for a family that is not usually offered, up to the most that two cards make.
LARGEST_FAMILY = 144
LARGEST_GOAL = 1000
SIDE_BY_SIDE = {"class": "inline-choices"}


def _date_field(label: Any, help_text: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, help_text=help_text, required=False, widget=widget)


class AssignmentForm(forms.Form):
    """The assignment's own fields, with the house rules of each game that it could be."""

    game = forms.ChoiceField(label=_("Game"))
    title = forms.CharField(
        label=_("Title"),
        help_text=_("What the students see. Left empty, it is the name of the game."),
        max_length=100,
        required=False,
    )
    who = forms.ChoiceField(
        label=_("Who is it for?"),
        choices=[("class", _("The whole class")), ("chosen", _("Chosen students"))],
        widget=forms.RadioSelect(SIDE_BY_SIDE),
    )
    students = forms.TypedMultipleChoiceField(
        label=_("Students"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "name-choices"}),
        error_messages={"invalid_choice": _("One of those students has left this class.")},
    )
    focus = forms.ChoiceField(
        label=_("What should it practise?"),
        choices=[
            ("none", _("A bit of everything")),
            ("needs", _("What each student needs")),
            ("chosen", _("Let me choose")),
        ],
        widget=forms.RadioSelect(SIDE_BY_SIDE),
    )
    times_tables = forms.TypedMultipleChoiceField(
        label=_("Times tables"),
        choices=[(number, number) for number in TIMES_TABLES],
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple(SIDE_BY_SIDE),
    )
    families = forms.TypedMultipleChoiceField(
        label=_("Fraction families"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple(SIDE_BY_SIDE),
    )
    waiting_questions = amount_field()
    goal = forms.IntegerField(
        label=_("Goal, in right answers"),
        help_text=_(
            "Left empty, one finished game is enough. Answers given after a hint do not count, "
            "nor do copies of the same fraction."
        ),
        min_value=1,
        max_value=LARGEST_GOAL,
        required=False,
    )
    opens_on = _date_field(_("Opens on"), _("Left empty, at once."))
    due_on = _date_field(_("Due on"), _("By the end of that day."))

    def __init__(self, data: QueryDict | None, assignment: Assignment, chosen: list[int]) -> None:
        self.assignment = assignment
        super().__init__(data, initial=_initial(assignment, chosen))
        # Its games so far were played by one set of rules, so a saved assignment keeps them.
        self.entries = [assignment.entry] if assignment.pk else list(catalogue.entries().values())
        students = rolls.members(assignment.school_class)
        self._offer("game", [(entry.name, entry.title) for entry in self.entries])
        self._offer(
            "students",
            [(each.pk, each.display_name) for each in sorted(students, key=Student.alphabetically)],
        )
        families = dict.fromkeys([*FAMILIES, *assignment.focus_families])
        self._offer("families", [(family, family_name(family)) for family in families])
        self.house_rules = {
            entry.name: entry.house_rules_form(
                data if data and data.get("game") == entry.name else None,
                initial=assignment.house_rules if entry is assignment.entry else None,
                prefix=entry.name,
                use_required_attribute=False,
            )
            for entry in self.entries
        }

    def _offer(self, name: str, choices: list[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean_due_on(self) -> date | None:
        due_on: date | None = self.cleaned_data["due_on"]
        opens_on = self.cleaned_data.get("opens_on")
        if due_on and opens_on and due_on < opens_on:
            raise forms.ValidationError(_("The due date is before the day that it opens."))
        if due_on and due_on < timezone.localdate() and "due_on" in self.changed_data:
            raise forms.ValidationError(_("That day has already passed."))
        return due_on

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("who") == "chosen" and data.get("students") == []:
            self.add_error("students", _("Tick at least one student."))
        if "game" not in data:
            return
        entry = catalogue.entries()[data["game"]]
        if not self.house_rules[data["game"]].is_valid():
            self.add_error(None, _("One of the house rules needs another look."))
        chosen = data.get("focus") == "chosen"
        for name, applies in (
            ("times_tables", entry.has_times_tables),
            ("families", entry.has_families),
        ):
            if not (chosen and applies):
                data[name] = []
        if chosen and not (data.get("times_tables") or data.get("families")):
            self.add_error("focus", _("Tick at least one thing to practise."))

    @transaction.atomic
    def save(self) -> Assignment:
        assignment, data = self.assignment, self.cleaned_data
        lock(assignment.school_class)
        if assignment.pk:
            # A co-teacher may have just closed or deleted it, or changed its deck.
            assignment.refresh_from_db()
        assignment.rules_name = data["game"]
        assignment.title = data["title"] or str(assignment.entry.title)
        chosen = self.house_rules[data["game"]].cleaned_data
        assignment.house_rules = {name: value for name, value in chosen.items() if value != ""}
        assignment.waiting_questions = data["waiting_questions"] or assignment.waiting_questions
        assignment.focus_on_needs = data["focus"] == "needs"
        assignment.focus_times_tables = data["times_tables"]
        assignment.focus_families = data["families"]
        assignment.whole_class = data["who"] == "class"
        assignment.goal = data["goal"]
        assignment.opens_on = data["opens_on"]
        assignment.due_on = data["due_on"]
        assignment.save()
        # Those who have left are not on the form, and were still set it.
        leavers = assignment.students.exclude(pk__in=rolls.members(assignment.school_class))
        assignment.students.set([] if assignment.whole_class else [*data["students"], *leavers])
        rooms.leave_if_not_set(assignment)
        return assignment


def _initial(assignment: Assignment, chosen: list[int]) -> dict[str, Any]:
    has_focus = assignment.focus_times_tables or assignment.focus_families
    return {
        "game": assignment.rules_name,
        "title": assignment.title,
        "who": "class" if assignment.whole_class else "chosen",
        "students": chosen,
        "focus": "needs" if assignment.focus_on_needs else "chosen" if has_focus else "none",
        "times_tables": assignment.focus_times_tables,
        "families": assignment.focus_families,
        "waiting_questions": assignment.waiting_questions,
        "goal": assignment.goal,
        "opens_on": assignment.opens_on,
        "due_on": assignment.due_on,
    }


def prefilled_form(
    data: QueryDict | None, school_class: SchoolClass, link: QueryDict
) -> AssignmentForm:
    """A new assignment, filled in from a report's link. What makes no sense there is dropped."""

    def asked(name: str, among: Iterable[int]) -> list[int]:
        return [number for number in among if str(number) in link.getlist(name)]

    tables = asked("times_table", TIMES_TABLES)
    families = asked("family", range(1, LARGEST_FAMILY + 1))
    chosen = asked("student", rolls.members(school_class).values_list("pk", flat=True))
    entry = catalogue.entries().get(link.get("game", "")) or next(
        entry
        for entry in catalogue.entries().values()
        if (entry.has_times_tables or not tables) and (entry.has_families or not families)
    )
    house_rules = {}
    for name, field in entry.house_rules_form.base_fields.items():
        with suppress(KeyError, forms.ValidationError):
            house_rules[name] = field.clean(link[name])
    assignment = Assignment(
        house_rules=house_rules,
        school_class=school_class,
        rules_name=entry.name,
        title=link.get("title", "")[:100],
        whole_class=not chosen,
        focus_times_tables=tables,
        focus_families=families,
        focus_on_needs=link.get("focus") == "needs",
    )
    return AssignmentForm(data, assignment, chosen)


class CopyForm(forms.Form):
    school_class = forms.ModelChoiceField(
        SchoolClass.objects.none(), label=_("Copy it to"), widget=forms.RadioSelect
    )

    def __init__(self, data: QueryDict | None, teacher: Teacher) -> None:
        super().__init__(data)
        field = self.fields["school_class"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = classes = teacher.classes.filter(archived=False)
        choices.offer(field, choices.classes(classes))
