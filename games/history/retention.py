"""Closing what everyone has walked away from, and deleting what the school no longer keeps."""

import logging
from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import Count, Max, Min
from django.utils import timezone

from classroom import batches, clock
from classroom.models import School, SchoolClass
from games.engine import writer
from games.history import deleting
from games.lessons.controls import live_lesson
from games.live import presence
from games.models import Game, Lesson, Presence

logger = logging.getLogger(__name__)

ROOM_ABANDONED_AFTER = timedelta(minutes=15)
# Long enough to come back to homework after half term.
GAME_ABANDONED_AFTER = timedelta(days=14)
# Not worth an admin's time, unless they are most of what the school has.
FEW_GAMES = 20


def close_abandoned() -> None:
    running = Lesson.objects.filter(ended_at=None).values("school_class")
    for school_class in SchoolClass.objects.filter(pk__in=running):
        with suppress(ObjectDoesNotExist):
            live_lesson(school_class)
    now = timezone.now()
    unfinished = Game.objects.filter(ended_at=None).values_list("pk", "status")
    if not clock.is_trusted():
        unfinished = unfinished.filter(status=Game.Status.WAITING)
    for pk, status, seen_at in unfinished.annotate(Max("seats__seen_at")):
        patience = ROOM_ABANDONED_AFTER if status == Game.Status.WAITING else GAME_ABANDONED_AFTER
        if seen_at is None or now - seen_at > patience:
            with suppress(ObjectDoesNotExist):
                writer.stop(pk)
    # Neither a room that was never dealt nor when a child was last online is worth keeping.
    rooms = Game.objects.filter(setup__isnull=True, ended_at__lt=now - ROOM_ABANDONED_AFTER)
    batches.take(batches.remove(rooms))
    offline = Presence.objects.filter(seen_at__lt=now - presence.PRESENT_FOR)
    batches.take(batches.remove(offline))


def apply_retention() -> int:
    """Delete the games that began before the school's retention period. Returns how many.

    Far more than usual means a long holiday or a wrong clock, and waits for an admin to say which.
    """
    school = School.load()
    cutoff = clock.retention_cutoff(school)
    if cutoff is None:
        return 0
    old = Game.objects.filter(created_at__lt=cutoff)
    count, oldest = old.aggregate(count=Count("*"), oldest=Min("created_at")).values()
    # An admin who answers meanwhile has the last word.
    row = School.objects.filter(games_kept_from=school.games_kept_from)
    school.games_kept_from = school.games_kept_from or oldest
    if clock.retention_has_leapt(school) and count > min(FEW_GAMES, Game.objects.count() // 2):
        if count != school.games_held_back:
            logger.warning("%d old games wait for an admin, on the School page.", count)
        row.update(games_kept_from=school.games_kept_from, games_held_back=count)
        return 0
    row.update(games_kept_from=cutoff, games_held_back=0)
    batches.take(deleting.delete_games(old))
    batches.take(deleting.delete_lessons(Lesson.objects.filter(ended_at__lt=cutoff)))
    return int(count)
