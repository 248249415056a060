"""Who is online."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.db.models.expressions import RawSQL
from django.utils import timezone

from classroom import rolls, sql
from classroom.models import SchoolClass, Student
from games.engine import timers, writer
from games.engine.seats import Seated
from games.engine.snapshot import Snapshot
from games.models import Group, Lesson, Seat

# How often an open page is recorded as seen, and how long that counts as online.
HEARTBEAT = timedelta(seconds=5)
ONLINE_FOR = 3 * HEARTBEAT
# A child is dealt in for longer than that, so that a gap in the Wi-Fi costs them no game.
PRESENT_FOR = timedelta(minutes=1)

_STUDENT = sql.Columns(Student, "id")
_PRESENT = """
    SELECT child.id FROM classroom_enrolment AS enrolment
    JOIN classroom_student AS child ON child.id = enrolment.student_id
    JOIN games_presence AS presence ON presence.student_id = child.id
    WHERE enrolment.school_class_id = %s AND enrolment.ended_at IS NULL
    AND NOT (child.deleted OR child.archived) AND presence.seen_at > %s AND NOT EXISTS (
        SELECT 1 FROM games_place AS place
        JOIN games_group ON games_group.id = place.group_id
        JOIN games_lesson AS other ON other.id = games_group.lesson_id
        WHERE place.student_id = child.id AND other.ended_at IS NULL AND other.id <> %s
    )
"""
_SEEN = """
    INSERT INTO games_presence (student_id, seen_at) VALUES (%s, %s)
    ON CONFLICT (student_id) DO UPDATE SET seen_at = excluded.seen_at
"""


def mark_seen(student_ids: Collection[int], seat_ids: Collection[int] = ()) -> None:
    now = sql.write_time(timezone.now())
    with sql.transaction_if_none():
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
    return Student.objects.filter(pk__in=RawSQL(_PRESENT, _present_now(lesson)))


def present_in(group: Group) -> list[Student]:
    """Its members who are present at its lesson, in the order in which they joined it."""
    condition = f"group_id = %s AND student_id IN ({_PRESENT}) ORDER BY id"
    statement = f"SELECT student_id FROM games_place WHERE {condition}"
    rows = sql.select(statement, group.pk, *_present_now(group.lesson))
    return [_STUDENT.build(row) for row in rows]


def _present_now(lesson: Lesson) -> list[object]:
    return [lesson.school_class_id, sql.write_time(timezone.now() - PRESENT_FOR), lesson.pk]


def seats_online() -> QuerySet[Seat]:
    """Seats whose child has had that game open in the last few seconds."""
    return Seat.objects.filter(left=False, seen_at__gt=timezone.now() - ONLINE_FOR)


def arrive(game_id: int, student_id: int) -> tuple[Snapshot, Seated]:
    """Load a game for a child who is looking at it. Raises `MoveRefused` if they have no seat."""
    snapshot = Snapshot.load(game_id)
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
