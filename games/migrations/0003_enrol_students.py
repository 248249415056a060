"""Enrol every student in their class, and in the classes that their games show they once were in.

The day of an earlier move was not stored. It is taken to be the child's last play in the old class,
so that the old class keeps all that happened in it and sees nothing that may have come later.
"""

from collections import defaultdict
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.models import Max, Min
from django.utils import timezone


def spells_of(apps: Any, student_id: int) -> list[tuple[int, datetime]]:
    """Each class that the child played in, in order, and when they last played during that stay."""
    moves = apps.get_model("games", "Move").objects.filter(student=student_id)
    last_moves = dict(moves.order_by().values_list("game").annotate(Max("created_at")))
    seats = apps.get_model("games", "Seat").objects.filter(student=student_id)
    games = seats.order_by("game__created_at", "game").values_list(
        "game__assignment__school_class", "game", "game__created_at"
    )
    return [
        (class_id, max(last_moves.get(game, dealt_at) for _, game, dealt_at in in_class))
        for class_id, in_class in groupby(games, key=itemgetter(0))
    ]


def enrol_students(apps: Any, schema_editor: Any) -> None:
    now = timezone.now()
    enrolment = apps.get_model("classroom", "Enrolment")
    assignments = apps.get_model("games", "Assignment").objects
    assignments.filter(closed=True).update(closed_at=now)
    first_set = defaultdict(
        lambda: now, assignments.order_by().values_list("school_class").annotate(Min("created_at"))
    )

    rows = []
    students = apps.get_model("classroom", "Student").objects
    for student in students.filter(enrolments=None).order_by("pk"):
        home, spells = student.school_class_id, spells_of(apps, student.pk)
        last_played = spells[-1][1] if spells else first_set[home]
        if spells and spells[-1][0] == home:
            spells.pop()
        began_at = None
        for class_id, ended_at in [*spells, (home, last_played if student.archived else None)]:
            rows.append(
                enrolment(
                    student=student, school_class_id=class_id, began_at=began_at, ended_at=ended_at
                )
            )
            began_at = ended_at
        rows[-1].on_hold = student.archived
    enrolment.objects.bulk_create(rows)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0002_enrolments"), ("games", "0002_closed_at")]

    operations = [migrations.RunPython(enrol_students, migrations.RunPython.noop)]
