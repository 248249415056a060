"""What a teacher's heaviest chores cost the children who are playing in other classes.

python -m benchmarks.chores --json
"""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from benchmarks import export
from benchmarks.live_play import percentiles
from benchmarks.load.servers import ROOT, Server
from cardinal.server.web import allow_many_sockets
from tests.harness import school
from tests.harness.browser import Browser
from tests.harness.groups import Results

if TYPE_CHECKING:
    from classroom.models import SchoolClass

# So that a chore's span has moves in it however short it is, and takes in what it sets off.
AFTERMATH_SECONDS = 4


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks.chores", description=__doc__)
    parser.add_argument("--claims", type=int, default=500_000)
    parser.add_argument("--students", type=int, default=120, help="playing meanwhile, in fours")
    parser.add_argument("--quiet-seconds", type=float, default=30, help="before the first chore")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.students < school.GROUP_SIZE or options.students % school.GROUP_SIZE:
        parser.error(f"--students must be a multiple of {school.GROUP_SIZE}")
    if options.claims < 10_000:
        parser.error("--claims must be at least 10,000")

    allow_many_sockets()
    with school.throwaway():
        class_id, password, claims = export.fill(options.claims)
        with Server() as server:
            measuring = _measure(server, class_id, password, options)
            figures = {"claims": claims} | asyncio.run(measuring)
    lines = (f"{name:<14}{value}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


async def _measure(
    server: Server, class_id: int, password: str, options: argparse.Namespace
) -> dict[str, object]:
    from classroom.models import SchoolClass

    teacher, tally, over = await export.sign_in(server, password), Results(), asyncio.Event()
    groups = await export.seat_children(server, options.students, tally)
    playing = asyncio.create_task(export.play_until(over, groups))
    await asyncio.sleep(options.quiet_seconds)
    quiet = percentiles([took for _, took in tally.latencies])

    chores, spans = Chores(teacher, SchoolClass.objects.get(pk=class_id)), {}
    # The class goes last, since the others need its history.
    for chore in (
        *(chores.export, chores.rebuild, chores.void_game),
        *(chores.merge_children, chores.erase_during_backup, chores.delete_class),
    ):
        began = time.perf_counter()
        await chore()
        await _until(_all_is_done)
        await asyncio.sleep(AFTERMATH_SECONDS)
        spans[chore.__name__] = began, time.perf_counter()
    over.set()
    await playing

    def worst_ms(began: float, ended: float) -> int:
        during = (took for at, took in tally.latencies if began <= at + took and at < ended)
        return round(1000 * max(during))

    return {
        "quiet_p95_ms": quiet["p95_ms"],
        "worst_ms": {name: worst_ms(*span) for name, span in spans.items()},
        "errors": len(tally.errors),
        "lost": school.lost(tally),
        "seconds": {name: round(ended - began) for name, (began, ended) in spans.items()},
    }


@dataclass
class Chores:
    """Each is done as a teacher or an admin does it, by its page or its command."""

    teacher: Browser
    school_class: "SchoolClass"

    async def export(self) -> None:
        await export.download(self.teacher, self.school_class.pk, "log")

    async def rebuild(self) -> None:
        await _cardinal("rebuild")

    async def void_game(self) -> None:
        from games.models import Game

        games = Game.objects.filter(assignment__school_class=self.school_class).exclude(group=None)
        await self.teacher.post(f"/games/{games.latest('pk').pk}/void")

    async def merge_children(self) -> None:
        kept, duplicate = self.school_class.students.all()[:2]
        await self.teacher.post(f"/students/{kept.pk}/merge", other=str(duplicate.pk))
        assert not self.school_class.students.filter(pk=duplicate.pk)

    async def erase_during_backup(self) -> None:
        from django.conf import settings

        folder = settings.DATA_DIR
        backup = asyncio.create_task(_cardinal("backup", str(folder / "school.zip")))
        # Its file appears as it begins to read.
        await _until(lambda: backup.done() or any(folder.glob("*.partial")), 0.01)
        if backup.done():
            raise SystemExit("The backup ended before the erasure began. Ask for more --claims.")
        await self.teacher.post(f"/students/{self.school_class.students.latest('pk').pk}/erase")
        await backup

    async def delete_class(self) -> None:
        from classroom.models import SchoolClass

        await self.teacher.post(f"/classes/{self.school_class.pk}/delete")
        await _until(lambda: not SchoolClass.with_deleted.filter(pk=self.school_class.pk))


def _all_is_done() -> bool:
    """Whether what was deleted has left the disk, and every report has been recounted."""
    from django.db.models import Q

    from analytics.models import Record
    from classroom.models import Student

    recounting = Record.objects.filter(Q(version="") | Q(complete=False))
    return not (Student.with_deleted.filter(deleted=True).exists() or recounting.exists())


async def _until(condition: Callable[[], bool], every_seconds: float = 0.5) -> None:
    while not condition():
        await asyncio.sleep(every_seconds)


async def _cardinal(*arguments: str) -> None:
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "cardinal", *arguments, cwd=ROOT, stdout=asyncio.subprocess.DEVNULL
    )
    if await process.wait():
        raise SystemExit(f"cardinal {arguments[0]} failed.")


if __name__ == "__main__":
    main()
