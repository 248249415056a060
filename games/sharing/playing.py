"""Finding a game for the children at one device, and letting one of them go."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from classroom.locks import lock
from classroom.models import Student
from classroom.signing_in import sessions
from games import catalogue
from games.engine import dealing, writer
from games.entry import Entry
from games.free_play import actions as free_play
from games.home import rooms
from games.lessons import controls
from games.models import Assignment, Game, Lesson, Seat
from games.rules.protocol import BotLevel, Focus


def lesson_for(children: Sequence[Student]) -> Lesson | None:
    return next(filter(None, map(controls.lesson_for, children)), None)


def open_to_all(children: Sequence[Student]) -> list[Assignment]:
    """The card games that every one of them has been set, the most urgent first."""
    today, found = timezone.localdate(), Assignment.objects.filter(listed=True)
    for child in children:
        found = found.filter(pk__in=Assignment.objects.open_to(child, today))
    soonest = sorted(
        found.order_by("-pk"), key=lambda each: (not each.due_on, each.due_on or today)
    )
    return [each for each in soonest if not each.entry.played_alone]


def free_games(children: Sequence[Student]) -> list[Entry]:
    if not all(child.school_class.free_play for child in children):
        return []
    return [entry for entry in catalogue.entries().values() if not entry.played_alone]


def unfinished(children: Sequence[Student]) -> list[Game]:
    """The games outside lessons in which they all have a seat, the newest first."""
    games = Game.objects.filter(status=Game.Status.PLAYING)
    for child in children:
        games = games.filter(pk__in=rooms.unfinished(child))
    return list(games.select_related("assignment").defer("setup", "state").order_by("-pk"))


@transaction.atomic
def play(children: Sequence[Student], assignment: Assignment, after: Game | None = None) -> Game:
    """Deal a game, unless they are in the middle of one."""
    lock(assignment.school_class)
    for game in unfinished(children):
        if game.assignment == assignment:
            return game
    for child in children:
        rooms.leave_rooms(child)
    players: Sequence[Student | BotLevel] = children
    if len(children) not in assignment.entry.rules.seats:
        players = dealing.with_bots(assignment, children[0], BotLevel.EASY)
    first_seat = dealing.first_seat_after(after.pk if after else None, len(players))
    return dealing.deal(assignment, players, first_seat=first_seat)


@transaction.atomic
def play_freely(children: Sequence[Student], entry: Entry) -> Game:
    school_class = lock(children[0].school_class)
    return play(children, free_play.assignment_for(school_class, entry, Focus(), {}))


def again(game: Game, student: Student) -> Game | None:
    """The next game, for whoever is at this child's device now. None if it is no longer set."""
    children = list(Student.objects.filter(shared_device=student.shared_device))
    if game.assignment.free_play:
        is_open = bool(free_games(children))
    else:
        is_open = game.assignment in open_to_all(children)
    return play(children, game.assignment, after=game) if is_open else None


def take_off(student: Student) -> None:
    """A bot covers for them at once. The seat is theirs again wherever they next sign in."""
    sessions.sign_out_everywhere([student.pk])
    gone_since = timezone.now() - timedelta(seconds=settings.OFFLINE_COVER_SECONDS)
    seats = Seat.objects.filter(student=student, left=False, game__status=Game.Status.PLAYING)
    for seat in seats:
        with writer.changing(seat.game_id) as snapshot:
            Seat.objects.filter(pk=seat.pk).update(seen_at=gone_since)
            snapshot.read_seats_again()
            snapshot.game.sequence += 1
