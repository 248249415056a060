"""All that analytics keeps, for comparing one count with another."""

from dataclasses import replace

from django.db.models import F

from analytics.models import Baseline, LeavingRecord, Mark, Record, Week
from analytics.totals.catch_up import rebuild


def stored():
    # Nothing reads the record of a leaving that was undone, or whose class has been deleted.
    leavings = LeavingRecord.objects.filter(student__enrolments__ended_at=F("left_at"))
    return {
        "records": {record.pk: _figures(record) for record in Record.objects.all()},
        "marks": list(Mark.objects.order_by("pk").values()),
        "weeks": sorted(Week.objects.values_list("student", "monday", "until", "point")),
        "leavings": {(record.student_id, record.left_at): _figures(record) for record in leavings},
        "baselines": sorted(Baseline.objects.values_list("student", "assignment", "before")),
    }


def _figures(record):
    """Without its place in the log, which may be a move that has since been cleared away."""
    return replace(record.unpack(), last_move=0)


def assert_a_rebuild_changes_nothing():
    running = stored()
    rebuild()
    for name, rebuilt in stored().items():
        assert rebuilt == running[name], f"{name} were {running[name]}, and are now {rebuilt}"
