"""A throwaway school: its data folder, its classes, and their live lessons."""

import asyncio
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from tests.harness.browser import Browser, Failed
from tests.harness.groups import LessonGroup, Results

if TYPE_CHECKING:
    from classroom.models import Student

GROUP_SIZE = 4
CLASS_SIZE = 28
SIGNING_IN_AT_ONCE = 8


@contextmanager
def throwaway(**environment: str) -> Iterator[None]:
    """Point this process, and every server that it starts, at an empty school. Call it once."""
    with tempfile.TemporaryDirectory(prefix="cardinal-benchmark-") as folder:
        # Never a real school, whatever the shell has set.
        for name in list(os.environ):
            if name.startswith("CARDINAL_") or name in ("DATABASE_URL", "REDIS_URL"):
                del os.environ[name]
        os.environ.update(
            environment,
            CARDINAL_DATA_DIR=folder,
            DJANGO_SETTINGS_MODULE="cardinal.settings",
            # Rows are made and counted between runs, while nothing else needs the event loop.
            DJANGO_ALLOW_ASYNC_UNSAFE="1",
        )
        django.setup()
        call_command("migrate", verbosity=0)
        yield


def enrol(count: int, class_size: int = CLASS_SIZE) -> list["Student"]:
    from classroom.classes import school_classes, students
    from classroom.models import Teacher
    from classroom.roster import ListedChild

    teacher, _ = Teacher.objects.get_or_create(username="simulated", name="Simulated teacher")
    enrolled: list[Student] = []
    for first in range(0, count, class_size):
        school_class = school_classes.make_class(teacher, f"Class {first}", simulated=True)
        numbers = range(first, min(first + class_size, count))
        enrolled += students.add_students(
            school_class, [ListedChild(f"Child {n}") for n in numbers]
        )
    return enrolled


async def sign_in(student: "Student", port: int) -> Browser:
    """Through the pages, as a child does: class code, name, secret."""
    browser = Browser(port)
    await browser.get("/join")
    await browser.post("/join", code=student.school_class.code)
    await browser.get("/join/names")
    await browser.get(f"/join/{student.pk}")
    await browser.post(f"/join/{student.pk}", secret=student.secret)
    if "sessionid" not in browser.cookies:
        raise Failed("A child could not sign in")
    return browser


async def start_lessons(
    students: Sequence["Student"],
    ports: Sequence[int],
    tally: Results,
    game: str = "factor_match",
    waiting_questions: str = "some",
) -> list[LessonGroup]:
    """Sign everyone in, and deal to them in fours. A group's seats are spread over the ports."""
    from games.engine import dealing
    from games.live import presence
    from games.models import Assignment, Lesson

    queue = asyncio.Semaphore(SIGNING_IN_AT_ONCE)

    async def in_turn(number: int) -> Browser:
        async with queue:
            return await sign_in(students[number], ports[number % len(ports)])

    browsers = await asyncio.gather(*map(in_turn, range(len(students))))

    def deal(first: int) -> LessonGroup:
        four = students[first : first + GROUP_SIZE]
        school_class = four[0].school_class
        assignment, _ = Assignment.objects.get_or_create(
            school_class=school_class,
            title="Lesson",
            rules_name=game,
            waiting_questions=waiting_questions,
        )
        lesson, _ = Lesson.objects.get_or_create(school_class=school_class, assignment=assignment)
        group = lesson.groups.create(name=f"Group {first // GROUP_SIZE}")
        for student in four:
            group.places.create(student=student)
        presence.mark_seen([student.pk for student in four])
        dealt = dealing.deal(assignment, four, lesson=lesson, group=group)
        return LessonGroup(dealt.pk, browsers[first : first + GROUP_SIZE], tally)

    # Off this thread, because a deal pushes its boards through an event loop of its own.
    return await asyncio.to_thread(lambda: [deal(n) for n in range(0, len(students), GROUP_SIZE)])


def lost(tally: Results) -> int:
    """How many acknowledged moves the log lacks. For runs with kills, see `players.Ledger`."""
    from games.models import Move

    logged = Move.objects.filter(actor="student").values_list("game", "seat", "prompt")
    moves_lost = set(tally.acknowledged) - set(logged.filter(waiting=False))
    return len(moves_lost) + len(set(tally.answered) - set(logged.filter(waiting=True)))
