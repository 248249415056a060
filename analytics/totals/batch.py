"""Folding claims into students' progress, and writing the result in one go."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet

from analytics.learning.topics import AREAS
from analytics.models import Baseline, Bookmark, LeavingRecord, Mark, PastLevels, Record, Week
from analytics.totals.day_levels import days_before
from analytics.totals.marking import MarkGroup, add_up, count_move, count_scaling, tally_up
from analytics.totals.running import RunningTotals, WeekPoint
from classroom import sql
from classroom.models import Enrolment
from games.live.threads import give_way
from games.models import Claim
from games.voided import NOT_VOID


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def countable_claims() -> QuerySet[Claim]:
    """Claims in the order in which they are folded, each with its `assignment_id`."""
    claims: QuerySet[Claim] = Claim.objects.filter(NOT_VOID)
    return claims.annotate(assignment_id=F("game__assignment")).order_by("move_id", "pk")


@dataclass
class Batch:
    """One step's work, kept in memory until it is saved."""

    # As it was when the step began. Changes to it are saved with the rest.
    bookmark: Bookmark
    records: list[Record] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    weeks: list[Week] = field(default_factory=list)
    past_levels: list[PastLevels] = field(default_factory=list)
    baselines: list[Baseline] = field(default_factory=list)
    leaving_records: list[LeavingRecord] = field(default_factory=list)
    discarded: list[QuerySet[Any]] = field(default_factory=list)
    # For each student who is being folded, the moments at which they left a class.
    leavings: dict[int, set[datetime]] = field(default_factory=dict)

    def look_up_leavings(self, student_ids: Iterable[int]) -> None:
        ended = Enrolment.objects.filter(student__in=list(student_ids), ended_at__isnull=False)
        for student_id, left_at in ended.values_list("student", "ended_at"):
            assert left_at is not None
            self.leavings.setdefault(student_id, set()).add(left_at)

    def fold(
        self, progress: RunningTotals, claims: Iterable[Claim], move_ids: Sequence[int]
    ) -> None:
        """Add the claims of these moves, which are one student's, in order."""
        for _, move in groupby(claims, key=lambda claim: claim.move_id):
            give_way()
            self._fold_move(progress, list(move))
        progress.last_move = max([progress.last_move, *move_ids])

    def save(self) -> bool:
        """Write everything, unless something else has written since the step began."""
        bookmark = self.bookmark
        # Games wait for SQLite's one write lock, so the rows are made ready before taking it.
        add_marks = sql.for_inserting(Mark, self.marks)
        add_records = sql.for_inserting(Record, self.records)
        replaced = Record.objects.filter(pk__in=[record.pk for record in self.records])
        with transaction.atomic():
            unchanged = Bookmark.objects.filter(revision=bookmark.revision).update(
                revision=bookmark.revision + 1, position=bookmark.position
            )
            if not unchanged:
                return False
            for rows in self.discarded:
                rows.delete()
            replaced.delete()
            sql.execute_many(*add_marks)
            sql.execute_many(*add_records)
            Week.objects.bulk_create(self.weeks)
            PastLevels.objects.bulk_create(self.past_levels)
            Baseline.objects.bulk_create(self.baselines)
            LeavingRecord.objects.bulk_create(self.leaving_records)
        return True

    def _fold_move(self, progress: RunningTotals, move: Sequence[Claim]) -> None:
        first = move[0]
        self._keep_leaving_records(progress, first)
        self._keep_baseline(progress, first)
        self._keep_past_levels(progress, first)
        week = self._week(progress, first.student_id, first.created_at)
        rows = {row.pk: row for row in move}
        for mark in count_move(progress.learner, move):
            count_scaling(progress, mark, rows[mark.claim_id])
            self.marks.append(mark)
            alike = MarkGroup(mark.topics, mark.outcome, mark.mistake, mark.timing, mark.tenths)
            add_up(progress.totals, alike)
            tally_up(week.tallies, alike, [t for t in mark.topics.split() if t in AREAS])
        progress.last_played = max(first.created_at, progress.last_played or first.created_at)

    def _keep_leaving_records(self, progress: RunningTotals, claim: Claim) -> None:
        self.leaving_records += [
            # Nothing counts on from here, and `last_move` depends on where this step began.
            LeavingRecord.holding(claim.student_id, left_at, replace(progress, last_move=0))
            for left_at in self.leavings.get(claim.student_id, ())
            if progress.last_played and progress.last_played <= left_at < claim.created_at
        ]

    def _keep_baseline(self, progress: RunningTotals, claim: Claim) -> None:
        assignment_id: int = claim.assignment_id  # type: ignore[attr-defined]
        if assignment_id not in progress.assignments:
            progress.assignments.append(assignment_id)
            before = msgspec.json.encode(progress.before(claim.created_at)).decode()
            self.baselines.append(
                Baseline(student_id=claim.student_id, assignment_id=assignment_id, before=before)
            )

    def _keep_past_levels(self, progress: RunningTotals, claim: Claim) -> None:
        zone = ZoneInfo(self.bookmark.time_zone)
        today = claim.created_at.astimezone(zone).date()
        self.past_levels += [
            PastLevels(student_id=claim.student_id, since=since, until=until, levels=levels.pack())
            for since, until, levels in days_before(progress, today, zone)
        ]

    def _week(self, progress: RunningTotals, student_id: int, at: datetime) -> WeekPoint:
        monday = monday_of(at.astimezone(ZoneInfo(self.bookmark.time_zone)).date())
        if progress.week and monday <= progress.week.monday:
            return progress.week
        if ended := progress.latest_week():
            point = msgspec.json.encode(ended).decode()
            self.weeks.append(
                Week(student_id=student_id, monday=ended.monday, until=monday, point=point)
            )
        progress.week = WeekPoint(monday)
        return progress.week
