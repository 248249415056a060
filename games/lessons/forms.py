"""Starting a lesson, and saying who should not sit together."""

from collections import defaultdict
from math import ceil
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom import rolls
from classroom.models import SchoolClass, Student
from games import catalogue
from games.assignments.titles import told_apart
from games.entry import Entry
from games.lessons import controls, seating
from games.models import Assignment, KeepApart, Lesson
from games.ready_decks import suited
from games.rules.protocol import Focus
from games.rules.teaching_order import taught_by
from games.waiting.fields import amount_field
from games.waiting.offers import USUAL_AMOUNT, Amount


class StartLessonForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        error_messages={"invalid_choice": _("That assignment has been closed. Choose another.")},
    )
    # For a game on its standard rules. An assignment has its own.
    waiting_questions = amount_field()
    how = forms.ChoiceField(
        label=_("Groups"),
        choices=[("random", _("At random")), ("level", _("Similar level")), ("hand", _("By hand"))],
        initial="random",
        widget=forms.RadioSelect({"class": "inline-choices"}),
    )
    group_size = forms.TypedChoiceField(
        label=_("Size of groups"), coerce=int, empty_value=None, required=False
    )
    hands = forms.ChoiceField(
        label=_("Hands on a shared device"),
        choices=[("covered", _("Covered between turns")), ("open", _("Open"))],
        required=False,
    )
    warm_up = forms.BooleanField(
        label=_("Warm up with a quick check"),
        help_text=_("About two minutes. Each group’s game starts when all of them have finished."),
        required=False,
    )
    replacing = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, school_class: SchoolClass, **initial: Any) -> None:
        super().__init__(data, initial=initial)
        self.school_class = school_class
        self.games: dict[str, Assignment | Entry] = {}
        self.initial["hands"] = "open" if school_class.open_hands else "covered"
        self._offer_games()
        last = school_class.lessons.order_by("pk").last()
        self._offer_sizes(last.group_size if last else seating.GROUP_SIZE)
        self._offer_groups(last)

    def _offer_games(self) -> None:
        set_work = self.school_class.assignments.filter(listed=True, closed=False)
        set_work = set_work.order_by("-whole_class", "-created_at")
        titles = told_apart(each for each in set_work if not each.entry.played_alone)
        today = timezone.localdate()
        later = [each for each in titles if each.opens_on and each.opens_on > today]
        begun = [each for each in titles if each not in later]
        plain = [entry for entry in catalogue.entries().values() if not entry.played_alone]
        self.games = {str(each.pk): each for each in titles} | {each.name: each for each in plain}
        usual_cards, other_cards = self._offer_decks(plain)
        choices = [
            (_("Assignments"), [(each.pk, titles[each]) for each in begun]),
            (_("Standard rules"), usual_cards),
            (_("With other cards"), other_cards),
            (_("Not open yet"), [(each.pk, titles[each]) for each in later]),
        ]
        field = self.fields["game"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(heading, games) for heading, games in choices if games]
        # Never next month's work, nor one child's extra practice.
        usual = next((each.pk for each in begun if each.whole_class), plain[0].name)
        self.initial["game"] = self.initial.get("game") or usual

    def _offer_sizes(self, usual: int) -> None:
        plain = [entry for entry in catalogue.entries().values() if not entry.played_alone]
        choices = []
        for size in range(2, max(max(game.rules.seats) for game in plain) + 1):
            seat_them = [str(game.title) for game in plain if size in game.rules.seats]
            facts = {"size": size, "games": ", ".join(seat_them)}
            if len(seat_them) < len(plain):
                choices.append((size, _("Up to %(size)d (%(games)s only)") % facts))
            else:
                choices.append((size, _("Up to %(size)d") % facts if size > 2 else str(_("Pairs"))))
        field = self.fields["group_size"]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.initial = choices, usual

    def _offer_decks(self, plain: list[Entry]) -> tuple[list[tuple[str, str]], ...]:
        """Each game with the cards that suit the class, and then with each of its other decks."""
        taught, usual, others = taught_by(self.school_class.tables_taught), [], []
        for entry in plain:
            title = str(entry.title)
            for deck in entry.ready_decks:
                label = _("%(game)s: %(cards)s") % {"game": entry.title, "cards": deck.title}
                if deck != suited(entry.ready_decks, taught, Focus()):
                    self.games[f"{entry.name}:{deck.name}"] = entry
                    others.append((f"{entry.name}:{deck.name}", label))
                elif deck != entry.ready_decks[-1]:
                    title = label
            usual.append((entry.name, title))
        return usual, others

    def _offer_groups(self, last: Lesson | None) -> None:
        """A choice of group for each student, starting from where they sat last time."""
        students = rolls.members(self.school_class)
        self.students = sorted(students, key=Student.alphabetically)
        sat_in = {
            place.student_id: number
            for number, group in enumerate(last.groups.prefetch_related("places") if last else [])
            for place in group.places.all()
        }
        count = max(ceil(len(self.students) / 2), max(sat_in.values(), default=0) + 1)
        self.group_names = {str(number): seating.group_name(number) for number in range(count)}
        for student in self.students:
            name = f"group_{student.pk}"
            self.fields[name] = forms.IntegerField(
                label=student.display_name,
                min_value=0,
                max_value=count - 1,
                required=False,
                initial=sat_in.get(student.pk),
                widget=forms.Select,
            )
            # The page lists the groups once, and its script copies them into each student's list.
            chosen = str(self[name].value())
            choices = [(chosen, self.group_names[chosen])] if chosen in self.group_names else []
            self.fields[name].widget = forms.Select(choices=[("", _("Anywhere")), *choices])

    def standard_games(self) -> list[str]:
        """Those of the choices for which this form sets the waiting questions."""
        plain = {name: game for name, game in self.games.items() if isinstance(game, Entry)}
        return [name for name, game in plain.items() if game.has_waiting_questions]

    def places(self) -> list[forms.BoundField]:
        return [self[f"group_{student.pk}"] for student in self.students]

    def clean(self) -> None:
        data = self.cleaned_data
        if "game" not in data:
            return
        game = self.games[data["game"]]
        most = max((game.entry if isinstance(game, Assignment) else game).rules.seats)
        if (data.get("group_size") or 0) > most:
            too_big = _("This game seats %(most)d at most. Choose smaller groups.")
            self.add_error("group_size", too_big % {"most": most})
        members: defaultdict[int, list[Student]] = defaultdict(list)
        for student in self.students if data.get("how") == "hand" else []:
            if (number := data.get(f"group_{student.pk}")) is not None:
                members[number].append(student)
        for number, group in members.items():
            facts = {"group": seating.group_name(number), "name": group[0], "most": most}
            if len(group) == 1:
                self.add_error("how", _("%(name)s would be alone in %(group)s.") % facts)
            elif len(group) > most:
                self.add_error("how", _("%(group)s is too big: this game seats %(most)d.") % facts)
        self.by_hand = {number: [each.pk for each in group] for number, group in members.items()}

    @transaction.atomic
    def save(self) -> Lesson:
        data = self.cleaned_data
        game = self.games[data["game"]]
        if not isinstance(game, Assignment):
            amount = Amount(data["waiting_questions"] or USUAL_AMOUNT)
            deck = data["game"].partition(":")[2]
            game = controls.plain_game(self.school_class, game, amount, deck)
        if data["hands"]:
            self.school_class.open_hands = data["hands"] == "open"
            self.school_class.save(update_fields=["open_hands"])
        return controls.start(
            game,
            by_level=data["how"] == "level",
            # With gaps, so that each group keeps the name that the teacher chose.
            by_hand=[self.by_hand.get(n, []) for n in range(max(self.by_hand, default=-1) + 1)],
            group_size=data["group_size"] or seating.GROUP_SIZE,
            warm_up=data["warm_up"],
            replacing=data["replacing"],
        )


class KeepApartForm(forms.Form):
    one = forms.TypedChoiceField(label=_("Keep"), coerce=int)
    other = forms.TypedChoiceField(label=_("apart from"), coerce=int)

    def __init__(self, data: QueryDict | None, school_class: SchoolClass) -> None:
        super().__init__(data)
        students = sorted(rolls.members(school_class), key=Student.alphabetically)
        for field in self.fields.values():
            assert isinstance(field, forms.ChoiceField)
            field.choices = [("", _("Choose…")), *((s.pk, s.display_name) for s in students)]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["one"] == self.cleaned_data["other"]:
            self.add_error("other", _("Choose two different students."))

    def save(self) -> None:
        one, other = sorted(self.cleaned_data.values())
        KeepApart.objects.get_or_create(one_id=one, other_id=other)
