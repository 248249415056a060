"""Playing outside a lesson: against bots, or with classmates who meet in a waiting room.

Whatever seats a child holds the lock of the game's class, so that two clicks at once take turns.
"""

from contextlib import suppress

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from classroom import rolls
from classroom.locks import lock
from classroom.models import Student
from games.engine import dealing, writer
from games.engine.refusals import MoveRefused
from games.live import presence
from games.models import Assignment, Game, KeepApart, Seat
from games.rules.protocol import BotLevel


def unfinished(student: Student) -> QuerySet[Game]:
    """The child's own games and waiting rooms, to which they can go back."""
    return Game.objects.filter(
        seats__student=student, seats__left=False, lesson=None, ended_at=None
    ).order_by("pk")


@transaction.atomic
def play_bots(student: Student, assignment: Assignment, level: BotLevel) -> Game:
    """Deal a game, unless the child is in the middle of one."""
    lock(assignment.school_class)
    leave_rooms(student)
    if game := unfinished(student).filter(assignment=assignment).last():
        return game
    return dealing.deal(assignment, dealing.with_bots(assignment, student, level))


def rooms_open_to(student: Student) -> list[Game]:
    """Rooms that have space and a classmate waiting, and nobody to be kept apart from."""
    apart = KeepApart.kept_from(student)
    rooms = Game.objects.filter(
        assignment__school_class__in=rolls.classes_of(student), status=Game.Status.WAITING
    ).filter(Exists(presence.seats_online().filter(game=OuterRef("pk"))))

    def may_join(room: Game) -> bool:
        seats = room.seats.all()
        return len(seats) < max(room.assignment.entry.rules.seats) and not any(
            seat.student_id in apart for seat in seats
        )

    others = rooms.exclude(seats__student=student).select_related("assignment").order_by("pk")
    return list(filter(may_join, others.prefetch_related("seats__student")))


@transaction.atomic
def play_classmates(student: Student, assignment: Assignment) -> Game:
    """Join a classmate who is waiting, or else go back to a game, or wait for a classmate."""
    lock(assignment.school_class)
    mine = unfinished(student).filter(assignment=assignment).last()
    room = next((room for room in rooms_open_to(student) if room.assignment == assignment), None)
    if mine and not room:
        return mine
    leave_rooms(student)
    if room:
        with writer.changing(room.pk) as snapshot:
            # Its last child may have just left.
            if not snapshot.game.over:
                number = max((seat.number + 1 for seat in snapshot.seats), default=0)
                room.seats.create(number=number, student=student)
                snapshot.read_seats_again()
                snapshot.game.sequence += 1
                return room
    return Game.objects.get(pk=dealing.new_game(assignment, [student]))


def leave_rooms(student: Student) -> None:
    for room in unfinished(student).filter(status=Game.Status.WAITING):
        writer.leave(room.pk, student.pk)


def come_home(student: Student) -> None:
    """Nobody goes on waiting for this child in a room, or in a game that they have not yet seen."""
    rematches = Game.objects.filter(seats__student=student).values("next_game")
    unseen = student.seats.filter(game__in=rematches, left=False, seen_at=F("game__created_at"))
    unseen = unseen.exclude(game__moves__student=student)
    # Another tab may have got there first.
    with suppress(MoveRefused):
        leave_rooms(student)
        for game_id in unseen.values_list("game", flat=True):
            writer.hand_to_bot(game_id, student.pk, BotLevel.MEDIUM)


def leave_if_not_set(assignment: Assignment) -> None:
    """Take out of its games any child who may no longer play it. A lesson is for everyone in it."""
    playing = assignment.games.filter(lesson=None, ended_at=None)
    for seat in Seat.objects.filter(game__in=playing, left=False).select_related("student"):
        if seat.student and not is_open(assignment, seat.student):
            writer.leave(seat.game_id, seat.student.pk)


def is_open(assignment: Assignment, student: Student) -> bool:
    return Assignment.objects.open_to(student, timezone.localdate()).contains(assignment)


@transaction.atomic
def start_room(room: Game, student: Student) -> None:
    """Deal to those who are still in the room. A child left alone goes on waiting."""
    if room.over:
        return
    lock(room.assignment.school_class)
    with writer.changing(room.pk) as snapshot:
        if snapshot.game.status != Game.Status.WAITING:
            return
        online = presence.seats_online().filter(game=room)
        staying = {student.pk, *online.values_list("student", flat=True)}
        gone, _ = room.seats.exclude(student__in=staying - {None}).delete()
        snapshot.game.sequence += gone
        snapshot.read_seats_again()
        if len(snapshot.seats) in snapshot.rules.seats:
            # Close the gaps left by those who went.
            for number, seat in enumerate(snapshot.seats):
                room.seats.filter(pk=seat.pk).update(number=number)
            snapshot.read_seats_again()
            writer.begin(snapshot, dealing.setup_for(snapshot, room.assignment))


@transaction.atomic
def again(game: Game, student: Student) -> Game | None:
    """The game after this one, dealt once, for everyone who is still looking at the result."""
    assignment = game.assignment
    if assignment.school_class.deleted:
        return None
    lock(assignment.school_class)
    game.refresh_from_db(fields=["status", "next_game"])
    if not game.over:
        return game
    if game.next_game:
        return unfinished(student).filter(pk=game.next_game.pk).first()
    if not is_open(assignment, student):
        return None

    apart = KeepApart.pairs_in(assignment.school_class_id)
    staying = {student.pk}
    for pk in sorted(_children_at(game)):
        if not any(frozenset({pk, other}) in apart for other in staying):
            staying.add(pk)
    players: list[Student | BotLevel] = [
        seat.student or BotLevel(seat.bot_level)
        for seat in game.seats.select_related("student")
        if seat.bot_level or seat.student_id in staying
    ]
    if len(players) not in assignment.entry.rules.seats:
        players = dealing.with_bots(assignment, student, BotLevel.MEDIUM)
    first_seat = dealing.first_seat_after(game.pk, len(players))
    game.next_game = dealing.deal(assignment, players, first_seat=first_seat)
    game.save(update_fields=["next_game"])
    presence.arrive(game.next_game.pk, student.pk)
    dealing.call_to_game(players, game.next_game)
    return game.next_game


def _children_at(game: Game) -> set[int]:
    """Those who are online and have been seen nowhere else since they were seen here."""
    seats = presence.seats_online().filter(game=game, seen_at__gte=F("student__presence__seen_at"))
    return set(seats.values_list("student", flat=True))
