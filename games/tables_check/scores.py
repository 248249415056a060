"""Each child's scores out of 25, and the facts that they missed, from the log."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Q

from classroom import rolls
from classroom.models import Student
from games.models import Claim, Game
from games.rules.meanings import Pair
from games.tables_check.rules import RULES
from games.voided import NOT_VOID

SCORES_SHOWN = 8
FACTS_SHOWN = 12


class Score(NamedTuple):
    game_id: int
    ended_at: datetime
    right: int


@dataclass
class Record:
    student: Student
    # The oldest first.
    scores: list[Score] = field(default_factory=list)
    # In the latest check.
    wrong: list[Pair] = field(default_factory=list)
    out_of_time: list[Pair] = field(default_factory=list)


class MissedFact(NamedTuple):
    """Among everyone's latest checks, asked either way round."""

    fact: Pair
    asked: int
    wrong: int
    out_of_time: int


class Results(NamedTuple):
    records: list[Record]
    most_missed: list[MissedFact]

    @property
    def has_scores(self) -> bool:
        return any(record.scores for record in self.records)


def results_of(students: Sequence[Student]) -> Results:
    """Finished checks alone have a score, whichever class or set they were done for."""
    finished = Game.objects.filter(rules_name=RULES.name, status=Game.Status.FINISHED)
    claims = Claim.objects.filter(
        rolls.in_sight(students, "game__ended_at"), NOT_VOID, game__in=finished
    )
    records = {student.pk: Record(student) for student in students}
    scores = claims.values_list("student", "game", "game__ended_at").order_by("game__ended_at")
    for student_id, *score in scores.annotate(right=Count("pk", filter=Q(mistake=""))):
        records[student_id].scores.append(Score(*score))
        del records[student_id].scores[:-SCORES_SHOWN]

    latest = [record.scores[-1].game_id for record in records.values() if record.scores]
    by_fact = defaultdict(list)
    for claim in claims.filter(game__in=latest):
        one, other = claim.detail["one"], claim.detail["other"]
        by_fact[min(one, other), max(one, other)].append(claim.verdict)
        if claim.mistake:
            record = records[claim.student_id]
            (record.out_of_time if claim.verdict.out_of_time else record.wrong).append((one, other))
    facts = [
        MissedFact(
            fact,
            asked=len(verdicts),
            wrong=sum(verdict.wrong_maths for verdict in verdicts),
            out_of_time=sum(verdict.out_of_time for verdict in verdicts),
        )
        for fact, verdicts in sorted(by_fact.items())
        if not all(verdict.ok for verdict in verdicts)
    ]
    facts.sort(key=lambda each: -(each.wrong + each.out_of_time))
    return Results(list(records.values()), facts[:FACTS_SHOWN])
