"""Advice never contradicts the figures beside it, whatever the child is like."""

from collections import Counter
from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from analytics.exports import report
from analytics.learning import topics
from analytics.learning.mastery import Level
from analytics.learning.topics import AREAS
from analytics.personal.summary import Summary
from analytics.reports.cells import Cell, Column, area_of, topics_in
from analytics.reports.figures import Figures
from analytics.reports.findings import findings_for
from analytics.reports.next_steps import Kind, next_steps
from analytics.reports.wording import LEVELS, topic_name
from analytics.totals.marking import MarkGroup, add_up, count_move
from analytics.totals.running import RunningTotals
from classroom.models import SchoolClass, Student
from games.engine.log import claim_row
from games.engine.messages import Times
from games.models import Move
from games.questions.kinds import FindCommonFactor, FindFactor, FindNumerator, FindProduct
from games.questions.simulated_answers import simulated_answer
from games.rules.dice import Dice
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild

pytestmark = pytest.mark.django_db

CHILDREN = 40
HABITS = (
    None,
    Misconception.ADDS_INSTEAD,
    Misconception.CHECKS_ONE_CARD,
    Misconception.ADDS_SAME_TO_BOTH,
    Misconception.NEIGHBOURING_FACT,
)
FAMILIES = (3, 4, 5, 8, 9, 18)
RISING = (Level.NEEDS_HELP, Level.DEVELOPING, Level.SECURE)


def any_question(dice):
    one, other, family = 2 + dice.below(11), 2 + dice.below(11), dice.pick(FAMILIES)
    return dice.pick(
        [
            FindProduct(one, other),
            FindFactor(one, one * other),
            FindCommonFactor(one * other, one * dice.pick((5, 7, 11))),
            FindNumerator(dice.pick((1, family - 1)), family, family * other),
        ]
    )


def simulate(number):
    """One child's figures, and the marks that they were added up from."""
    dice, now, ids = Dice("agreement", number), timezone.now(), count(1)
    child = SimulatedChild(
        seed=str(number),
        weak_tables=dice.shuffled(TIMES_TABLES)[: dice.below(4)],
        weak_families=dice.shuffled(FAMILIES)[: dice.below(4)],
        misconception=HABITS[number % len(HABITS)],
        known=dice.pick((70, 90, 100)),
        weak_known=dice.pick((10, 55)),
    )
    progress, marks = RunningTotals(), []
    for hours_ago in range(dice.pick((60, 150, 300)), 0, -1):
        question = any_question(dice)
        move = Move(student_id=number, created_at=now - timedelta(hours=hours_ago))
        claim = question.claim(simulated_answer(child, question, dice))
        row = claim_row(claim, move, Times())
        row.pk = next(ids)
        marks += count_move(progress.learner, [row])
    for mark in marks:
        add_up(progress.totals, MarkGroup(mark.topics, mark.outcome, mark.mistake, "", None))
    student = Student(pk=number, given_name=f"Child {number}", school_class=SchoolClass(pk=1))
    return Figures(student, progress, progress.totals, now), marks


@pytest.fixture(scope="module")
def simulated():
    return [simulate(number) for number in range(1, CHILDREN + 1)]


@pytest.fixture
def everyone(simulated):
    return [figures for figures, _ in simulated]


def cells_of(figures, area):
    return [Cell(figures, topic) for topic in topics_in(area, [figures])]


def do_next(some):
    columns = [Column.of(topic, some) for area in AREAS for topic in topics_in(area, some)]
    return next_steps(columns, *findings_for(some))


def weaker_but_left_out(figures, topic, named):
    def strength(cell):
        """At one level, advice begins with what is taught first."""
        return RISING.index(cell.level), topics.place_in_teaching(cell.topic)

    return [
        cell.topic
        for cell in cells_of(figures, area_of(topic))
        if cell.topic not in named
        and cell.level in RISING
        and strength(cell) < strength(Cell(figures, topic))
    ]


def test_the_children_are_varied_enough_to_catch_bad_advice(everyone):
    cells = [cell for one in everyone for area in AREAS for cell in cells_of(one, area)]
    assert {cell.level for cell in cells} == set(Level)
    assert len({cell.student for cell in cells if cell.explained_by}) >= 5
    assert any(cell.why for cell in cells)


def test_a_child_and_their_parents_are_told_the_weakest_topics_and_no_others(everyone):
    for figures in everyone:
        summary = Summary(figures, {}, 0)
        told = [*summary.next_tables, *summary.next_families, *summary.other_gaps]
        named = {rating.topic for rating in told}
        assert named == {rating.topic for rating in summary.next_tables + summary.next_fractions}
        for topic in named:
            assert Cell(figures, topic).weak
            assert weaker_but_left_out(figures, topic, named) == []
        for area in AREAS:
            has_a_gap = any(cell.weak for cell in cells_of(figures, area))
            assert (area in map(area_of, named)) == has_a_gap


def test_do_next_for_one_child_names_no_topic_stronger_than_one_that_it_leaves_out(everyone):
    for figures in everyone:
        steps = do_next([figures])
        taught = {step.topics[0] for step in steps if step.kind in (Kind.TEACH, Kind.FIRM_UP)}
        named = taught | {topic for step in steps for topic in step.explains}
        for topic in taught:
            assert weaker_but_left_out(figures, topic, named) == []


def test_do_next_for_a_class_sets_no_child_a_topic_while_a_worse_level_waits(everyone, monkeypatch):
    # Every step that could be chosen, and not only the best three.
    monkeypatch.setattr("analytics.reports.next_steps.MOST_STEPS", 100)
    size = 5
    for first in range(0, CHILDREN, size):
        some = {one.student: one for one in everyone[first : first + size]}
        for step in do_next(list(some.values())):
            if step.kind == Kind.ONE_CHILD:
                assert weaker_but_left_out(some[step.students[0]], step.topics[0], ()) == []
            for student in step.students if step.kind in (Kind.TEACH, Kind.FIRM_UP) else ():
                levels = {cell.level for cell in cells_of(some[student], area_of(step.topics[0]))}
                worst = next(level for level in RISING if level in levels)
                assert Cell(some[student], step.topics[0]).level == worst != Level.SECURE


def test_a_finding_is_practised_where_most_of_its_listed_mistakes_were_made(simulated):
    checked = 0
    for figures, marks in simulated:
        for finding in findings_for([figures])[0]:
            listed = Counter(
                topic
                for mark in marks
                for topic in mark.topics.split()
                if finding.misconception in mark.patterns.split()
                and topics.kind_of(topic) in ("table", "family")
            )
            counts = [listed[topic] for topic in finding.about]
            assert counts == sorted(listed.values(), reverse=True)[: len(counts)]
            assert finding.made_in == list(zip(finding.about, counts, strict=True))
            checked += 1
    assert checked >= 10


def test_a_level_that_its_counts_seem_to_contradict_says_why(everyone):
    for cell in (cell for one in everyone for area in AREAS for cell in cells_of(one, area)):
        if cell.tally.tried >= 12:
            too_high = cell.level == Level.SECURE and cell.tally.percent < 80
            too_low = cell.weak and cell.tally.percent >= 90
            assert cell.why or not (too_high or too_low or cell.level == Level.NOT_ENOUGH_YET)
        if cell.level == Level.SECURE and not cell.tally.wrong:
            assert not cell.why


def test_the_export_gives_each_level_count_and_reason_as_the_page_does(everyone):
    for figures in everyone:
        sheet = report.figures([figures], by_fact=False)
        rows = {row[2].lower(): dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows}
        for area in AREAS:
            for cell in [Cell(figures, area), *cells_of(figures, area)]:
                row = rows[topic_name(cell.topic)]
                assert (row["Level"], row["Right"], row["Tried"], row["Why this level"] or "") == (
                    LEVELS[cell.level],
                    cell.tally.right,
                    cell.tally.tried,
                    cell.why,
                )
