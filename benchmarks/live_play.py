"""How fast live play is, beside a bare relay on the same server software.

python -m benchmarks.live_play --students 120 --pace 0 --seconds 20 --json
"""

import argparse
import asyncio
import json
import sys
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from statistics import quantiles

from uvicorn.config import Config

from benchmarks.load.servers import Process, Server
from cardinal.server.web import allow_many_sockets
from tests.harness import school
from tests.harness.browser import Browser
from tests.harness.groups import Group, LessonGroup, Results
from tests.harness.services import Postgres, Redis

MOST_STUDENTS = 4000
LONGEST_SECONDS = 3600
RELAY_SECONDS = 5
MEMORY_SAMPLES = 10
SERVERS_WITH_SERVICES = 2

Figures = dict[str, object]


def main() -> None:
    options = _options()
    allow_many_sockets()
    with ExitStack() as stack:
        environment = _start_services(stack) if options.services else {}
        stack.enter_context(school.throwaway(**environment))
        # The event loop that the server itself would choose.
        runner = stack.enter_context(asyncio.Runner(loop_factory=Config("").get_loop_factory()))
        with ExitStack() as running:
            count = SERVERS_WITH_SERVICES if options.services else 1
            servers = [running.enter_context(Server()) for _ in range(count)]
            if options.services:
                running.enter_context(Process("cardinal", "worker"))
            figures = runner.run(_play(servers, options))
        with Server(["benchmarks.load.relay"]) as relay:
            figures |= runner.run(_relay(relay, options))

    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:<20}{value}" for name, value in figures.items()))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks.live_play", description=__doc__)
    parser.add_argument("--students", type=int, default=120, help="seated in fours")
    parser.add_argument("--pace", type=float, default=0, help="seconds between a group's moves")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--services", action="store_true", help="PostgreSQL, Redis and a worker")
    parser.add_argument("--pages", action="store_true", help="also load each new game's page")
    parser.add_argument("--game", choices=["factor_match", "equivalence"], default="factor_match")
    parser.add_argument(
        "--waiting-questions", action="store_true", help="after each move, the other three answer"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not school.GROUP_SIZE <= options.students <= MOST_STUDENTS:
        parser.error(f"--students must be from {school.GROUP_SIZE} to {MOST_STUDENTS}")
    if not 0 <= 2 * options.pace < options.seconds <= LONGEST_SECONDS:
        parser.error(f"--seconds must be over twice --pace, and at most {LONGEST_SECONDS}")
    options.students -= options.students % school.GROUP_SIZE
    return options


def _start_services(stack: ExitStack) -> dict[str, str]:
    return {
        "DATABASE_URL": stack.enter_context(Postgres()).url,
        "REDIS_URL": stack.enter_context(Redis()).url,
    }


async def _play(servers: Sequence[Server], options: argparse.Namespace) -> Figures:
    def memory_kb() -> float:
        return sum(server.memory_kb for server in servers)

    async def start(students: int, tally: Results) -> list[LessonGroup]:
        ports = [server.port for server in servers]
        # With less, a child who plays next would still be resting when their turn came.
        amount = "plenty" if options.waiting_questions else "some"
        enrolled = school.enrol(students)
        groups = await school.start_lessons(enrolled, ports, tally, options.game, amount)
        for group in groups:
            group.answers_questions = options.waiting_questions
        return groups

    # A group of its own loads the code and templates, which are no part of a socket's cost.
    (first,) = await start(school.GROUP_SIZE, Results())
    await first.connect()
    await first.play(seconds=2)
    first.close()

    tally = Results()
    groups = await start(options.students, tally)
    without_sockets = memory_kb()
    for group in groups:
        group.loads_pages = options.pages
        await group.connect()
    kb_per_socket = (memory_kb() - without_sockets) / options.students

    playing = asyncio.create_task(_run(groups, options.seconds, options.pace))
    memory_mb = []
    while not playing.done():
        await asyncio.wait([playing], timeout=options.seconds / MEMORY_SAMPLES)
        memory_mb.append(round(memory_kb() / 1024, 1))

    for error, times in Counter(tally.errors).most_common(5):
        print(f"{times} × {error}", file=sys.stderr)
    of_answers = {}
    if options.waiting_questions:
        of_answers["answers_per_s"] = round(len(tally.answered) / playing.result(), 1)
        of_answers["answer_p95_ms"] = percentiles(tally.replies)["p95_ms"]
    return {
        "students": options.students,
        "moves": len(tally.latencies),
        "moves_per_s": round(len(tally.latencies) / playing.result(), 1),
        **percentiles([seconds for _, seconds in tally.latencies]),
        **of_answers,
        "errors": len(tally.errors),
        "lost": school.lost(tally),
        "kb_per_socket": round(kb_per_socket, 1),
        "memory_mb": memory_mb[:MEMORY_SAMPLES],
    }


async def _relay(relay: Server, options: argparse.Namespace) -> Figures:
    """Always flat out, as it stands for the limit."""
    tally = Results()
    browsers = [Browser(relay.port)] * school.GROUP_SIZE
    groups = [Group(n, browsers, tally) for n in range(options.students // school.GROUP_SIZE)]
    for group in groups:
        await group.connect()
    cpu = time.process_time()
    took = await _run(groups, min(options.seconds, RELAY_SECONDS), pace=0)
    return {
        "relay_moves_per_s": round(len(tally.latencies) / took, 1),
        # Near 1 would mean that the client, and not the relay, was the limit.
        "relay_client_cpu": round((time.process_time() - cpu) / took, 2),
    }


async def _run(groups: Sequence[Group], seconds: float, pace: float) -> float:
    """Play, and return how long that took."""
    start = time.perf_counter()
    await asyncio.gather(*(group.play(seconds, pace) for group in groups))
    for group in groups:
        group.close()
    return max(seconds, time.perf_counter() - start)


def percentiles(latencies: Sequence[float]) -> dict[str, float]:
    if len(latencies) < 2:
        raise SystemExit("Too few moves were answered to measure anything.")
    cuts = quantiles(latencies, n=100, method="inclusive")
    return {f"p{share}_ms": round(cuts[share - 1] * 1000, 1) for share in (50, 95, 99)}


if __name__ == "__main__":
    main()
