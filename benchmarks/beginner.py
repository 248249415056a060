"""How Cardinal treats a simulated child who knows only the 2s, 5s and 10s, and halves.

python -m benchmarks.beginner [--children 8] [--slowness 150] [--waiting-questions some] [--json]
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from statistics import fmean

from analytics.learning.chooser import choose_check
from analytics.learning.learn import learn
from analytics.learning.record import Learner
from analytics.learning.topics import FACTS
from analytics.learning.waiting import choose_waiting_question
from benchmarks import one_lesson_children as pupils
from benchmarks.diagnosis import share, show
from benchmarks.one_lesson import GAMES
from benchmarks.term import START
from games.collection.earning import Earnings
from games.factor_match import rules as factor_match
from games.quick_check import rules as quick_check
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, BotLevel, Focus, Setup
from games.rules.surroundings import Surroundings
from games.simulation.child import SimulatedChild
from games.simulation.lesson import Answered, Timing, play_lesson
from games.simulation.playing import play
from games.waiting.offers import USUAL_AMOUNT, Amount, Asked, Offer

KNOWN_TABLES = {2, 5, 10}
HALVES = 2
# In percent: the beginner slips as often as a usual child, and takes half as long again.
SLIPS = 4
SLOWNESS = 150
LESSONS = 10
LESSON_SECONDS = 25 * 60
BETWEEN_LESSONS = timedelta(days=3)
CLASSMATES = 3
CHECKS_A_CHILD = 10
GAMES_A_CHILD = 100
MOST_CHILDREN = 200


@dataclass(frozen=True, kw_only=True)
class Beginner(SimulatedChild):
    def knows(self, family: int | None, item: object) -> bool:
        return family == HALVES


def beginner(seed: str, slowness: int = SLOWNESS) -> SimulatedChild:
    gaps = frozenset(fact for fact in FACTS if not KNOWN_TABLES & set(fact))
    return Beginner(seed=seed, gaps=gaps, careless=SLIPS, slowness=slowness)


def expert(seed: str) -> SimulatedChild:
    return SimulatedChild(seed=seed, gaps=frozenset(), known=100)


@dataclass
class Pupil:
    """A child, and all that Cardinal has of them."""

    child: SimulatedChild
    record: Learner = field(default_factory=Learner)
    earnings: Earnings = field(default_factory=Earnings)
    claim_ids: Iterator[int] = field(default_factory=lambda: count(1))

    def take_lesson(self, rules: AnyRules, start: datetime, timing: Timing) -> list[Answered]:
        """With three classmates of a usual class, whose own questions change nothing here."""
        seed = f"{self.child.seed}/{start:%j}"
        dice = Dice(seed, "chooser")
        group = [self.child, *pupils.make_children(CLASSMATES, pupils.KINDS["usual"], seed)]

        def choose(
            seat: int, seconds: float, around: Surroundings, history: Sequence[Asked]
        ) -> Offer | None:
            if seat:
                return None
            at = start + timedelta(seconds=seconds)
            return choose_waiting_question(self.record, at, around, history, Focus(), dice)

        house_rules, answers = rules.house_rules_type(), []
        for each in play_lesson(rules, house_rules, group, timing=timing, choose=choose, seed=seed):
            if each.seat == 0:
                at = start + timedelta(seconds=each.seconds)
                learn(self.record, each.claims, [next(self.claim_ids) for _ in each.claims], at)
                for claim in each.claims:
                    self.earnings.add(claim, at)
                answers.append(each)
        return answers


def first_check(child: SimulatedChild, seed: str) -> list[bool]:
    """Whether each answer was right, in the check that a child with no history is dealt."""
    rules = quick_check.RULES
    house_rules = rules.house_rules_type()
    deck = choose_check(Learner(), START, house_rules, Focus(), Dice(seed))
    turns = play(rules, Setup(seed, house_rules, deck, (Focus(),)), [child])
    return [claim.verdict.ok for turn in turns for claim in turn.claims]


def first_lesson(child: SimulatedChild, rules: AnyRules, timing: Timing) -> list[bool]:
    answers = Pupil(child).take_lesson(rules, START, timing)
    return [each.claims[0].verdict.ok for each in answers if each.offer]


def wins_with_the_first_deck(child: SimulatedChild, seed: str) -> bool:
    """At Factor Match against one easy bot, with the first turn drawn by lot."""
    rules, house_rules = factor_match.RULES, factor_match.HouseRules(deck="first")
    focus, dice = (Focus(), Focus()), Dice(seed, "players")
    state = rules.start(Setup(seed, house_rules, rules.deck(house_rules, focus), focus))
    while due := rules.standing(state).due:
        (seat,) = due
        view = rules.view(state, seat)
        move = (
            rules.bot_move(view, BotLevel.EASY, dice)
            if seat
            else rules.simulated_move(child, view, dice)
        )
        state = rules.apply(state, seat, move).state
    return rules.standing(state).winners == (0,)


def collect(child: SimulatedChild, timing: Timing, lessons: int = LESSONS) -> Earnings:
    """The card games take turns, from one lesson to the next."""
    pupil, games = Pupil(child), list(GAMES.values())
    for number in range(lessons):
        rules = games[number % len(games)].rules
        pupil.take_lesson(rules, START + number * BETWEEN_LESSONS, timing)
    return pupil.earnings


def measure(children: Sequence[SimulatedChild], timing: Timing) -> dict[str, float | None]:
    checks = [
        right
        for child in children
        for number in range(CHECKS_A_CHILD)
        for right in first_check(child, f"{child.seed}/{number}")
    ]
    lessons = {
        name: [right for child in children for right in first_lesson(child, game.rules, timing)]
        for name, game in GAMES.items()
    }
    wins = [
        wins_with_the_first_deck(child, f"{child.seed}/{number}")
        for child in children
        for number in range(GAMES_A_CHILD)
    ]
    theirs = [collect(child, timing) for child in children]
    experts = [collect(expert(child.seed), timing) for child in children]
    feathers, expert_feathers = (fmean(each.feathers for each in who) for who in (theirs, experts))
    return {
        "first_check_right": share(checks),
        "lesson_right": share([right for answers in lessons.values() for right in answers]),
        **{f"lesson_right_{name}": share(answers) for name, answers in lessons.items()},
        "starter_win_share": share(wins),
        "reward_ratio": round(feathers / expert_feathers, 3),
        "feathers": round(feathers, 1),
        "expert_feathers": round(expert_feathers, 1),
        "facts_in_grid": round(fmean(len(each.facts) for each in theirs), 1),
        "expert_facts_in_grid": round(fmean(len(each.facts) for each in experts), 1),
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.beginner",
        description="Simulate a child who knows very little. docs/collection.md has more.",
    )
    parser.add_argument("--children", type=int, default=8, help="how many to average over")
    parser.add_argument("--slowness", type=int, default=SLOWNESS, help="percent of usual times")
    parser.add_argument("--seed", default="beginner")
    parser.add_argument("--waiting-questions", type=Amount, choices=Amount, default=USUAL_AMOUNT)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if not 0 < options.children <= MOST_CHILDREN:
        parser.error(f"--children must be from 1 to {MOST_CHILDREN}")
    if not 10 <= options.slowness <= 1000:
        parser.error("--slowness must be from 10 to 1000")
    children = [beginner(f"{options.seed}-{n}", options.slowness) for n in range(options.children)]
    figures = measure(children, Timing(LESSON_SECONDS, options.waiting_questions))
    if options.json:
        print(json.dumps(figures))
    else:
        show(figures)


if __name__ == "__main__":
    main()
