import pytest

from analytics.learning.chooser import MOST_REVIEWS, choose_questions
from analytics.learning.reviews import due_reviews
from games.questions.cards import read
from games.quick_check.rules import RULES, HouseRules
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from tests.analytics.learning.claims import TABLES, call, fact, string, wrong_fact

ON_TABLES = {"product", "missing_factor", "common_factor"}
ON_FRACTIONS = {"missing_numerator", "equivalent_or_not"}
NO_FOCUS = Focus()


def check_for(child, topic=Subject.BOTH, focus=NO_FOCUS, seed=0):
    return choose_questions(child.record, child.now, HouseRules(topic), focus, Dice(seed))


def on_sevens(deck):
    tables = [read(card) for card in deck if read(card).kind in ON_TABLES]
    return sum(any(number % 7 == 0 for number in question.numbers) for question in tables)


def due(child):
    return [question.card for question in due_reviews(child.record, child.now.timestamp())]


@pytest.mark.parametrize("topic", Subject)
@pytest.mark.parametrize(
    "focus", [Focus(), Focus((2,), (1,)), Focus((7, 12), (36,)), Focus((), (2, 7, 500))]
)
def test_a_check_is_twenty_different_questions_that_can_be_answered(child, topic, focus):
    child.lacks(7)
    for seed in range(3):
        deck = check_for(child, topic, focus, seed)
        RULES.check_deck(deck)
        assert len(set(deck)) == len(deck) == 20


@pytest.mark.parametrize(
    ("topic", "kinds"),
    [
        (Subject.TIMES_TABLES, ON_TABLES),
        (Subject.FRACTIONS, ON_FRACTIONS),
        (Subject.BOTH, ON_TABLES | ON_FRACTIONS),
    ],
)
def test_it_keeps_to_the_teachers_topic_even_with_mistakes_waiting(child, topic, kinds):
    child.makes(wrong_fact(7, 8), string((2, 3), (3, 4)))
    assert {read(card).kind for s in range(5) for card in check_for(child, topic, seed=s)} == kinds


def test_it_asks_where_least_is_known(child):
    child.knows(*(n for n in TABLES if n != 7), except_with=[7])
    assert on_sevens(check_for(child, Subject.TIMES_TABLES)) >= 8


def test_a_gap_once_found_does_not_take_over_the_warm_up(child):
    child.lacks(7)
    assert on_sevens(check_for(child, Subject.TIMES_TABLES)) <= MOST_REVIEWS + 3


def test_half_of_it_goes_to_the_teachers_focus(child):
    assert on_sevens(check_for(child, focus=Focus(times_tables=(7,)))) >= 10


def test_it_opens_with_something_that_the_child_knows(child):
    child.knows(9)
    assert check_for(child)[0].startswith("missing_factor:9:")


@pytest.mark.parametrize(
    ("mistake", "card"),
    [
        (wrong_fact(7, 8), "missing_factor:7:56"),
        (call(42, on=48, factor=6, partner=8), "missing_factor:6:42"),
        (call(42, on=48, factor=7), "common_factor:42:48"),
        (call(35, on=48, factor=7), "missing_factor:7:49"),
        (string((2, 3), (3, 4)), "equivalent_or_not:2:3:3:4"),
    ],
)
def test_a_mistake_comes_back_in_the_next_check(child, mistake, card):
    child.makes(mistake)
    assert due(child) == [card]
    assert card in check_for(child)


def test_it_comes_back_at_growing_intervals_and_then_retires(child):
    child.makes(wrong_fact(7, 8))
    asked_on = []
    for day in range(1, 120):
        child.waits(days=1)
        if due(child):
            asked_on.append(day)
            child.makes(fact(7, 8))
    assert asked_on == [1, 3, 10, 31]


def test_getting_it_wrong_again_starts_it_over(child):
    child.makes(wrong_fact(7, 8))
    child.waits(days=1)
    child.makes(fact(7, 8))
    assert due(child) == []
    child.makes(wrong_fact(7, 8))
    assert due(child) == ["missing_factor:7:56"]


def test_a_mistake_from_months_ago_is_left_alone(child):
    child.makes(wrong_fact(7, 8))
    child.waits(days=61)
    assert due(child) == []
