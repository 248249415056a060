"""What is stored about one child besides their report and their claims."""

from django.db.models import BooleanField, ExpressionWrapper, Q, TextField
from django.db.models.functions import Cast
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.exports import collection
from analytics.exports.log import in_pages, on_the_clock
from analytics.exports.sheets import Cell, Sheet
from classroom.models import LinkedAccount, Student
from games.engine import stand_ins
from games.models import KeepApart, Presence
from games.voided import NOT_VOID


def sheets(student: Student) -> list[Sheet]:
    return [_games(student), _moves(student), _details(student)]


def _yes_or_no(answer: bool) -> str:
    return _("Yes") if answer else _("No")


def _details(student: Student) -> Sheet:
    presence = Presence.objects.filter(student=student).first()
    # Counted and not named, as the names are other children's.
    apart = KeepApart.objects.filter(Q(one=student) | Q(other=student))
    rows: list[tuple[str, Cell]] = [
        (_("Given name"), student.given_name),
        (_("Family name"), student.family_name),
        (_("Name shown to classmates"), student.display_name),
        (_("School id"), student.school_id),
        (_("Class"), student.school_class.name),
        (_("Archived"), _yes_or_no(student.archived)),
        (_("No timers"), _yes_or_no(student.no_timers)),
        (_("Larger text"), _yes_or_no(student.larger_text)),
        (_("Read aloud"), _yes_or_no(student.read_aloud)),
        (_("Wider spacing"), _yes_or_no(student.wider_spacing)),
        (_("Tinted background"), student.get_tint_display()),
        (
            _("School account linked"),
            _yes_or_no(LinkedAccount.objects.filter(student=student).exists()),
        ),
        (_("Language"), student.language or "en"),
        (_("Parents’ language"), student.parents_language or "en"),
        (_("Last online"), on_the_clock(presence.seen_at) if presence else None),
        (_("Classmates kept apart from"), apart.count()),
        (_("Secret"), _("Stored, but left out so that this file cannot be used to sign in.")),
    ]
    for enrolment in student.enrolments.select_related("school_class").order_by("began_at", "pk"):
        dates = [(_("Joined %s"), enrolment.began_at), (_("Left %s"), enrolment.ended_at)]
        rows += [(label % enrolment.school_class, on_the_clock(at)) for label, at in dates if at]
    rows += [(_("Set for them in particular"), one.title) for one in student.assignments.all()]
    rows += collection.rows(student)
    return Sheet(_("Details"), {_("Detail"): 28, _("What is stored"): 62}, rows)


def _games(student: Student) -> Sheet:
    columns = {
        _("Game number"): 9,
        _("Began"): 19,
        _("Game"): 14,
        _("Assignment"): 28,
        _("Group"): 12,
        _("Status"): 10,
        _("Won"): 7,
        _("Left early"): 7,
        _("Voided"): 8,
    }
    wins = list(student.seats.filter(won=True))
    own_wins = {seat.game_id for seat in set(wins) - stand_ins.wins_among(wins)}
    seats = student.seats.order_by("game").values_list(
        *("game", "game__created_at", "game__rules_name", "game__assignment__title"),
        *("game__group__name", "game__status", "left"),
        ExpressionWrapper(~NOT_VOID, BooleanField()),
    )
    rows = (
        (
            *(number, on_the_clock(began), game, title, group, capfirst(status)),
            *map(_yes_or_no, [number in own_wins, *flags]),
        )
        for number, began, game, title, group, status, *flags in seats
    )
    return Sheet(_("Games"), columns, rows)


def _moves(student: Student) -> Sheet:
    sources = ["game", "sequence", "created_at", Cast("data", TextField())]
    rows = (
        (game, sequence, on_the_clock(at), data)
        for game, sequence, at, data in in_pages(student.moves.filter(game__deleted=False), sources)
    )
    columns = {_("Game number"): 9, _("Move"): 7, _("Time"): 19, _("What was sent"): 90}
    return Sheet(_("Moves"), columns, rows)
