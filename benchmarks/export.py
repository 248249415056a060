"""What exporting a year's log costs the server, and the children who are playing meanwhile.

python -m benchmarks.export --json
"""

import argparse
import asyncio
import json
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from benchmarks.live_play import percentiles
from benchmarks.load.servers import Server
from cardinal.server.web import allow_many_sockets
from tests.harness import school
from tests.harness.browser import Browser
from tests.harness.groups import Group, Results

CONTENTS = {"csv": "log", "xlsx": "report-and-log"}
PACE = 2
# Play is measured for this long before the export, and again after it.
QUIET_SECONDS = 20
SAMPLE_SECONDS = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.export", description=__doc__)
    parser.add_argument("--claims", type=int, default=500_000)
    parser.add_argument("--students", type=int, default=120, help="playing meanwhile, in fours")
    parser.add_argument("--type", choices=CONTENTS, default="csv")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.students < school.GROUP_SIZE or options.students % school.GROUP_SIZE:
        parser.error(f"--students must be a multiple of {school.GROUP_SIZE}")
    if options.claims < 10_000:
        parser.error("--claims must be at least 10,000")

    allow_many_sockets()
    with school.throwaway():
        class_id, password, claims = fill(options.claims)
        with Server() as server:
            figures = {"claims": claims} | asyncio.run(
                _measure(server, class_id, password, options)
            )
    lines = (f"{name:<20}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


def fill(claims: int) -> tuple[int, str, int]:
    """Make the class. Returns its id, its teacher's password and how many claims it has."""
    from benchmarks.year import class_with_a_year
    from classroom.models import Teacher
    from games.models import Claim

    teacher, password = Teacher(username="exporter", name="Simulated teacher"), secrets.token_hex()
    teacher.set_password(password)
    teacher.save()
    return class_with_a_year(teacher, claims).pk, password, Claim.objects.count()


async def _measure(
    server: Server, class_id: int, password: str, options: argparse.Namespace
) -> dict[str, float]:
    teacher, tally, over = await sign_in(server, password), Results(), asyncio.Event()
    groups = await seat_children(server, options.students, tally)
    playing = asyncio.create_task(play_until(over, groups))
    await asyncio.sleep(QUIET_SECONDS)
    before_kb = peak_kb = _memory_kb(server)
    began = time.perf_counter()
    exporting = asyncio.create_task(download(teacher, class_id, CONTENTS[options.type]))
    while not exporting.done():
        await asyncio.wait([exporting], timeout=SAMPLE_SECONDS)
        peak_kb = max(peak_kb, _memory_kb(server))
    size, ended = exporting.result(), time.perf_counter()
    await asyncio.sleep(QUIET_SECONDS)
    over.set()
    await playing

    during = percentiles([took for at, took in tally.latencies if began <= at < ended])
    otherwise = percentiles([took for at, took in tally.latencies if not began <= at < ended])
    return {
        "seconds": round(ended - began, 1),
        "file_mb": round(size / 2**20, 1),
        "extra_mb": round((peak_kb - before_kb) / 1024, 1),
        "p95_ms": otherwise["p95_ms"],
        "p95_exporting_ms": during["p95_ms"],
        "p95_ratio": round(during["p95_ms"] / otherwise["p95_ms"], 2),
        "errors": len(tally.errors),
    }


async def sign_in(server: Server, password: str) -> Browser:
    teacher = Browser(server.port)
    await teacher.get("/sign-in")
    await teacher.post("/sign-in", username="exporter", password=password)
    return teacher


async def seat_children(server: Server, students: int, tally: Results) -> Sequence[Group]:
    groups = await school.start_lessons(school.enrol(students), [server.port], tally)
    for group in groups:
        await group.connect()
    return groups


def _memory_kb(server: Server) -> float:
    """With the child process that writes the file."""
    total = server.memory_kb
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            # Until it has started its own program, it only mirrors the server's memory.
            total += (
                child.memory_info().rss / 1024
                if "analytics.background.child_process" in child.cmdline()
                else 0
            )
    return total


async def play_until(over: asyncio.Event, groups: Sequence[Group]) -> None:
    while not over.is_set():
        await asyncio.gather(*(group.play(5 * PACE, PACE) for group in groups))
    for group in groups:
        group.close()


async def download(teacher: Browser, class_id: int, contents: str) -> int:
    """Ask for the file, watch its progress as the page does, and download it."""
    from analytics.models import Export

    await teacher.post(f"/classes/{class_id}/export", contents=contents)
    page = f"/classes/{class_id}/exports/{Export.objects.get().key}"
    while b"<progress" in await teacher.get(page):
        await asyncio.sleep(2)
    return len(await teacher.get(f"{page}/download"))


if __name__ == "__main__":
    main()
