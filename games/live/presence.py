"""Who is online."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from classroom import rolls, sql
from classroom.models import SchoolClass, Student
from games.engine import timers, writer
from games.engine.snapshot import Snapshot
from games.models import Lesson, Place, Seat

# How often an open page is recorded as seen, and how long that counts as online.
HEARTBEAT = timedelta(seconds=5)
ONLINE_FOR = 3 * HEARTBEAT
# A child is dealt in for longer than that, so that a gap in the Wi-Fi costs them no game.
PRESENT_FOR = timedelta(minutes=1)

_SEEN = """
    INSERT INTO games_presence (student_id, seen_at) VALUES (%s, %s)
    ON CONFLICT (student_id) DO UPDATE SET seen_at = excluded.seen_at
"""


@transaction.atomic
def mark_seen(student_ids: Collection[int], seat_ids: Collection[int] = ()) -> None:
    now = sql.write_time(timezone.now())
    # These are seats at many games, so waiting for one while holding the rest could deadlock.
    if seat_ids:
        free = f"SELECT id FROM games_seat WHERE id IN {sql.marks(seat_ids)}"
        free += sql.locking(" FOR UPDATE SKIP LOCKED")
        sql.execute(f"UPDATE games_seat SET seen_at = %s WHERE id IN ({free})", now, *seat_ids)
    sql.execute_many(_SEEN, ((pk, now) for pk in sorted(set(student_ids))))


def company(looking: Collection[tuple[str, int]]) -> tuple[list[int], list[int]]:
    """The ids of the children at these shared devices, and of their seats at the game on each."""
    students = Student.objects.filter(shared_device__in=[device for device, _game in looking])
    seats = Seat.objects.filter(student__in=students, game__in=[game for _device, game in looking])
    rows = seats.values_list("pk", "student__shared_device", "game")
    seat_ids = [pk for pk, device, game in rows if (device, game) in looking]
    return list(students.values_list("pk", flat=True)), seat_ids


def seen_within(school_class: SchoolClass, period: timedelta) -> QuerySet[Student]:
    since = timezone.now() - period
    return rolls.members(school_class).filter(presence__seen_at__gt=since)


def present_at(lesson: Lesson) -> QuerySet[Student]:
    """Those of its class who are online, and are not in another class's lesson."""
    elsewhere = Place.objects.filter(group__lesson__ended_at=None).exclude(group__lesson=lesson)
    return seen_within(lesson.school_class, PRESENT_FOR).exclude(pk__in=elsewhere.values("student"))


def seats_online() -> QuerySet[Seat]:
    """Seats whose child has had that game open in the last few seconds."""
    return Seat.objects.filter(left=False, seen_at__gt=timezone.now() - ONLINE_FOR)


def arrive(
    game_id: int, student_id: int, *, with_assignment: bool = False
) -> tuple[Snapshot, Seat]:
    """Load a game for a child who is looking at it. Raises `MoveRefused` if they have no seat."""
    snapshot = Snapshot.load(game_id, with_assignment=with_assignment)
    seat = snapshot.seat_of(student_id)
    first_sight = seat.seen_at == snapshot.game.created_at
    if first_sight or snapshot.now - seat.seen_at >= HEARTBEAT:
        shared = seat.shared_device
        student_ids, seat_ids = (
            company([(shared, game_id)]) if shared else ([student_id], [seat.pk])
        )
        mark_seen(student_ids, seat_ids)
        for each in snapshot.seats:
            if each.pk in seat_ids:
                each.seen_at = snapshot.now
    # A game that everyone had left has no timer running.
    if snapshot.game.due_at is None and timers.next_due(snapshot):
        writer.tick(game_id)
    return snapshot, seat
