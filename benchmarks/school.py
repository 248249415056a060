"""How the school view compares with one class's report, in a school with a year's history.

python -m benchmarks.school [--classes 24] --json
"""

import argparse
import gc
import json
from unittest.mock import patch

import msgspec

from benchmarks.reading import read, read_class_report
from tests.harness import school

CLASS_SIZE, CLASSES_A_YEAR = 30, 4
# Thirteen spells of three weeks are a school year.
SPELLS, CLAIMS_A_SPELL = 13, 4000
MOST_CLASSES = 48


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.school", description=__doc__)
    parser.add_argument("--classes", type=int, default=24)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.classes <= MOST_CLASSES:
        parser.error(f"--classes must be from 1 to {MOST_CLASSES}")
    with school.throwaway():
        _build(options.classes)
        figures = _measure()
    lines = (f"{name:<22}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


def _build(classes: int) -> None:
    """One class plays its year and is counted. The others get copies of its log and its totals."""
    from analytics.models import Baseline, Bookmark, Mark, PastLevels, Record, Week
    from analytics.totals.catch_up import catch_up
    from analytics.totals.position import Position
    from benchmarks.copying import Copier, last_id
    from benchmarks.long_history import History
    from classroom.models import SchoolClass, Student, Teacher
    from games.models import Assignment, Claim, Game, Move, Seat

    students = school.enrol(classes * CLASS_SIZE, CLASS_SIZE)
    Teacher.objects.update(is_school_lead=True)
    for place, pk in enumerate(SchoolClass.objects.order_by("pk").values_list("pk", flat=True)):
        SchoolClass.objects.filter(pk=pk).update(year=1 + place // CLASSES_A_YEAR)
    history = History(students[:CLASS_SIZE], CLAIMS_A_SPELL)
    while history.spells < SPELLS:
        history.add_a_spell()
    catch_up()
    copier = Copier(
        [Assignment, Game, Seat, Move, Claim, Mark, Record, Week, PastLevels, Baseline],
        strides={SchoolClass: 1, Student: CLASS_SIZE},
    )
    for number in range(1, classes):
        copier.copy(number)
    Bookmark.objects.update(position=msgspec.to_builtins(Position(last_id(Move))))


def _measure() -> dict[str, float]:
    from django.urls import reverse

    from analytics.totals.todays_levels import keep_todays_levels
    from classroom.models import SchoolClass
    from games.models import Claim, Move

    # As the server does once it has started.
    gc.freeze()
    classes, view = SchoolClass.objects.order_by("pk"), reverse("analytics:school_view")
    first = classes[0].pk
    # On the last day of play, when every class has played lately.
    with patch("django.utils.timezone.now", return_value=Move.objects.latest("pk").created_at):
        unprepared = read(view)
        keep_todays_levels()
        figures = {
            "classes": classes.count(),
            "claims": Claim.objects.count(),
            **read(view),
            "class_ms": read_class_report(first)["ms"],
            "progress_ms": read(reverse("analytics:school_progress"))["ms"],
            "unprepared_ms": unprepared["ms"],
        }
        classes.exclude(pk=first).update(archived=True)
        return figures | {"queries_with_one_class": read(view)["queries"]}


if __name__ == "__main__":
    main()
