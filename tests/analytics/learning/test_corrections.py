from dataclasses import replace

import pytest

from analytics.learning.reviews import due_reviews
from games.rules.claims import Help
from tests.analytics.learning.claims import answer, call, fact, numerator, string, wrong_fact

CORRECTIONS = {
    "a wrong answer": wrong_fact(7, 8),
    "a wrong second try": [replace(wrong_fact(8, 7)[0], try_number=2)],
    "a play that was shown": [replace(fact(7, 8)[0], help=Help.SHOWN)],
    "a common factor not found": answer("common_factor:56:49", 2),
}
ROUTES = {
    "the same question": fact(7, 8),
    "turned round": fact(8, 7),
    "plain recall": answer("product:8:7", 56),
    "division": answer("quotient:7:56", 8),
    "a card": call(56, on=56, factor=7),
}


@pytest.mark.parametrize("correction", CORRECTIONS)
@pytest.mark.parametrize("route", ROUTES)
def test_a_right_answer_just_after_a_correction_is_no_evidence(child, correction, route):
    child.makes(CORRECTIONS[correction])
    child.waits(minutes=10)
    before = child.mastery.fact(7, 8)
    child.makes(ROUTES[route])
    assert child.mastery.fact(7, 8) == replace(before, right=1)


def test_the_next_day_it_is_evidence_again(child):
    child.makes(wrong_fact(7, 8))
    child.waits(days=1)
    before = child.mastery.fact(7, 8).mean
    child.makes(fact(7, 8))
    assert child.mastery.fact(7, 8).mean > before + 0.2


def test_getting_it_wrong_again_still_counts(child):
    child.makes(wrong_fact(7, 8))
    before = child.mastery.fact(7, 8).mean
    child.makes(wrong_fact(7, 8))
    assert child.mastery.fact(7, 8).mean < before


def test_the_other_card_of_a_call_is_still_fresh(child):
    child.makes(wrong_fact(7, 8), call(56, on=63, factor=7))
    assert child.mastery.fact(7, 9).evidence > 0


def test_the_mistake_still_comes_back_in_the_next_check(child):
    child.makes(wrong_fact(7, 8), fact(7, 8))
    assert len(due_reviews(child.record, child.now.timestamp())) == 1


@pytest.mark.parametrize(
    "route", [numerator(3, 4, 3), string((3, 4), (9, 12)), answer("missing_numerator:9:12:4", 3)]
)
def test_the_same_goes_for_a_fraction(child, route):
    child.makes(numerator(3, 4, 3, given=11))
    before = child.mastery.of("family:4")
    child.makes(route)
    assert child.mastery.of("family:4") == replace(before, right=1)


def test_only_the_last_few_minutes_corrections_are_kept(child):
    child.lacks(7)
    child.waits(days=1)
    child.makes(wrong_fact(6, 6))
    assert list(child.record.corrected) == ["fact:6x6"]
