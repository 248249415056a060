"""Effort earns feathers, at the same rate for a weak child as for a strong one."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from random import Random

import pytest

from analytics.learning.topics import FACTS
from games.collection.earning import Earnings, feathers_for, prizes_for
from games.factor_match import rules as factor_match
from games.factor_match.rules.state import Move
from games.questions.kinds import FindCommonFactor, FindFactor, FindProduct, JudgePair
from games.rules.claims import Help
from games.rules.dice import Dice
from games.rules.protocol import SHOW_AFTER, BotLevel, Focus, Setup

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)
RIGHT, WILD = (FindProduct(2, 5).claim(given) for given in (10, 77))
NEAR, WILD_AT_SEVENS = (FindProduct(7, 8).claim(given) for given in (49, 3))


def answer(claims, earnings=None, *, day=0, every=10, **how):
    earnings = earnings or Earnings()
    for number, claim in enumerate(claims):
        earnings.add(claim, MONDAY + timedelta(days=day, seconds=number * every), **how)
    return earnings


def for_ten_minutes(pattern, every):
    claims = [*islice(cycle(pattern), 600 // every), RIGHT]
    return answer(claims, every=every).feathers


def test_ten_minutes_earn_ten_feathers_however_quick_or_often_right():
    assert for_ten_minutes([RIGHT], every=3) == 10
    assert for_ten_minutes([RIGHT], every=30) == 10
    assert for_ten_minutes([RIGHT, WILD_AT_SEVENS], every=15) == 10
    assert for_ten_minutes([RIGHT, NEAR, NEAR, NEAR, NEAR], every=10) == 10


def test_time_spent_away_is_no_effort():
    assert answer([RIGHT] * 9, every=3600).feathers == 6


@pytest.mark.parametrize("every", [1, 4, 10])
def test_a_lesson_of_random_taps_earns_nothing(every):
    def tap(chance):
        one, other = chance.choice(FACTS)
        return chance.choice(
            [
                FindProduct(one, other).claim(chance.randint(1, 144)),
                FindFactor(one, one * other).claim(chance.randint(1, 12)),
                FindCommonFactor(42, 35).claim(chance.randint(1, 12)),
                JudgePair(1, 2, 2, 4).claim(chance.randint(0, 1)),
            ]
        )

    for seed in range(5):
        chance = Random(seed)
        earnings = answer([tap(chance) for _ in range(1500 // every)], every=every)
        assert (earnings.feathers, earnings.facts) == (0, set())


def test_tapping_cards_at_random_earns_nothing_even_though_games_are_won():
    rules, chance, claims, wins = factor_match.RULES, Random(1), [], 0
    house_rules, focus = rules.house_rules_type(), (Focus(),) * 2
    for seed in "abcde":
        state = rules.start(Setup(seed, house_rules, rules.deck(house_rules, focus), focus))
        while due := rules.standing(state).due:
            view = rules.view(state, min(due))
            cards, pad = [int(card) for card in view.hand if card.isdigit()], range(1, 13)
            move = rules.bot_move(view, BotLevel.EASY, Dice(seed, len(claims), state.turn))
            if cards and view.hint and view.hint.card:
                move = Move("play", view.hint.card, view.hint.factor, view.hint.partner)
            elif cards and state.wrong_tries < SHOW_AFTER:
                factor = view.named or chance.choice(pad)
                move = Move("play", chance.choice(cards), factor, chance.choice(pad))
            outcome = rules.apply(state, min(due), move)
            state, claims = outcome.state, claims + list(outcome.claims)
        wins += len(rules.standing(state).winners)
    assert (wins, len(claims) > 500) == (5, True)
    assert answer(claims, every=4).feathers == 0


@pytest.mark.parametrize(
    ("claim", "how"),
    [
        (RIGHT, {"too_quick": True}),
        (replace(RIGHT, help=Help.SHOWN), {}),
        (replace(RIGHT, telling=False), {}),
        (JudgePair(1, 2, 2, 4).claim(1), {}),
    ],
)
def test_right_answers_that_take_no_thought_earn_nothing_alone(claim, how):
    assert answer([claim] * 100, **how).feathers == 0


def test_a_child_who_stops_guessing_is_paid_from_then_on():
    assert answer([WILD_AT_SEVENS] * 100 + [RIGHT] * 12).feathers == 2


def test_a_bad_day_takes_nothing_away():
    earnings = answer([RIGHT] * 31)
    answer([WILD] * 200, earnings, day=1)
    assert (earnings.feathers, earnings.facts, earnings.best_so_far) == (5, {(2, 5)}, 31)


def test_putting_a_mistake_right_earns_one_feather_once():
    seven_eights = FindFactor(8, 56).claim(7)
    earnings = answer([RIGHT] * 7 + [WILD_AT_SEVENS, replace(seven_eights, try_number=2)], every=0)
    assert (earnings.feathers, earnings.facts) == (0, {(2, 5)})
    answer([seven_eights, WILD_AT_SEVENS, seven_eights], earnings, every=0)
    assert (earnings.feathers, earnings.facts) == (1, {(2, 5), (7, 8)})


def test_beating_ones_own_best_day_pays_once_that_day():
    earnings, best_days = Earnings(), []
    for day, right in enumerate([12, 12, 30, 5, 31]):
        best_days.append(answer([RIGHT] * right, earnings, day=day).best_days)
    assert best_days == [0, 0, 1, 1, 2]


def test_prizes_come_quickly_at_first_and_then_steadily():
    assert [feathers_for(n) for n in (1, 2, 3, 10, 11, 12)] == [5, 15, 30, 275, 325, 375]
    assert [prizes_for(feathers, 30) for feathers in (4, 5, 29, 30, 10**6)] == [0, 1, 2, 3, 30]
