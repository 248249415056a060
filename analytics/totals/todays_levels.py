"""Working out today's levels ahead of time, so that the school view has only to read them."""

from zoneinfo import ZoneInfo

from django.utils import timezone

from analytics.models import Record
from analytics.totals.day_levels import levels_at
from analytics.totals.running import VERSION
from classroom.models import School
from games.live.presence import PRESENT_FOR
from games.live.threads import give_way


def keep_todays_levels() -> None:
    zone, now = ZoneInfo(School.load().time_zone), timezone.now()
    today = now.astimezone(zone).date()
    current = Record.objects.filter(version=VERSION, complete=True)
    behind = current.filter(student__archived=False, student__deleted=False)
    # The next answer of a child who is playing would only throw the work away.
    behind = behind.exclude(levels_on=today).exclude(
        student__presence__seen_at__gt=now - PRESENT_FOR
    )
    for student_id in list(behind.values_list("pk", flat=True)):
        give_way()
        for record in current.filter(pk=student_id):
            levels = levels_at(record.unpack(), now, zone).pack()
            # A record that has been replaced meanwhile waits for the next turn.
            unchanged = current.filter(pk=student_id, packed=record.packed)
            unchanged.update(levels=levels, levels_on=today)
