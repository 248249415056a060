"""Levels and diagnoses for simulated children unlike those in `benchmarks.diagnosis`.

python -m benchmarks.diagnosis_unusual [--json] [--learners N] [--seed TEXT]
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count
from typing import Any

from analytics.learning import topics
from analytics.learning.learn import learn
from analytics.learning.mastery import Level, Mastery
from analytics.learning.misconceptions import diagnose
from analytics.learning.record import Learner
from analytics.learning.topics import FAMILIES
from benchmarks import diagnosis, one_lesson, term
from games.rules.times_tables import TIMES_TABLES
from games.simulation.child import SimulatedChild
from games.simulation.lesson import Timing
from games.waiting.offers import USUAL_AMOUNT

LEARNERS = 24
TEN_MINUTES = Timing(600, USUAL_AMOUNT)
ROWS = ("weak_topics", "weak_tables", "weak_families", "other_topics")
EVERY_TOPIC = (*map(topics.times_table, TIMES_TABLES), *map(topics.family, FAMILIES))


@dataclass(frozen=True)
class Case:
    # From a child with weak topics and the lesson's number, the child in that lesson.
    child: Callable[[SimulatedChild, int], SimulatedChild] = lambda child, lesson: child
    lessons: int = term.LESSONS
    # Each game is played for ten minutes with waiting questions, in place of once without.
    waiting_questions: bool = False


def evenly(child: SimulatedChild, known: int) -> SimulatedChild:
    return replace(child, known=known, weak_tables=(), weak_families=())


def forgetting(child: SimulatedChild, lesson: int) -> SimulatedChild:
    return replace(child, progress=100 * (lesson < 10))


CASES = {
    "after_one_lesson": Case(lessons=1),
    "after_five_lessons": Case(lessons=5),
    "careless_on_10_percent": Case(lambda child, _: replace(child, careless=10)),
    "learns_at_half_term": Case(lambda child, n: replace(child, progress=100 * (n >= 10))),
    "forgets_at_half_term": Case(forgetting),
    "forgot_five_lessons_ago": Case(forgetting, lessons=15),
    "forgot_five_lessons_ago_with_waiting_questions": Case(forgetting, 15, waiting_questions=True),
    "knows_50_percent_of_everything": Case(lambda child, _: evenly(child, 50)),
    "knows_80_percent_of_everything": Case(lambda child, _: evenly(child, 80)),
}


def records_of(group: Sequence[SimulatedChild], case: Case) -> list[Learner]:
    records, ids = [Learner() for _ in group], count(1)
    for lesson in range(case.lessons):
        today = [case.child(child, lesson) for child in group]
        at = term.time_of(lesson)
        played = [[]] * len(today) if case.waiting_questions else term.play_lesson(today, lesson)
        for child, record, moves in zip(today, records, played, strict=True):
            for claims in term.take_check(child, record, lesson, diagnosis.CHOSEN) + moves:
                learn(record, claims, [next(ids) for _ in claims], at)
        for game in one_lesson.GAMES.values() if case.waiting_questions else ():
            one_lesson.teach(today, game, TEN_MINUTES, records, at)
            at += timedelta(seconds=TEN_MINUTES.lesson)
    return records


def judge(children: Sequence[SimulatedChild], case: Case) -> dict[str, Any]:
    levels: dict[str, Counter[Level]] = {row: Counter() for row in ROWS}
    named, end = [], term.time_of(case.lessons)
    for group in term.in_fours(children):
        for child, record in zip(group, records_of(group, case), strict=True):
            mastery, weak = Mastery(record, end), term.weak_topics(case.child(child, 0))
            for topic in EVERY_TOPIC:
                kind = "weak_tables" if topics.kind_of(topic) == "table" else "weak_families"
                for row in ("weak_topics", kind) if topic in weak else ("other_topics",):
                    levels[row][mastery.of(topic).level] += 1
            named.append(bool(diagnose(record, end)))
    shares = {
        row: {str(level): round(found[level] / found.total(), 2) for level in Level}
        for row, found in levels.items()
        if found
    }
    return {**shares, "false_misconceptions": diagnosis.share(named)}


def measure(learners: int, seed: str) -> dict[str, Any]:
    weak = term.make_children(2 * learners, seed)[::2]
    children = [replace(child, misconception=None) for child in weak]
    return {name: judge(children, case) for name, case in CASES.items()}


if __name__ == "__main__":
    diagnosis.command(measure, LEARNERS)
