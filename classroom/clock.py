"""What is closed or deleted by its age must not take the computer's clock on trust."""

import calendar
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from classroom.models import School

# Longer than any holiday but the summer's, when waiting a little more does no harm.
LEAP = timedelta(days=31)
DOUBTED_FOR = timedelta(days=7)
# Retention deletes a day's games at a time, or a few more if the computer has been off.
USUAL_RETENTION_STEP = timedelta(days=14)


def is_trusted() -> bool:
    """Notes the time. False for a week after it has leapt ahead, in which it can be put right."""
    school, now = School.load(), timezone.now()
    if school.clock_read and now - school.clock_read > LEAP:
        school.clock_leapt_at = now
    # Only if nobody has noted it meanwhile, whose leap this could wipe out.
    School.objects.filter(clock_read=school.clock_read).update(
        clock_read=now, clock_leapt_at=school.clock_leapt_at
    )
    return not (school.clock_leapt_at and abs(now - school.clock_leapt_at) < DOUBTED_FOR)


def retention_cutoff(school: School) -> datetime | None:
    """Games that began before this are past their time. None if the school keeps them all."""
    if not school.retention_months:
        return None
    # Whole days go at midnight, so that reports are not being recounted in a lesson.
    now = timezone.localtime(timezone=ZoneInfo(school.time_zone))
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    return months_before(midnight, school.retention_months)


def retention_has_leapt(school: School) -> bool:
    cutoff, last = retention_cutoff(school), school.games_kept_from
    return bool(cutoff and last and cutoff - last > USUAL_RETENTION_STEP)


def months_before(moment: datetime, months: int) -> datetime:
    year, month = divmod(moment.year * 12 + moment.month - 1 - months, 12)
    last_day = calendar.monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last_day))
