"""Voiding a game played under the wrong name, or one child's part in it, and undoing it."""

from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from classroom.access import TeacherRequest, teacher_required
from classroom.form_pages import ask_first, posted
from games.history import past_games
from games.history.access import sight_of
from games.models import Game


@dataclass(frozen=True)
class Voidable:
    """A game, and how much of it this teacher may void."""

    game: Game
    # Each child's name by their id.
    parts: dict[int, str]
    whole: bool
    way_back: str


class PartForm(forms.Form):
    """`part` is a student's id. Left empty, it means the whole game."""

    part = forms.TypedChoiceField(
        label=gettext_lazy("Whose answers?"),
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        error_messages={
            "required": gettext_lazy("Choose one of your students."),
            "invalid_choice": gettext_lazy("That student is no longer part of this game."),
        },
    )

    def __init__(self, data: QueryDict | None, voidable: Voidable, listed: str = "") -> None:
        choices = {
            str(pk): _("Only %(name)s’s") % {"name": name} for pk, name in voidable.parts.items()
        }
        if voidable.whole:
            choices = {"": _("Everyone’s")} | choices
        # A teacher who has narrowed the list to one child most likely means that child.
        initial = listed if listed in choices else next(iter(choices))
        super().__init__(data, initial={"part": initial})
        field = self.fields["part"]
        assert isinstance(field, forms.ChoiceField)
        field.choices, field.required = list(choices.items()), not voidable.whole


def _voidable(request: TeacherRequest, game_id: int) -> Voidable:
    game = get_object_or_404(past_games.dealt(Game.objects.all()), pk=game_id)
    school_class, only = sight_of(request.user, game)
    children = filter(None, (seat.student for seat in game.seats.all()))
    parts = {child.pk: child.display_name for child in children}
    if only is None:
        # The query string holds the list's filters and page.
        way_back = reverse("games:history", args=[school_class.pk], query=request.GET)
        return Voidable(game, parts, True, way_back)
    own = {pk: name for pk, name in parts.items() if pk in only}
    return Voidable(game, own, own == parts, reverse("games:replay", args=[game.pk]))


@teacher_required
def void(request: TeacherRequest, game_id: int) -> HttpResponse:
    voidable = _voidable(request, game_id)
    game, parts = voidable.game, voidable.parts
    form = PartForm(posted(request), voidable, request.GET.get("student", ""))
    if form.is_valid():
        if (part := form.cleaned_data["part"]) is None:
            past_games.set_voided(game, True)
            messages.success(request, _("The game is void. Its answers no longer count."))
        else:
            past_games.set_part_voided(game, part, True)
            said = _("%(name)s’s answers in that game no longer count. Nobody else’s are changed.")
            messages.success(request, said % {"name": parts[part]})
        return redirect(voidable.way_back)

    title = _("Void this game of “%(title)s”?") % {"title": game.assignment}
    if voidable.whole and len(parts) < 2 and not form.errors:
        consequences = [
            _("Its answers leave the reports and goals of everyone who played (%(names)s).")
            % {"names": ", ".join(parts.values())},
            _("You can restore it at any time.") if game.over else _("It stops now, for good."),
        ]
        return ask_first(
            request, title, consequences, button=_("Void the game"), cancel_url=voidable.way_back
        )
    consequences = [
        _("The answers that you void stop counting, in reports and toward goals."),
        _("You can restore them at any time."),
    ]
    if not game.over:
        consequences.append(
            _("Voiding everyone’s stops the game for good. With one child’s, a bot takes the seat.")
        )
    return ask_first(
        request, title, consequences, button=_("Void"), cancel_url=voidable.way_back, form=form
    )


@require_POST
@teacher_required
def restore(request: TeacherRequest, game_id: int) -> HttpResponse:
    voidable = _voidable(request, game_id)
    form = PartForm(request.POST, voidable)
    if not form.is_valid():
        messages.error(request, str(form.errors["part"][0]))
    elif (part := form.cleaned_data["part"]) is not None:
        past_games.set_part_voided(voidable.game, part, False)
        said = _("%(name)s’s answers in that game count again.")
        messages.success(request, said % {"name": voidable.parts[part]})
    else:
        past_games.set_voided(voidable.game, False)
        if any(seat.voided for seat in voidable.game.seats.all()):
            said = _("The game is restored. A part that was voided by itself is still void.")
        else:
            said = _("The game is restored. Its answers count again.")
        messages.success(request, said)
    return redirect(voidable.way_back)
