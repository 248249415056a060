from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext_lazy as _

from analytics.learning import topics
from analytics.learning.mastery import Level
from analytics.learning.topics import Topic
from analytics.models import PastLevels
from analytics.personal.tips import TIPS
from analytics.progress.changes import TopicChange
from analytics.progress.period import TERM
from analytics.reports.cells import Cell, to_work_on, topics_in
from analytics.reports.figures import Figures, families_of, figures_for
from analytics.reports.wording import topic_name
from analytics.totals.day_levels import DayLevels, levels_at, unpack
from classroom.models import Student
from games.right_answers import count_right_answers
from games.rules.times_tables import TIMES_TABLES

# A fact needs many answers to have a level. Until then a child's grid would show little but
# their gaps, so it also shows which facts they have got right.
GOT_RIGHT = "got_right"
# The teacher's levels, in words that a child can hear about themselves.
WORDS = {
    Level.SECURE: _("Got it"),
    Level.DEVELOPING: _("Getting there"),
    Level.NEEDS_HELP: _("Needs practice"),
    GOT_RIGHT: _("Right so far"),
    Level.NOT_ENOUGH_YET: _("Too early to say"),
}
LARGEST_FAMILY = 12
MOST_IMPROVEMENTS, MOST_SLIPS = 4, 2
FACTS_TO_LEARN = 3
# How many of an area's weak topics are named.
USUALLY_NEXT, MOST_NEXT = 2, 4


@dataclass(frozen=True)
class Rating:
    topic: Topic
    # A key of `WORDS`.
    level: str

    def __str__(self) -> str:
        return topic_name(self.topic)

    @property
    def number(self) -> int:
        return topics.numbers_in(self.topic)[0]

    @property
    def word(self) -> str:
        return str(WORDS[self.level])

    @property
    def star(self) -> str:
        return f"img/stars/{self.level}.svg"


class Step(NamedTuple):
    """One topic's move from level to level."""

    then: Rating
    now: Rating


class Ratings(list[Rating]):
    """Reads as part of a sentence: "halves, thirds and sixths"."""

    def __str__(self) -> str:
        return str(get_text_list([str(rating) for rating in self], _("and")))

    @property
    def numbers(self) -> str:
        return str(get_text_list(list(map(str, sorted(one.number for one in self))), _("and")))


GRID_KEY = [Rating("", level) for level in WORDS]
KEY = [rating for rating in GRID_KEY if rating.level != GOT_RIGHT]


@dataclass(frozen=True)
class Summary:
    figures: Figures
    # Their levels through the past term, from its first day.
    term: list[DayLevels]
    right_answers: int

    @cached_property
    def tables(self) -> list[Rating]:
        return [self._rating(topics.times_table(number)) for number in TIMES_TABLES]

    @cached_property
    def families(self) -> list[Rating]:
        usual = {number for number in topics.FAMILIES if number > 1}
        met = {number for number in families_of([self.figures]) if 1 < number <= LARGEST_FAMILY}
        return [self._rating(topics.family(number)) for number in sorted(usual | met)]

    def grid(self) -> list[tuple[Rating, list[tuple[int, Rating]]]]:
        """Each times table, with the product and the rating of each of its facts."""
        return [
            (
                row,
                [(row.number * n, self._fact(row.number, n)) for n in TIMES_TABLES],
            )
            for row in self.tables
        ]

    @property
    def has_levels(self) -> bool:
        return any(one.level != Level.NOT_ENOUGH_YET for one in self.tables + self.families)

    @property
    def secure_tables(self) -> Ratings:
        return Ratings(one for one in self.tables if one.level == Level.SECURE)

    @property
    def secure_families(self) -> Ratings:
        return Ratings(one for one in self.families if one.level == Level.SECURE)

    @property
    def stars(self) -> int:
        return len(self.secure_tables) + len(self.secure_families)

    @cached_property
    def improved(self) -> Ratings:
        return Ratings(step.now for step in self.steps_up)

    @cached_property
    def steps_up(self) -> list[Step]:
        return _steps(change for change in self._changes if change.rose)[:MOST_IMPROVEMENTS]

    @cached_property
    def steps_down(self) -> list[Step]:
        return _steps(change for change in self._changes if change.fell)[:MOST_SLIPS]

    @property
    def can_compare(self) -> bool:
        return any(change.compared for change in self._changes)

    @property
    def answers_this_term(self) -> int:
        return self._today.tried - (self.term or [self._today])[0].tried

    @cached_property
    def _today(self) -> DayLevels:
        return levels_at(self.figures.progress, self.figures.at, timezone.get_current_timezone())

    @cached_property
    def _changes(self) -> list[TopicChange]:
        """Each topic from the term's first level; or from a gap found later, once it has closed."""
        changes = []
        for topic in (one.topic for one in self.tables + self.families):
            levels = [day.on(topic) for day in self.term if day.on(topic).has_level]
            if levels:
                now = self._today.on(topic)
                gap = next((one for one in levels if one.level == Level.NEEDS_HELP), levels[0])
                whole, since_gap = TopicChange(topic, levels[0], now), TopicChange(topic, gap, now)
                changes.append(since_gap if since_gap.rose and not whole.fell else whole)
        return changes

    @cached_property
    def next_tables(self) -> Ratings:
        return self._to_practise(topics.TABLES_OVERALL)

    @cached_property
    def next_fractions(self) -> Ratings:
        return self._to_practise(topics.FRACTIONS_OVERALL)

    @cached_property
    def next_families(self) -> Ratings:
        return Ratings(one for one in self.next_fractions if one in self.families)

    @cached_property
    def other_gaps(self) -> Ratings:
        """Weak work with fractions that has no star of its own, such as adding them."""
        return Ratings(one for one in self.next_fractions if one not in self.families)

    @cached_property
    def facts_to_learn(self) -> list[tuple[int, int, int]]:
        """The weakest facts of the tables to practise, among those that have gone wrong."""
        facts = {
            topics.fact(table.number, other): (table.number, other, table.number * other)
            for table in self.next_tables
            for other in TIMES_TABLES
        }
        of = self.figures.mastery.of
        missed = [fact for fact in facts if of(fact).wrong and of(fact).level != Level.SECURE]
        missed.sort(key=lambda fact: of(fact).mean)
        return [facts[fact] for fact in missed[:FACTS_TO_LEARN]]

    @property
    def tips(self) -> list[str]:
        """What to try for a misconception, which is itself never named here."""
        held = dict.fromkeys(found.misconception for found in self.figures.diagnoses)
        return [str(TIPS[misconception]) for misconception in held][:2]

    def _to_practise(self, area: Topic) -> Ratings:
        """The easiest gaps. The list runs on to take in one that no misconception's tip mends."""
        cells = (Cell(self.figures, topic) for topic in topics_in(area, [self.figures]))
        gaps = to_work_on(cells)[:MOST_NEXT]
        first_gap = next((n for n, cell in enumerate(gaps, 1) if not cell.explained_by), 0)
        return Ratings(self._rating(cell.topic) for cell in gaps[: max(USUALLY_NEXT, first_gap)])

    def _fact(self, one: int, other: int) -> Rating:
        estimate = self.figures.mastery.fact(one, other)
        promising = estimate.level == Level.NOT_ENOUGH_YET and estimate.right and not estimate.wrong
        return Rating(topics.fact(one, other), GOT_RIGHT if promising else estimate.level)

    def _rating(self, topic: Topic) -> Rating:
        return Rating(topic, Cell(self.figures, topic).level)


def _steps(changes: Iterable[TopicChange]) -> list[Step]:
    """The greatest first."""
    return [
        Step(Rating(topic, then.level), Rating(topic, now.level))
        for topic, then, now in sorted(changes, key=lambda one: -abs(one.now.mean - one.then.mean))
    ]


def term_began() -> date:
    return timezone.localdate() - TERM


def summaries(students: Sequence[Student]) -> list[Summary]:
    past = PastLevels.objects.filter(student__in=students, until__gt=term_began())
    terms = defaultdict(list)
    for student_id, levels in past.order_by("since").values_list("student", "levels"):
        terms[student_id].append(unpack(levels))
    right = count_right_answers(Q(student__in=students), by="student")
    return [
        Summary(figures, terms[figures.student.pk], right.get(figures.student.pk, 0))
        for figures in figures_for(students)
    ]
