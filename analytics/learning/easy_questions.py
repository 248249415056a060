"""The spare questions of a quick check, which it turns to when a child is struggling."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from analytics.learning import items, topics
from analytics.learning.knowledge import Knowledge
from analytics.learning.mastery import Level, Mastery
from games.questions.difficulty import is_taught
from games.questions.kinds import FindNumerator, FindProduct, Question
from games.rules.dice import Dice
from games.rules.teaching_order import FAMILIES_IN_ORDER, TABLES_IN_ORDER, Taught
from games.rules.times_tables import TIMES_TABLES

BEST_TABLES = 3
MULTIPLIERS = (2, 3, 4, 5, 10)
# Halving a number is easy enough for any of these.
MULTIPLIERS_FOR_A_HALF = (*MULTIPLIERS, 6, 8, 7, 9, 11, 12, 20, 50)


def on_tables(mastery: Mastery, knowledge: Knowledge, taught: Taught, dice: Dice) -> list[Question]:
    """The child's best tables, or the first that are taught. The likeliest to be known lead."""
    tables = [table for table in TABLES_IN_ORDER if table in taught]
    standing = {Level.SECURE: 0, Level.NOT_ENOUGH_YET: 1, Level.DEVELOPING: 2, Level.NEEDS_HELP: 3}
    tables.sort(key=lambda table: standing[mastery.times_table(table).level])
    facts = {
        topics.fact(table, partner): (table, partner)
        for table in tables[:BEST_TABLES]
        for partner in TIMES_TABLES
    }
    # Rounded, so that facts that are about as easy come in a different order each time.
    known = {fact: round(knowledge.chance_known(items.fact(*fact)), 1) for fact in facts.values()}
    return [FindProduct(*fact) for fact in sorted(dice.shuffled(known), key=lambda f: -known[f])]


def on_fractions(mastery: Mastery, taught: Taught) -> list[Question]:
    """A half, and then the simplest of the families that are secure, or else of quarters."""
    _halves, *others = (family for family in FAMILIES_IN_ORDER if family > 1)
    secure = [n for n in others if mastery.of(topics.family(n)).level == Level.SECURE]
    halves = [FindNumerator(1, 2, 2 * by) for by in MULTIPLIERS_FOR_A_HALF]
    units = [FindNumerator(1, n, n * by) for by in MULTIPLIERS for n in secure or others[:1]]
    questions = in_turn(halves, units) if secure else [*halves, *units]
    return [question for question in questions if is_taught(question, taught)]


def in_turn(*lists: Sequence[Question]) -> list[Question]:
    return [question for question in chain(*zip_longest(*lists)) if question]
