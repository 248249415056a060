"""How often the reports are right about simulated children whose truth is known.

python -m benchmarks.diagnosis [--json] [--learners N] [--seed TEXT]
"""

import argparse
import json
from collections.abc import Callable, Sequence
from datetime import datetime
from statistics import mean
from typing import Any

from analytics.learning import chooser, question_writer, topics
from analytics.learning.learn import learn
from analytics.learning.links import table_links
from analytics.learning.mastery import Level, Mastery
from analytics.learning.misconceptions import diagnose
from analytics.learning.record import Learner
from analytics.learning.topics import FAMILIES
from benchmarks import term
from games.questions.kinds import FindProduct, Question
from games.quick_check.rules import HouseRules
from games.quick_check.rules.deck import LENGTH
from games.rules.dice import Dice
from games.rules.protocol import Deck
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild

CHOSEN = term.chosen(HouseRules())
# Enough for every misconception to be held by four children, two with weak topics.
LEARNERS = 180


def share(outcomes: Sequence[bool]) -> float | None:
    return round(mean(outcomes), 3) if outcomes else None


def judge_levels(children: Sequence[SimulatedChild], records: Sequence[Learner]) -> dict[str, Any]:
    weak: list[Level] = []
    others: list[Level] = []
    # A misconception makes a child wrong on topics that they know, so "needs help" may be fair.
    sound: list[Level] = []
    for child, record in zip(children, records, strict=True):
        mastery = Mastery(record, term.END)
        truly_weak = term.weak_topics(child)
        met = [topic for topic in record.tallies if topics.kind_of(topic) in ("table", "family")]
        weak += [mastery.of(topic).level for topic in truly_weak]
        levels = [mastery.of(topic).level for topic in met if topic not in truly_weak]
        others += levels
        sound += [] if child.misconception else levels
    return {
        "false_secure": share([level == Level.SECURE for level in weak]),
        "secure_found": share([level == Level.SECURE for level in others]),
        "weak_found": share([level == Level.NEEDS_HELP for level in weak]),
        "false_needs_help": share([level == Level.NEEDS_HELP for level in others]),
        "false_needs_help_no_misconception": share([level == Level.NEEDS_HELP for level in sound]),
    }


def judge_misconceptions(
    children: Sequence[SimulatedChild], records: Sequence[Learner]
) -> dict[str, Any]:
    found: dict[Misconception, list[bool]] = {}
    given_one, given_another = [], []
    for child, record in zip(children, records, strict=True):
        named = {(each.misconception, each.times_table) for each in diagnose(record, term.END)}
        if child.misconception is None:
            given_one.append(bool(named))
            continue
        avoids = child.misconception == Misconception.AVOIDS_TABLE
        truth = child.misconception, child.avoided_table if avoids else None
        found.setdefault(child.misconception, []).append(truth in named)
        given_another.append(bool(named - {truth}))
    return {
        "misconceptions_found": share([hit for hits in found.values() for hit in hits]),
        "false_misconceptions": share(given_one),
        "wrong_misconceptions": share(given_another),
        "found_by_pattern": {str(name): share(hits) for name, hits in found.items()},
    }


def judge_links(children: Sequence[SimulatedChild], records: Sequence[Learner]) -> dict[str, Any]:
    """How often a times table is blamed for errors with fractions, and how often it is weak."""
    truly_weak = [
        link.times_table in child.weak_tables
        for child, record in zip(children, records, strict=True)
        for link in table_links(record, term.END)
    ]
    return {"links_made": len(truly_weak), "links_to_a_weak_table": share(truly_weak)}


def random_questions(learner: Learner, at: datetime, dice: Dice) -> Deck:
    """The chooser's kinds of question in the chooser's proportions, on topics drawn by lot."""

    def question() -> Question:
        if dice.below(len(TIMES_TABLES) + len(FAMILIES)) < len(TIMES_TABLES):
            table = dice.pick(TIMES_TABLES)
            if dice.percent(chooser.COMMON_FACTORS):
                return question_writer.common_factor(table, dice.pick(question_writer.DECOYS), dice)
            if dice.percent(chooser.RECALL):
                return FindProduct(table, dice.pick(TIMES_TABLES))
            return question_writer.missing_factor(table, dice.pick(TIMES_TABLES))
        value = dice.pick(topics.usual_values(dice.pick(FAMILIES)))
        multiplier = dice.pick(question_writer.multipliers_for(value))
        if not dice.percent(chooser.YES_OR_NO):
            return question_writer.missing_numerator(value, multiplier)
        false = dice.percent(chooser.FALSE_PAIRS)
        lookalike = dice.pick(tuple(question_writer.LOOKALIKES)) if false else None
        return question_writer.equivalent_or_not(value, multiplier, lookalike)

    return tuple(question().card for _ in range(LENGTH))


def questions_to_find(child: SimulatedChild, choose: term.Chooser) -> list[int]:
    """For each weak table, the questions asked until it is first called "needs help".

    Quick checks alone, from no history. A table never found counts as the whole term's questions.
    """
    learner, asked = Learner(), 0
    found: dict[int, int] = {}
    for lesson in range(term.LESSONS):
        at = term.time_of(lesson)
        for claims in term.take_check(child, learner, lesson, choose):
            asked += 1
            learn(learner, claims, [asked], at)
            mastery = Mastery(learner, at)
            for table in set(child.weak_tables) - found.keys():
                if mastery.times_table(table).level == Level.NEEDS_HELP:
                    found[table] = asked
        if len(found) == len(child.weak_tables):
            break
    return [found.get(table, asked) for table in child.weak_tables]


def judge_chooser(children: Sequence[SimulatedChild]) -> dict[str, Any]:
    weak = [child for child in children if child.weak_tables]
    chosen, by_lot = (
        [questions_to_find(child, choose) for child in weak]
        for choose in (CHOSEN, random_questions)
    )
    each = mean(map(mean, chosen)), mean(map(mean, by_lot))
    return {
        "check_saving": round(each[0] / each[1], 3),
        "questions_chosen": round(each[0]),
        "questions_random": round(each[1]),
        "check_saving_first_table": round(mean(map(min, chosen)) / mean(map(min, by_lot)), 3),
    }


def measure(learners: int, seed: str) -> dict[str, Any]:
    children = term.make_children(learners, seed)
    with_checks, play_alone = [], []
    for group in term.in_fours(children):
        for child, lessons in zip(group, term.play_games(group), strict=True):
            with_checks.append(term.record_of(child, lessons, CHOSEN))
            play_alone.append(term.record_of(child, lessons, None))
    return {
        "learners": learners,
        **judge_levels(children, with_checks),
        **judge_misconceptions(children, with_checks),
        **judge_links(children, with_checks),
        **judge_chooser(children),
        "play_alone": judge_levels(children, play_alone)
        | judge_misconceptions(children, play_alone),
    }


def show(figures: dict[str, Any], indent: str = "") -> None:
    for name, figure in figures.items():
        if isinstance(figure, dict):
            print(f"{indent}{name}")
            show(figure, indent + "  ")
        else:
            print(f"{indent + name:<38}{figure}")


def command(run: Callable[[int, str], dict[str, Any]], learners: int) -> None:
    parser = argparse.ArgumentParser(description="Diagnose a simulated term of play.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--learners", type=int, default=learners, help="a multiple of four")
    parser.add_argument("--seed", default="term")
    options = parser.parse_args()
    if options.learners < 1 or options.learners % term.GROUP_SIZE:
        parser.error("--learners must be a positive multiple of four: they play in fours")
    figures = run(options.learners, options.seed)
    if options.json:
        print(json.dumps(figures))
    else:
        show(figures)


if __name__ == "__main__":
    command(measure, LEARNERS)
