"""A class signing in at once from one address, while another class plays.

python -m benchmarks.sign_in --children 30 --json
"""

import argparse
import asyncio
import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median
from typing import TYPE_CHECKING

import psutil

from benchmarks.load.servers import Server
from classroom.limits import MAX_CLASS_SIZE
from tests.harness import school
from tests.harness.browser import Failed
from tests.harness.groups import Results

if TYPE_CHECKING:
    from classroom.models import Student

# One group that moves far more often than children do, so that any pause is caught.
PACE_SECONDS = 0.15
QUIET_SECONDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.sign_in", description=__doc__)
    parser.add_argument("--children", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=5, help="classes, one after another")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 1 <= options.children <= MAX_CLASS_SIZE or not 1 <= options.rounds <= 100:
        parser.error(f"--children must be from 1 to {MAX_CLASS_SIZE}, and --rounds from 1 to 100")

    with school.throwaway(), Server() as server:
        figures = asyncio.run(_measure(server, options.children, options.rounds))
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:<24}{value}" for name, value in figures.items()))


async def _measure(server: Server, children: int, rounds: int) -> dict[str, float]:
    # A thread for each child's requests, or the client would queue them.
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(children + 4))
    classes = [school.enrol(children, class_size=children) for _ in range(rounds)]
    tally = Results()
    (group,) = await school.start_lessons(school.enrol(school.GROUP_SIZE), [server.port], tally)
    await group.connect()
    spans: list[tuple[float, float]] = []
    cpu = []

    async def play() -> None:
        while len(spans) < rounds:
            await group.play(QUIET_SECONDS, PACE_SECONDS)

    playing = asyncio.create_task(play())
    for students in classes:
        await asyncio.sleep(QUIET_SECONDS)
        start, cpu_before = time.perf_counter(), _cpu_seconds(server)
        await asyncio.gather(*(_reach_home(student, server.port) for student in students))
        spans.append((start, time.perf_counter()))
        cpu.append(_cpu_seconds(server) - cpu_before)
    await playing
    for error in sorted(set(tally.errors)):
        print(error, file=sys.stderr)
    group.close()

    quiet: list[float] = []
    meanwhile: list[float] = []
    for sent, took in tally.latencies:
        overlaps = any(sent < end and sent + took > start for start, end in spans)
        (meanwhile if overlaps else quiet).append(took * 1000)
    if not meanwhile:
        raise SystemExit("No move was made while they signed in. Ask for more children or rounds.")
    seconds = [end - start for start, end in spans]
    return {
        "children": children,
        "all_through_s": round(median(seconds), 2),
        "slowest_round_s": round(max(seconds), 2),
        "server_cpu_s": round(median(cpu), 2),
        "move_quiet_p50_ms": round(median(quiet), 1),
        "move_meanwhile_p50_ms": round(median(meanwhile), 1),
        "move_meanwhile_max_ms": round(max(meanwhile), 1),
        "moves_meanwhile": len(meanwhile),
        "errors": len(tally.errors),
    }


async def _reach_home(student: "Student", port: int) -> None:
    browser = await school.sign_in(student, port)
    if student.display_name.encode() not in await browser.get("/play"):
        raise Failed("A child did not reach their own home page")


def _cpu_seconds(server: Server) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return float(times.user + times.system)


if __name__ == "__main__":
    main()
