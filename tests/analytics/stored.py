"""All that analytics keeps, for comparing one count with another."""

from dataclasses import replace

from django.db.models import Max

from analytics.models import Baseline, LeavingRecord, Mark, PastLevels, Record, Week
from analytics.totals.catch_up import rebuild
from analytics.totals.day_levels import unpack
from games.models import Move


def totals_in(record):
    """Its place in the log may be at a move that has since been deleted, and is no worse."""
    totals = record.unpack()
    read = Move.objects.filter(student=record.pk, pk__lte=totals.last_move)
    return replace(totals, last_move=read.aggregate(last=Max("pk", default=0))["last"])


def stored():
    return {
        "records": {record.pk: totals_in(record) for record in Record.objects.all()},
        "marks": list(Mark.objects.order_by("pk").values()),
        "weeks": sorted(Week.objects.values_list("student", "monday", "until", "point")),
        "past levels": {
            (one.student_id, one.since, one.until): unpack(one.levels)
            for one in PastLevels.objects.all()
        },
        "leavings": {
            (one.student_id, one.left_at): one.unpack() for one in LeavingRecord.objects.all()
        },
        "baselines": sorted(Baseline.objects.values_list("student", "assignment", "before")),
    }


def assert_a_rebuild_changes_nothing():
    running = stored()
    rebuild()
    for name, rebuilt in stored().items():
        assert rebuilt == running[name], f"{name} were {running[name]}, and are now {rebuilt}"
