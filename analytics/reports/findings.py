"""Named misconceptions, and weak tables behind fraction errors, with the claims that show them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from analytics.learning import topics
from analytics.learning.misconceptions import Diagnosis
from analytics.learning.patterns import IN_RUNS, IN_SUMS
from analytics.learning.topics import Topic
from analytics.reports.cells import area_of
from analytics.reports.figures import Figures
from analytics.reports.practice import Practice
from analytics.reports.teaching import TEACHING, Teaching
from analytics.reports.wording import misconception_name
from classroom.models import Student
from games.models import Claim
from games.rules.meanings import Subject
from games.rules.verdicts import Misconception

MOST_FOCUSED = 3


@dataclass(frozen=True)
class Case:
    """One child's part in a finding."""

    student: Student
    # Newest first.
    claims: list[Claim]
    # For a misconception: in each times table or family, how many of their mistakes have fitted it.
    fitted: Counter[Topic] = field(default_factory=Counter)


@dataclass(frozen=True)
class Finding:
    """A misconception, and everyone who can fairly be said to hold it."""

    misconception: Misconception
    times_table: int | None
    cases: list[Case]

    @property
    def key(self) -> str:
        return f"{self.misconception}{self.times_table or ''}"

    @property
    def name(self) -> str:
        return misconception_name(self.misconception, self.times_table)

    @property
    def teaching(self) -> Teaching:
        return TEACHING[self.misconception]

    @property
    def students(self) -> list[Student]:
        return [case.student for case in self.cases]

    @property
    def avoided(self) -> Topic:
        return topics.times_table(self.times_table) if self.times_table else ""

    @property
    def area(self) -> Topic:
        return area_of(self.about[0])

    @cached_property
    def made_in(self) -> list[tuple[Topic, int]]:
        """The tables or families with most of the mistakes that fit it, and how many."""
        if self.avoided or self.misconception in (*IN_SUMS, *IN_RUNS):
            return []
        return sum((case.fitted for case in self.cases), Counter[Topic]()).most_common(MOST_FOCUSED)

    @cached_property
    def about(self) -> list[Topic]:
        """What to practise: wherever the mistakes were most often made."""
        if self.avoided:
            return [self.avoided]
        if self.misconception in IN_SUMS:
            return [topics.ADDING]
        if self.misconception in IN_RUNS:
            return [topics.PATTERNS]
        if self.made_in:
            return [topic for topic, _ in self.made_in]
        claims = (claim for case in self.cases for claim in case.claims)
        of_tables = any(one.as_judged().meaning.subject == Subject.TIMES_TABLES for one in claims)
        return [topics.TABLES_OVERALL if of_tables else topics.FRACTIONS_OVERALL]

    @property
    def practice_url(self) -> str:
        return Practice.of(self.students, self.about).url


@dataclass(frozen=True)
class Cause:
    """A weak times table on which some children's mistakes with equivalent fractions gather."""

    times_table: int
    cases: list[Case]

    @property
    def students(self) -> list[Student]:
        return [case.student for case in self.cases]

    @property
    def topic(self) -> Topic:
        return topics.times_table(self.times_table)


def _fitted(figures: Figures, found: Diagnosis) -> Counter[Topic]:
    fitted = sorted(figures.progress.learner.fitted.items())
    return Counter({topic: counts.get(found.misconception, 0) for topic, counts in fitted})


def findings_for(everyone: Sequence[Figures], shown: int = 1) -> tuple[list[Finding], list[Cause]]:
    """The most widely held misconception comes first. Each case has up to `shown` claims."""
    wanted = [pk for one in everyone for found in one.diagnoses for pk in found.claim_ids[:shown]]
    wanted += [pk for one in everyone for link in one.links for pk in link.claim_ids[:shown]]
    with_games = Claim.objects.select_related("game__assignment__school_class")
    claims = with_games.defer("game__setup", "game__state").in_bulk(wanted)

    def still_there(ids: Sequence[int]) -> list[Claim]:
        return [claims[pk] for pk in ids[:shown] if pk in claims]

    findings: dict[tuple[Misconception, int | None], Finding] = {}
    for figures in everyone:
        for found in figures.diagnoses:
            key = (found.misconception, found.times_table)
            case = Case(figures.student, still_there(found.claim_ids), _fitted(figures, found))
            findings.setdefault(key, Finding(*key, [])).cases.append(case)
    causes: dict[int, Cause] = {}
    for figures in everyone:
        for link in figures.links:
            case = Case(figures.student, still_there(link.claim_ids))
            causes.setdefault(link.times_table, Cause(link.times_table, [])).cases.append(case)
    return (
        sorted(findings.values(), key=lambda finding: -len(finding.cases)),
        sorted(causes.values(), key=lambda cause: -len(cause.cases)),
    )
