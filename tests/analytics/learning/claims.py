"""Claims made through the real rules, and a child who makes them."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from analytics.learning.learn import learn
from analytics.learning.mastery import Mastery
from analytics.learning.misconceptions import diagnose
from analytics.learning.record import Learner
from games.equivalence import rules as equivalence
from games.equivalence.rules.state import Row
from games.factor_match import rules as factor_match
from games.questions.cards import read
from games.rules.protocol import Focus, Setup

MONDAY = datetime(2030, 9, 2, 9, tzinfo=UTC)
TABLES = range(2, 13)


def _start(rules, house_rules):
    focus = (Focus(), Focus())
    return rules.start(Setup("seed", house_rules, rules.deck(house_rules, focus), focus, 0))


def _factor_move(move, target, hand, complete=True, **state):
    house_rules = factor_match.HouseRules(complete_the_fact=complete)
    rigged = replace(
        _start(factor_match.RULES, house_rules),
        hands=((*map(str, hand), "change"), ("4",)),
        played=(str(target),),
        **state,
    )
    return factor_match.RULES.apply(rigged, 0, move).claims


def call(card, *, on, factor, partner=None, also_holding=(), **state):
    move = factor_match.Move("play", card, factor, partner or min(card // factor, 12) or 1)
    return _factor_move(move, on, (card, *also_holding), **state)


def draw(*, on, holding):
    return _factor_move(factor_match.Move("draw"), on, holding)


def _equivalence_move(move, hand, **state):
    house_rules = equivalence.HouseRules(scoring_method=2)
    start = _start(equivalence.RULES, house_rules)
    rigged = replace(start, hands=(tuple(sorted(hand)), (1, 2)), due=(0,), **state)
    return equivalence.RULES.apply(rigged, 0, move).claims


def string(*fractions):
    return _equivalence_move(equivalence.Move("string", fractions), [*chain(*fractions), 5])


def run(*fractions, pattern="equal_steps"):
    move = equivalence.Move("run", fractions, equivalence.Pattern(pattern))
    return _equivalence_move(move, [*chain(*fractions), 5])


def add(*fractions, to, pattern=None):
    row = Row(to, pattern and equivalence.Pattern(pattern), 1)
    move = equivalence.Move("add", fractions, row=0)
    return _equivalence_move(move, [*chain(*fractions), 5], rows=(row,))


def pick_up(*, holding):
    return _equivalence_move(equivalence.Move("pick_up"), holding)


def total(*fractions, stated, wholes=()):
    move = equivalence.Move("total", fractions, wholes=wholes, total=stated)
    hand = [*chain(*fractions), *wholes]
    return _equivalence_move(move, hand, phase=equivalence.Phase.ADDING_UP)


def answer(card, given):
    return (read(card).claim(given),)


def fact(table, partner, given=None):
    return answer(f"missing_factor:{table}:{table * partner}", partner if given is None else given)


def wrong_fact(table, partner):
    """Wrong in a way that fits no pattern."""
    return fact(table, partner, 200)


def numerator(top, bottom, multiplier, given=None):
    card = f"missing_numerator:{top}:{bottom}:{bottom * multiplier}"
    return answer(card, top * multiplier if given is None else given)


class Pupil:
    def __init__(self):
        self.record, self.now, self.last_id = Learner(), MONDAY, 0

    def makes(self, *moves):
        """Returns the ids given to the moves' claims."""
        first = self.last_id + 1
        for claims in moves:
            ids = range(self.last_id + 1, self.last_id + 1 + len(claims))
            learn(self.record, claims, ids, self.now)
            self.last_id += len(claims)
        return list(range(first, self.last_id + 1))

    def knows(self, *tables, except_with=()):
        self.makes(*(fact(t, n) for t in tables for n in TABLES if n not in except_with))

    def lacks(self, table):
        self.makes(*(wrong_fact(table, n) for n in TABLES))

    def waits(self, **how_long):
        self.now += timedelta(**how_long)

    @property
    def mastery(self):
        return Mastery(self.record, self.now)

    @property
    def named(self):
        return [found.misconception for found in diagnose(self.record, self.now)]
