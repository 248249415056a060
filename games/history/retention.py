"""Closing what everyone has walked away from, and deleting what the school no longer keeps."""

import calendar
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Max
from django.utils import timezone

from classroom import housekeeping
from classroom.models import School, SchoolClass
from games.engine import writer
from games.lessons.controls import live_lesson
from games.live import presence
from games.models import Assignment, Game, Lesson, Presence

ROOM_ABANDONED_AFTER = timedelta(minutes=15)
# Long enough to come back to homework after half term.
GAME_ABANDONED_AFTER = timedelta(days=14)
# Few enough that a move never waits long for the database.
GAMES_AT_A_TIME = 10


def close_abandoned() -> None:
    for lesson in Lesson.objects.filter(ended_at=None).select_related("school_class"):
        live_lesson(lesson.school_class)
    now = timezone.now()
    unfinished = Game.objects.filter(ended_at=None).values_list("pk", "status")
    for pk, status, seen_at in unfinished.annotate(Max("seats__seen_at")):
        patience = ROOM_ABANDONED_AFTER if status == Game.Status.WAITING else GAME_ABANDONED_AFTER
        if seen_at is None or now - seen_at > patience:
            writer.stop(pk)
    # Neither a room that was never dealt nor when a child was last online is worth keeping.
    Game.objects.filter(setup__isnull=True, ended_at__lt=now - ROOM_ABANDONED_AFTER).delete()
    Presence.objects.filter(seen_at__lt=now - presence.PRESENT_FOR).delete()
    forget_deleted_classes()


def forget_deleted_classes() -> None:
    """A deleted class's rows stay only for as long as they hold somebody's game."""
    Assignment.objects.filter(school_class__deleted=True, games=None).delete()
    SchoolClass.with_deleted.filter(deleted=True, assignments=None, students=None).delete()


def apply_retention() -> int:
    """Delete the games that began before the school's retention period. Returns how many."""
    school = School.load()
    if not school.retention_months:
        return 0
    # Whole days go at midnight, so that reports are not being recounted in a lesson.
    now = timezone.localtime(timezone=ZoneInfo(school.time_zone))
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    cutoff = months_before(midnight, school.retention_months)
    old = list(Game.objects.filter(created_at__lt=cutoff).values_list("pk", flat=True))
    for at in range(0, len(old), GAMES_AT_A_TIME):
        Game.objects.filter(pk__in=old[at : at + GAMES_AT_A_TIME]).delete()
    lessons, _ = Lesson.objects.filter(ended_at__lt=cutoff).delete()
    if old or lessons:
        housekeeping.empty_write_ahead_log()
    return len(old)


def months_before(moment: datetime, months: int) -> datetime:
    year, month = divmod(moment.year * 12 + moment.month - 1 - months, 12)
    last_day = calendar.monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last_day))
