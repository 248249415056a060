"""How the class report holds up as a class's history grows tenfold.

python -m benchmarks.reports --json
"""

import argparse
import gc
import json
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from unittest.mock import patch

import django
import psutil

from benchmarks.reading import read_class_report
from tests.harness import school

STUDENTS = 30
# The shorter history is twelve weeks, which fills the trend charts.
SPELLS = 4


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.reports", description=__doc__)
    parser.add_argument("--claims", type=int, default=50_000, help="in the shorter history")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 4000 <= options.claims <= 50_000:
        parser.error("--claims must be from 4,000 to 50,000")
    with school.throwaway():
        figures = _measure(options.claims)
    lines = (f"{name:<22}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


def _measure(claims: int) -> dict[str, float]:
    from analytics.models import Mark
    from analytics.totals.catch_up import catch_up
    from benchmarks.long_history import History

    # As the server does once it has started.
    gc.freeze()
    students = school.enrol(STUDENTS, STUDENTS)
    class_id = students[0].school_class_id
    history = History(students, claims // SPELLS)
    figures: dict[str, float] = {}
    counting = 0.0
    for suffix, spells in (("", SPELLS), ("_10x", 10 * SPELLS)):
        while history.spells < spells:
            history.add_a_spell()
        began = time.process_time()
        catch_up()
        counting += time.process_time() - began
        last_month = f"?since={(history.ends - timedelta(weeks=4)).date()}"
        # The report is read on the day that the history ends, before anything in it has aged.
        with patch("django.utils.timezone.now", return_value=history.ends):
            read = {
                "claims": Mark.objects.count(),
                **read_class_report(class_id),
                "month_cpu_ms": read_class_report(class_id, last_month)["cpu_ms"],
                "game_cpu_ms": read_class_report(class_id, "?game=factor_match")["cpu_ms"],
            }
        figures |= {name + suffix: value for name, value in read.items()}
    figures["catch_up_ms_a_claim"] = round(1000 * counting / figures["claims_10x"], 2)

    # In a new process, where no memory freed by the work above can hide the export's.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as apart:
        return figures | apart.submit(_export, class_id).result()


def _export(class_id: int) -> dict[str, float]:
    """Write the whole log as CSV with the product's own code, watching this process's memory."""
    django.setup()
    from analytics.exports import contents
    from analytics.models import Export
    from analytics.reports.filters import Filters

    process = psutil.Process()
    before = peak = process.memory_info().rss
    rows = 0

    def watch(done: int, total: int) -> None:
        nonlocal peak, rows
        rows = done
        if done % 200 == 0:
            peak = max(peak, process.memory_info().rss)

    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        contents.write(Export(school_class_id=class_id, contents="log"), Filters(), nowhere, watch)
    return {"export_rows": rows, "export_extra_mb": round((peak - before) / 2**20, 1)}


if __name__ == "__main__":
    main()
