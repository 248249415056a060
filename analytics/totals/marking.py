"""How each claim counts in the reports: what it is about, whether it is a try, and its time."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from analytics.learning import topics
from analytics.learning.comparing import fractions_compared
from analytics.learning.evidence import evidence
from analytics.learning.fluency import is_recall
from analytics.learning.learn import learn
from analytics.learning.patterns import patterns_matched
from analytics.learning.record import Learner
from analytics.learning.topics import Topic
from analytics.models import Mark, Outcome
from analytics.models.marks import spaced
from analytics.totals.running import RunningTotals, Totals
from analytics.totals.tallies import Tally, Timing, to_tenths
from games.models import Claim
from games.right_answers import is_too_quick
from games.rules import claims
from games.rules.claims import Help
from games.rules.meanings import (
    Equivalents,
    Match,
    NoFractionsLaid,
    Run,
    Subject,
    Total,
    missed_a_play,
)
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Verdict

logger = logging.getLogger(__name__)

FINE_TOPICS = ("fact:", "value:")


class MarkGroup(NamedTuple):
    """Some marks that count in the same way."""

    topics: str
    outcome: str
    mistake: str
    timing: str
    tenths: int | None
    marks: int = 1


def _mark_move(logged: Sequence[Claim], judged: Sequence[claims.Claim]) -> list[Mark]:
    """One move's marks. A retry is filed where it would have counted as a first try."""
    as_first = [replace(claim, try_number=1, help=Help.NONE) for claim in judged]
    marks = []
    for row, claim, shown in zip(logged, judged, evidence(as_first), strict=True):
        outcome = Outcome.TOO_QUICK if is_too_quick(row) else _outcome(claim, bool(shown))
        timing, milliseconds = _time(row, claim) if outcome == Outcome.RIGHT else ("", None)
        counted = outcome in (Outcome.WRONG, Outcome.MISSED)
        marks.append(
            _mark(
                row,
                outcome,
                topics=spaced(list(shown or _filed_under(claim))),
                patterns=spaced(list(patterns_matched(claim))) if counted else "",
                mistake=row.mistake if counted else "",
                timing="" if milliseconds is None else timing,
                tenths=None if milliseconds is None else to_tenths(milliseconds),
            )
        )
    return marks


def count_move(learner: Learner, move: Sequence[Claim]) -> list[Mark]:
    """Learn from one move's claims, and mark them.

    One that cannot be counted is set aside, or it would stop every report in the school.
    """
    judged: dict[Claim, claims.Claim] = {}
    for row in move:
        with _setting_aside([row]):
            claim = row.as_judged()
            evidence([claim])
            # All that the model may take from such an answer is that the child was then shown it.
            judged[row] = replace(claim, help=Help.SHOWN) if is_too_quick(row) else claim
    marks = []
    with _setting_aside(list(judged)):
        readable = _mark_move(list(judged), list(judged.values()))
        learn(learner, list(judged.values()), [row.pk for row in judged], move[0].created_at)
        marks = readable
    counted = {mark.claim_id for mark in marks}
    return marks + [_mark(row, Outcome.SET_ASIDE) for row in move if row.pk not in counted]


@contextmanager
def _setting_aside(rows: Sequence[Claim]) -> Iterator[None]:
    try:
        yield
    except Exception:
        logger.exception("Claims %s cannot be counted, and are set aside", [row.pk for row in rows])


def _mark(row: Claim, outcome: Outcome, **how: Any) -> Mark:
    return Mark(
        claim_id=row.pk,
        student_id=row.student_id,
        game_id=row.game_id,
        at=row.created_at,
        outcome=outcome,
        **how,
    )


def count_scaling(progress: RunningTotals, mark: Mark, row: Claim) -> None:
    """Note the times table that a wrong equivalent fraction needed: the 7s, for 2/9 = □/63."""
    if mark.outcome != Outcome.WRONG or row.family not in topics.FAMILIES:
        return
    bottoms = sorted(bottom for _, bottom in fractions_compared(row.as_judged().meaning))
    if len(bottoms) == 2 and bottoms[1] % bottoms[0] == 0:
        table = bottoms[1] // bottoms[0]
        for topic in mark.topics.split() if table in TIMES_TABLES else ():
            if topics.kind_of(topic) == "family":
                counts = progress.scaled_wrongly.setdefault(topic, {})
                counts[table] = counts.get(table, 0) + 1


def add_up(totals: Totals, alike: MarkGroup, *, by_fact: bool = False) -> None:
    """Count these marks. Only `by_fact` times each fact and value, which takes much room."""
    totals.claims += alike.marks
    totals.set_aside += alike.marks * (alike.outcome == Outcome.SET_ASIDE)
    if alike.mistake:
        totals.mistakes[alike.mistake] = totals.mistakes.get(alike.mistake, 0) + alike.marks
    tally_up(totals.tallies, alike, alike.topics.split(), by_fact=by_fact)


def tally_up(
    tallies: dict[Topic, Tally], alike: MarkGroup, about: Iterable[Topic], *, by_fact: bool = False
) -> None:
    right, wrong = alike.outcome == Outcome.RIGHT, alike.outcome == Outcome.WRONG
    missed = alike.outcome == Outcome.MISSED
    late = alike.outcome == Outcome.OUT_OF_TIME
    for topic in about if right or wrong or missed or late else ():
        tally = tallies.get(topic) or tallies.setdefault(topic, Tally())
        tally.right += right * alike.marks
        tally.tried += (right or wrong) * alike.marks
        tally.missed += missed * alike.marks
        tally.out_of_time += late * alike.marks
        if alike.tenths is not None and (by_fact or not topic.startswith(FINE_TOPICS)):
            tally.add_time(alike.timing, alike.tenths, alike.marks)


def _outcome(claim: claims.Claim, is_evidence: bool) -> Outcome:
    if claim.verdict.slip:
        return Outcome.SLIP
    if claim.verdict.out_of_time:
        return Outcome.OUT_OF_TIME
    if claim.help != Help.NONE:
        return Outcome.ASSISTED
    if claim.try_number > 1:
        return Outcome.RETRY
    if missed_a_play(claim.meaning):
        return Outcome.MISSED
    # A wrong total of whole numbers is no evidence about fractions, but it is still a mistake.
    if not claim.verdict.ok:
        return Outcome.WRONG
    return Outcome.RIGHT if is_evidence else Outcome.SHOWS_NOTHING


def _time(row: Claim, claim: claims.Claim) -> tuple[Timing, int | None]:
    if isinstance(claim.meaning, Match | Equivalents | Run):
        return Timing.FIND, row.find_ms
    return Timing.RECALL if is_recall(claim) else Timing.ANSWER, row.answer_ms


def _filed_under(claim: claims.Claim) -> set[Topic]:
    """Where a teacher would look for a claim that is evidence of nothing."""
    said = claim.meaning
    if claim.verdict.out_of_time:
        # Where it would have counted, had the answer come in time.
        return set(evidence([replace(claim, verdict=Verdict())])[0])
    if said.subject == Subject.TIMES_TABLES:
        table = claim.times_table
        return {topics.TABLES_OVERALL, *([topics.times_table(table)] if table else [])}
    if isinstance(said, Total):
        return set()
    families = [claim.family, *(said.open_families if isinstance(said, NoFractionsLaid) else ())]
    return {topics.FRACTIONS_OVERALL, *(topics.family(number) for number in families if number)}
