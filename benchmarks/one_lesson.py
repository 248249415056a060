"""What one lesson tells a teacher about simulated children who have no history.

python -m benchmarks.one_lesson [--children FILE] [--minutes 25] [--game equivalence]
    [--waiting-questions off|some|plenty] [--json]
"""

import argparse
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median
from typing import Any

from analytics.learning import topics
from analytics.learning.learn import learn
from analytics.learning.mastery import Level, Mastery
from analytics.learning.record import Learner
from analytics.learning.topics import FAMILIES, Topic
from analytics.learning.waiting import choose_waiting_question
from benchmarks import one_lesson_children as pupils
from benchmarks.diagnosis import share, show
from benchmarks.term import START
from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Focus
from games.rules.surroundings import Surroundings
from games.rules.times_tables import TIMES_TABLES
from games.simulation.child import SimulatedChild
from games.simulation.lesson import QUICKEST_ANSWER, Answered, Timing, play_lesson
from games.waiting.offers import USUAL_AMOUNT, Amount, Asked, Offer

CHILDREN = 200
LONGEST_LESSON = 120
WEAK, MIDDLING, STRONG = "weak", "middling", "strong"


def truth_of_table(child: SimulatedChild, table: int) -> str:
    known = sum(child.knows_fact(table, other) for other in TIMES_TABLES)
    return WEAK if known <= 7 else STRONG if known >= 10 else MIDDLING


def truth_of_family(child: SimulatedChild, family: int) -> str:
    return WEAK if family in child.weak_families else STRONG


@dataclass(frozen=True)
class Game:
    rules: AnyRules
    # The tables or families that it is about.
    numbers: Sequence[int]
    topic: Callable[[int], Topic]
    truth: Callable[[SimulatedChild, int], str]


GAMES = {
    game.rules.name: game
    for game in (
        Game(factor_match.RULES, TIMES_TABLES, topics.times_table, truth_of_table),
        Game(equivalence.RULES, FAMILIES, topics.family, truth_of_family),
    )
}


@dataclass
class Seen:
    """All that Cardinal has of one child. It holds nothing of their truth."""

    record: Learner
    answers: list[Answered] = field(default_factory=list)

    @property
    def first_tries(self) -> int:
        return sum(claim.try_number == 1 for each in self.answers for claim in each.claims)

    @property
    def questions(self) -> list[Answered]:
        return [each for each in self.answers if each.offer]


def teach(
    group: Sequence[SimulatedChild],
    game: Game,
    timing: Timing,
    records: Sequence[Learner] = (),
    start: datetime = START,
) -> list[Seen]:
    """One lesson, added to each child's record. Without `records`, they have no history."""
    seed = f"{group[0].seed}/{game.rules.name}/{start:%F}"
    seen = [Seen(record) for record in records or [Learner() for _ in group]]
    ids, dice = count(1), Dice(seed, "chooser")

    def choose(
        seat: int, seconds: float, around: Surroundings, history: Sequence[Asked]
    ) -> Offer | None:
        at = start + timedelta(seconds=seconds)
        return choose_waiting_question(seen[seat].record, at, around, history, Focus(), dice)

    house_rules = game.rules.house_rules_type()
    for answered in play_lesson(
        game.rules,
        house_rules,
        group,
        timing=timing,
        choose=choose,
        seed=seed,
    ):
        child, at = seen[answered.seat], start + timedelta(seconds=answered.seconds)
        learn(child.record, answered.claims, [next(ids) for _ in answered.claims], at)
        child.answers.append(answered)
    return seen


def judge_levels(called: Sequence[tuple[str, Level]]) -> dict[str, float | None]:
    """From each table's or family's truth, and the level that it was given."""

    def of(truth: str, level: Level) -> float | None:
        return share([given == level for really, given in called if really == truth])

    return {
        "weak_found": of(WEAK, Level.NEEDS_HELP),
        "false_secure": of(WEAK, Level.SECURE),
        "secure_found": of(STRONG, Level.SECURE),
        "false_needs_help": of(STRONG, Level.NEEDS_HELP),
        "middling_called_needs_help": of(MIDDLING, Level.NEEDS_HELP),
        "middling_called_secure": of(MIDDLING, Level.SECURE),
    }


def judge_questions(seen: Sequence[Seen]) -> dict[str, float | None]:
    asked = [child.questions for child in seen]
    right = [share([each.claims[0].verdict.ok for each in some]) for some in asked]
    offers = [each.offer for some in asked for each in some if each.offer]
    return {
        "median_first_tries": median(child.first_tries for child in seen),
        "median_questions": median(map(len, asked)),
        "least_share_right": min((each for each in right if each is not None), default=None),
        "from_play": share([offer.from_play for offer in offers]),
    }


def measure(children: Sequence[SimulatedChild], game: Game, timing: Timing) -> dict[str, Any]:
    groups = pupils.in_groups(children)
    seen = [each for group in groups for each in teach(group, game, timing)]
    called, answers, levels = [], {}, {}
    for child, known in zip(children, seen, strict=True):
        mastery = Mastery(known.record, START + timedelta(seconds=timing.lesson))
        given = {number: mastery.of(game.topic(number)).level for number in game.numbers}
        called += [(game.truth(child, number), level) for number, level in given.items()]
        answers[child.seed] = known.first_tries
        levels[child.seed] = {str(number): str(level) for number, level in given.items()}
    return {**judge_levels(called), **judge_questions(seen), "answers": answers, "levels": levels}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.one_lesson",
        description="Play one simulated lesson, and judge its report. See docs/model-figures.md.",
    )
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--children", type=Path, metavar="FILE", help="a JSON list of children")
    who.add_argument("--kind", choices=pupils.KINDS, default="usual", help="of class to make up")
    parser.add_argument("--seed", default="lesson", help="for the children who are made up")
    parser.add_argument("--minutes", type=float, default=25)
    parser.add_argument("--waiting-questions", type=Amount, choices=Amount, default=USUAL_AMOUNT)
    parser.add_argument(
        "--question-seconds", type=float, default=QUICKEST_ANSWER, help="for a child of usual speed"
    )
    parser.add_argument("--game", choices=GAMES, default=factor_match.RULES.name)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_args(arguments)
    if not 0 < options.minutes <= LONGEST_LESSON:
        parser.error(f"--minutes must be over 0, and at most {LONGEST_LESSON}")
    if not options.question_seconds >= QUICKEST_ANSWER:
        parser.error(f"--question-seconds must be at least {QUICKEST_ANSWER:g}")
    try:
        if options.children:
            children = pupils.read_children(options.children)
        else:
            children = pupils.make_children(CHILDREN, pupils.KINDS[options.kind], options.seed)
    except pupils.BadChildren as error:
        parser.error(str(error))
    timing = Timing(60 * options.minutes, options.waiting_questions, options.question_seconds)
    figures = measure(children, GAMES[options.game], timing)
    if options.json:
        print(json.dumps(figures))
    else:
        show({name: each for name, each in figures.items() if name not in ("answers", "levels")})


if __name__ == "__main__":
    main()
