"""Count again those who have left a class, which writes their totals as they stood at the time."""

from typing import Any

from django.db import migrations


def recount_leavers(apps: Any, schema_editor: Any) -> None:
    ended = apps.get_model("classroom", "Enrolment").objects.filter(
        ended_at__isnull=False, on_hold=False
    )
    records = apps.get_model("analytics", "Record").objects
    records.filter(student__in=ended.values("student")).update(version="")


class Migration(migrations.Migration):
    dependencies = [("analytics", "0002_leaving_records"), ("games", "0003_enrol_students")]

    operations = [migrations.RunPython(recount_leavers, migrations.RunPython.noop)]
