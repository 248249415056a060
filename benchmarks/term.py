"""A simulated term: who the children are, what they play, and what Cardinal makes of it."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import count

from analytics.learning import topics
from analytics.learning.chooser import choose_check
from analytics.learning.learn import learn
from analytics.learning.record import Learner
from analytics.learning.topics import FAMILIES, Topic
from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.quick_check import rules as quick_check
from games.rules.claims import Claim
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Deck, Focus, Setup
from games.rules.times_tables import TIMES_TABLES
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild
from games.simulation.playing import play

GROUP_SIZE = 4
LESSONS = 20
START = datetime(2030, 9, 2, 9, tzinfo=UTC)
# Twenty lessons in twelve weeks.
BETWEEN_LESSONS = timedelta(weeks=12) / LESSONS
END = START + LESSONS * BETWEEN_LESSONS
GAMES: tuple[tuple[AnyRules, object], ...] = (
    (factor_match.RULES, factor_match.HouseRules()),
    # Method 2, or no fractions would be added and two misconceptions could never show.
    (equivalence.RULES, equivalence.HouseRules(scoring_method=2)),
)

# The claims of each of one child's moves in one lesson.
Lesson = list[tuple[Claim, ...]]
Chooser = Callable[[Learner, datetime, Dice], Deck]


def make_children(number: int, seed: str) -> list[SimulatedChild]:
    """Every second child has weak topics and every third a misconception, each kind in turn."""
    kinds = list(Misconception)
    children = []
    for place in range(number):
        dice, weak = Dice(seed, "child", place), place % 2 == 0
        children.append(
            SimulatedChild(
                seed=f"{seed}/{place}",
                weak_tables=dice.shuffled(TIMES_TABLES)[:2] if weak else (),
                weak_families=(dice.pick(FAMILIES),) if weak else (),
                misconception=None if place % 3 else kinds[place // 3 % len(kinds)],
                avoided_table=dice.pick(TIMES_TABLES),
            )
        )
    return children


def weak_topics(child: SimulatedChild) -> list[Topic]:
    return [*map(topics.times_table, child.weak_tables), *map(topics.family, child.weak_families)]


def in_fours(children: Sequence[SimulatedChild]) -> list[Sequence[SimulatedChild]]:
    return [children[first : first + GROUP_SIZE] for first in range(0, len(children), GROUP_SIZE)]


def play_lesson(group: Sequence[SimulatedChild], lesson: int) -> list[Lesson]:
    """Each child's moves in one game of each kind."""
    played: list[Lesson] = [[] for _ in group]
    focus = (Focus(),) * len(group)
    for rules, house_rules in GAMES:
        seed = f"{group[0].seed}/{rules.name}/{lesson}"
        setup = Setup(seed, house_rules, rules.deck(house_rules, focus), focus)
        for turn in play(rules, setup, group):
            if turn.claims:
                played[turn.seat].append(turn.claims)
    return played


def play_games(group: Sequence[SimulatedChild]) -> list[Sequence[Lesson]]:
    """For each child, their moves in each lesson of the term."""
    return list(zip(*(play_lesson(group, lesson) for lesson in range(LESSONS)), strict=True))


def chosen(house_rules: quick_check.HouseRules) -> Chooser:
    return lambda learner, at, dice: choose_check(learner, at, house_rules, Focus(), dice)


def take_check(child: SimulatedChild, learner: Learner, lesson: int, chooser: Chooser) -> Lesson:
    seed = f"{child.seed}/check/{lesson}"
    deck = chooser(learner, time_of(lesson), Dice(seed))
    setup = Setup(seed, quick_check.HouseRules(), deck, (Focus(),))
    return [turn.claims for turn in play(quick_check.RULES, setup, [child])]


def time_of(lesson: int) -> datetime:
    return START + lesson * BETWEEN_LESSONS


def record_of(child: SimulatedChild, lessons: Iterable[Lesson], chooser: Chooser | None) -> Learner:
    """The record after these lessons, each begun with a quick check if there is a chooser."""
    learner, ids = Learner(), count(1)
    for number, moves in enumerate(lessons):
        check = take_check(child, learner, number, chooser) if chooser else []
        for claims in check + moves:
            learn(learner, claims, [next(ids) for _ in claims], time_of(number))
    return learner
