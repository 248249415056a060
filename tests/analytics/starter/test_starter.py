from fractions import Fraction
from itertools import pairwise

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from analytics.starter.choosing import commonest
from analytics.starter.examples import (
    WrongFact,
    WrongFactor,
    WrongPair,
    WrongProduct,
    WrongRun,
    WrongSum,
    read,
    split_of,
)
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from games.equivalence import rules as equivalence
from games.factor_match import rules as factor_match
from games.questions.kinds import FindProduct
from games.quick_check import rules as quick_check
from games.rules.protocol import Focus, Setup
from games.rules.splits import nothing_known
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild
from games.simulation.playing import play
from tests import factories
from tests.analytics.answers import ago, call_7_on_48, set_voided, take_check
from tests.analytics.learning import claims
from tests.analytics.reports.pages import words

SEVENS = ("missing_factor:7:56", 9)
NINES = ("missing_factor:9:72", 6)
TWELVES = ("missing_factor:12:84", 9)
THIRDS = ("missing_numerator:2:3:6", 5)


@pytest.fixture
def children(school_class):
    return [factories.make_student(school_class, name) for name in ("Ada", "Ben", "Cyrus", "Dina")]


def shown(school_class):
    catch_up()
    return [common.example for common in commonest(school_class)[0]]


def page(teacher, school_class):
    catch_up()
    address = reverse("analytics:lesson_starter", args=[school_class.pk])
    return words(factories.client_for(teacher).get(address))


def test_the_three_mistakes_that_most_children_made_are_shown_without_names(
    teacher, school_class, children
):
    for number, child in enumerate(children):
        take_check(child, [TWELVES] * 9 if number == 0 else [SEVENS])
        take_check(child, [THIRDS, NINES] if number < 2 else [THIRDS])
    assert shown(school_class) == [
        WrongPair(((2, 3), (5, 6))),
        WrongFact(7, 9, 56),
        WrongFact(9, 6, 72),
    ]
    text = page(teacher, school_class)
    assert "9 groups of 7 make 63, not 56" in text
    assert "3 of us" in text
    assert "2 of us" not in text
    assert not any(child.given_name in text for child in children)


def test_a_wrong_product_is_built_from_facts_that_the_class_knows(teacher, school_class, children):
    take_check(children[0], [("product:7:8", 54)])
    assert "7 × 8 = 54" in (text := page(teacher, school_class))
    assert "5 × 8 = 40 2 × 8 = 16 40 + 16 = 56" in text

    for child in children:
        take_check(child, [("product:6:8", 48), ("product:5:8", 1)] * 2)
    assert "6 × 8 = 48 1 × 8 = 8 48 + 8 = 56" in page(teacher, school_class)


def test_recent_is_counted_back_from_the_latest_mistake(school_class, student):
    with ago(days=60):
        take_check(student, [NINES])
    with ago(days=40):
        take_check(student, [SEVENS])
    assert shown(school_class) == [WrongFact(7, 9, 56)]


def test_a_wrong_call_is_shared_out_and_put_right(teacher, school_class, children):
    call_7_on_48(*children[:2])
    text = page(teacher, school_class)
    assert "48 in groups of 7 leaves 6 over" in text
    assert "both in the 6 times table" in text


def test_voided_games_and_children_who_have_left_are_not_shown(teacher, school_class, children):
    voided, *_ = (take_check(child, [SEVENS]) for child in children[:3])
    catch_up()
    set_voided(voided)
    students.erase_student(children[1])
    students.move_students([children[2]], factories.make_class(teacher))
    assert commonest(school_class) == ([], None)


def test_with_no_play_or_only_wild_answers_it_says_what_to_do(teacher, school_class, student):
    assert "Set a quick check" in page(teacher, school_class)
    take_check(student, [("missing_factor:7:56", 200), ("missing_numerator:2:3:6", 0)])
    assert "Set a quick check" in page(teacher, school_class)


def test_filling_a_runs_gaps_breaks_a_rule_but_is_not_shown_as_uneven_steps():
    (claim,) = claims.add((1, 2), (5, 6), to=((1, 3), (2, 3), (3, 3)), pattern="equal_steps")
    assert not claim.verdict.ok
    assert read(claim) is None


def examples_from_simulated_play(deal):
    games = [
        (factor_match.RULES, factor_match.HouseRules(), 2),
        (
            equivalence.RULES,
            equivalence.HouseRules(rounds=1, scoring_method=2, run_patterns="equal_steps"),
            2,
        ),
        (quick_check.RULES, quick_check.HouseRules(), 1),
    ]
    for habit in Misconception:
        for rules, house_rules, seats in games:
            focus, child = (
                (Focus(),) * seats,
                SimulatedChild(seed=habit, misconception=habit, known=50),
            )
            setup = Setup(f"{habit}/{deal}", house_rules, rules.deck(house_rules, focus), focus)
            for turn in play(rules, setup, [child] * seats):
                wrong = (c for c in turn.claims if not (c.verdict.ok or c.verdict.slip))
                yield from (found[1] for claim in wrong if (found := read(claim)))


def test_whatever_is_put_on_the_projector_is_a_real_mistake_put_right():
    # The standard quick check asks for no products.
    examples = {read(FindProduct(7, 8).claim(54))[1]}
    for deal in range(20):
        examples |= {example for example in examples_from_simulated_play(deal) if example.drawable}
        if len({type(example) for example in examples}) == 6:
            break
    else:
        pytest.fail("Some kind of mistake is never drawn.")
    for example in examples:
        match example:
            case WrongFact():
                assert example.factor * example.answer == example.product != example.made
            case WrongProduct():
                assert example.groups * example.size != example.given
            case WrongFactor():
                assert any(left_over for *_, left_over in example.shared_out())
            case WrongPair():
                values = {Fraction(*pair) for pair in (example.fractions[0], *example.scaled)}
                assert len(values) == 1
            case WrongRun():
                assert len(steps(example.mended)) == 1
                assert example.repeats or len(steps(example.fractions)) > 1
            case WrongSum():
                total = sum(Fraction(*part) for part in example.parts)
                assert Fraction(*example.stated) < total == Fraction(*example.total)
        template = f"analytics/starter/{example.template}.html"
        context = {"example": example, "split": split_of(example, nothing_known)}
        assert "<svg" in render_to_string(template, context)


def steps(fractions):
    return {Fraction(*b) - Fraction(*a) for a, b in pairwise(fractions)}
