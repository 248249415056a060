from collections import Counter
from dataclasses import replace
from fractions import Fraction
from statistics import mean

import pytest

from analytics.learning.corrections import answers_to
from analytics.learning.fraction_forms import bolts_claim
from analytics.learning.topics import FACTS, FAMILIES
from analytics.learning.waiting import choose_waiting_question
from games.questions.cards import read
from games.questions.kinds import FindNumerator, FindProduct, JudgePair
from games.questions.simulated_answers import simulated_answer
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from games.rules.surroundings import Surroundings
from games.simulation.child import SimulatedChild
from games.waiting.offers import Asked
from tests.analytics.learning.claims import TABLES, call, numerator, wrong_fact

ON_TABLES = Surroundings(subject=Subject.TIMES_TABLES)
ON_FRACTIONS = Surroundings(subject=Subject.FRACTIONS)
NO_FOCUS = Focus()
SURE = SimulatedChild(seed="sure", known=100)
PATCHY = SimulatedChild(seed="patchy", weak_tables=(7,), weak_families=(4,))
either_game = pytest.mark.parametrize("around", [ON_TABLES, ON_FRACTIONS], ids=lambda a: a.subject)


# Past the gentle start.
BEGUN = (Asked(FindProduct(2, 1), 2),)


def offer_for(child, around, history=BEGUN, focus=NO_FOCUS, seed=0):
    return choose_waiting_question(child.record, child.now, around, history, focus, Dice(seed))


def sitting(child, around, truth, *, questions=80, focus=NO_FOCUS):
    """Each offer and its answer, as a lesson logs them. With no truth, all are skipped."""
    offers, history = [], []
    for place in range(questions):
        offer = offer_for(child, around, history, focus, place)
        given = truth and simulated_answer(truth, offer.question, Dice(truth.seed, place))
        if given is not None:
            child.makes([replace(offer.question.claim(given), try_number=1 + offer.again)])
        child.waits(seconds=13)
        offers.append(offer)
        history.append(Asked(offer.question, given))
    return offers, history


def facts_in(offers):
    names = {name for offer in offers for name in answers_to(offer.question)}
    return {tuple(map(int, name.removeprefix("fact:").split("x"))) for name in names}


def values_in(question):
    if isinstance(question, JudgePair):
        return {Fraction(*question.numbers[:2]), Fraction(*question.numbers[2:])}
    return {Fraction(question.top, question.bottom)}


@either_game
def test_it_asks_about_the_games_subject_and_mostly_for_typed_answers(child, around):
    offers, _ = sitting(child, around, PATCHY)
    for offer in offers:
        assert read(offer.question.card) == offer.question
        assert offer.question.claim(2).meaning.subject == around.subject
    assert mean(isinstance(offer.question, JudgePair) for offer in offers) < 0.2


@pytest.mark.parametrize(
    ("around", "card"), [(ON_TABLES, "product:2:2"), (ON_FRACTIONS, "missing_numerator:1:2:4")]
)
def test_a_sitting_begins_gently(child, around, card):
    assert offer_for(child, around, history=()).question.card == card


def test_plain_recall_is_the_commonest_question_for_a_child_with_gaps(child):
    offers, _ = sitting(child, ON_TABLES, replace(PATCHY, known=80))
    assert mean(isinstance(offer.question, FindProduct) for offer in offers) > 0.5


def test_it_asks_where_the_beliefs_are_in_doubt(child):
    child.knows(*(n for n in TABLES if n != 7), except_with=[7])
    child.waits(days=1)
    assert all(7 in fact for fact in facts_in([offer_for(child, ON_TABLES)]))


def test_a_familys_mistake_is_followed_up(child):
    child.makes(*(numerator(1, n, by) for n in FAMILIES if n > 1 for by in (2, 3)))
    child.makes(numerator(2, 1, 2), numerator(3, 1, 2), numerator(4, 9, 2, given=1))
    assert offer_for(child, ON_FRACTIONS).question.claim(1).family == 9


def test_it_leans_to_the_assignments_tables(child):
    offers, _ = sitting(child, ON_TABLES, SURE, questions=16, focus=Focus(times_tables=(3,)))
    assert sum(3 in fact for fact in facts_in(offers)) >= 7


def test_it_leans_to_the_assignments_families(child):
    offers, _ = sitting(child, ON_FRACTIONS, SURE, questions=20, focus=Focus(families=(7, 500)))
    assert 6 <= sum(offer.question.claim(1).family == 7 for offer in offers) <= 16


def test_it_springs_from_the_card_just_covered_by_a_fact_that_was_not_shown(child):
    offer = offer_for(child, replace(ON_TABLES, covered=48, shown_facts=((8, 6),)))
    assert offer.from_play
    assert facts_in([offer]) == {(4, 12)}


def test_but_not_where_that_would_tell_us_nothing(child):
    child.knows(4, 6)
    child.waits(days=1)
    assert not offer_for(child, replace(ON_TABLES, covered=48)).from_play


def test_it_springs_from_the_fraction_just_laid(child):
    laid = ((2, 3), (4, 6))
    offer = offer_for(child, replace(ON_FRACTIONS, laid=laid, shown_strings=(laid,)))
    assert (offer.question, offer.from_play) == (FindNumerator(4, 6, 12), True)


def test_a_fraction_laid_in_higher_terms_is_simplified(child):
    offer = offer_for(child, replace(ON_FRACTIONS, laid=((6, 8), (9, 12))))
    assert (offer.question, offer.from_play) == (FindNumerator(9, 12, 4), True)


def test_strings_laid_earlier_give_questions_in_every_form(child):
    strings = (((2, 3), (4, 6)), ((6, 8), (9, 12)), ((1, 5), (2, 10)), ((2, 12), (3, 18)))
    offers, _ = sitting(child, replace(ON_FRACTIONS, shown_strings=strings), SURE, questions=40)
    sprung = [offer.question for offer in offers if offer.from_play]
    assert len(sprung) >= 10
    assert {each.fractions[0] for each in sprung} <= {pair for row in strings for pair in row}
    assert {each.is_yes_or_no for each in sprung} == {True, False}


@pytest.mark.parametrize("known", [0, 30, 80, 100])
def test_no_fraction_question_is_odd_or_asked_more_than_three_times(child, known):
    around = replace(ON_FRACTIONS, laid=((14, 2), (1, 10)))
    offers, _ = sitting(child, around, replace(PATCHY, known=known))
    asked = Counter(offer.question for offer in offers)
    assert max(asked.values()) <= 3
    assert all(question.fractions[1][1] > 1 for question in asked)


@pytest.mark.parametrize("seed", range(20))
def test_bolt_is_never_wildly_wrong(seed):
    claim = bolts_claim(FindNumerator(1, 10, 30), Dice(seed))
    assert claim.other_top < claim.other_bottom


def test_values_over_1_are_kept_for_the_families_that_have_no_others(child):
    offers, _ = sitting(child, replace(ON_FRACTIONS, held=(1, 2, 3, 4)), SURE)
    values = {Fraction(*offer.question.fractions[0]) for offer in offers}
    assert {value.denominator for value in values if value > 1} == {1, 2}


@pytest.mark.parametrize("truth", [SURE, replace(PATCHY, known=30), None])
def test_no_question_is_about_a_number_held_or_to_be_matched_or_a_fact_on_show(child, truth):
    held, targets = (4, 8, 12, 20, 42, 56, 72), tuple(range(9, 109, 9))
    around = replace(ON_TABLES, held=held, targets=targets, covered=56, shown_facts=((12, 7),))
    facts = facts_in(sitting(child, around, truth)[0])
    assert not {one * other for one, other in facts} & {*held, *targets, 84}


@pytest.mark.parametrize("truth", [SURE, replace(PATCHY, known=30), None])
def test_no_fraction_is_one_that_the_hand_can_make_or_has_its_answer_on_show(child, truth):
    held, shown = (1, 2, 3, 6, 8), ((2, 5), (4, 10), (6, 15))
    around = replace(ON_FRACTIONS, held=held, laid=((3, 4), *shown), shown_strings=(shown,))
    in_hand = {Fraction(top, bottom) for top in held for bottom in held}
    for offer in sitting(child, around, truth)[0]:
        assert not values_in(offer.question) & in_hand
        assert not answers_to(offer.question) & {"4/10", "6/15"}


def test_a_mistake_waits_while_it_would_point_to_a_play(child):
    mistake = FindProduct(7, 8)
    history = [Asked(mistake, 54), *(Asked(FindProduct(2, n), 2 * n) for n in TABLES)]
    assert offer_for(child, ON_TABLES, history).question == mistake
    assert offer_for(child, replace(ON_TABLES, held=(56,)), history).question != mistake


def test_with_nothing_fit_to_ask_it_asks_nothing(child):
    assert offer_for(child, replace(ON_TABLES, held=tuple(range(145)))) is None


@either_game
def test_each_wrong_answer_comes_back_later_as_practice(child, around):
    offers, history = sitting(child, around, PATCHY)
    wrong = [place for place in range(50) if not (history[place].right or offers[place].again)]
    assert wrong
    for place in wrong:
        later = [n for n in range(place + 1, 80) if offers[n].question == offers[place].question]
        assert later[0] > place + 5
        assert all(offers[n].again for n in later)


@either_game
@pytest.mark.parametrize("known", [30, 80, 100])
def test_no_answer_is_evidence_after_a_correction_or_soon_after_it_was_given(child, around, known):
    offers, history = sitting(child, around, replace(PATCHY, known=known))
    for place, offer in enumerate(offers):
        seen = [a for n, a in enumerate(history[:place]) if n >= place - 20 or not a.right]
        if any(answers_to(asked.question) & answers_to(offer.question) for asked in seen):
            assert offer.again


@pytest.mark.parametrize("move", [wrong_fact(7, 8), call(56, on=56, factor=7)])
def test_nor_is_a_fact_that_has_just_come_up_in_play(child, move):
    child.makes(move)
    only_56 = replace(ON_TABLES, held=tuple(n for n in range(145) if n != 56))
    assert offer_for(child, only_56).again
    child.waits(days=1)
    assert not offer_for(child, only_56).again


@pytest.mark.parametrize("seed", range(3))
def test_most_answers_are_right_for_a_child_who_knows_only_the_2s_5s_and_10s(child, seed):
    gaps = frozenset(fact for fact in FACTS if not {2, 5, 10} & {*fact})
    offers, history = sitting(child, ON_TABLES, SimulatedChild(seed=str(seed), gaps=gaps))
    assert mean(asked.right for asked in history) >= 0.7
    assert {asked.question for asked in history if not asked.right} & {
        offer.question for offer in offers if offer.again
    }
    assert child.mastery.times_table(7).level == "needs_help"


def test_and_for_a_child_who_knows_half_of_their_fractions(child):
    _, history = sitting(child, ON_FRACTIONS, SimulatedChild(seed="half", known=50))
    assert mean(asked.right for asked in history) >= 0.7


def test_and_for_a_child_who_knows_only_halves_and_holds_one(child):
    others = tuple(family for family in FAMILIES if family != 2)
    truth = SimulatedChild(seed="halves", known=100, weak_families=others, weak_known=0)
    _, history = sitting(child, replace(ON_FRACTIONS, held=(1, 2, 3)), truth)
    assert mean(asked.right for asked in history) >= 0.7


def test_a_child_who_knows_no_facts_is_asked_to_multiply_by_one(child):
    offers, _ = sitting(child, ON_TABLES, SimulatedChild(seed="none", known=0), questions=30)
    assert any(1 in fact for fact in facts_in(offers))


def test_a_child_who_keeps_skipping_gets_easy_ones_and_is_not_pressed(child):
    offers, _ = sitting(child, ON_TABLES, None, questions=12)
    assert not any({6, 7, 8, 9, 12} & {*fact} for fact in facts_in(offers))
    assert len(facts_in(offers)) == 12
    assert not any(offer.again for offer in offers)


def test_a_child_who_knows_every_table_is_stretched(child):
    offers, _ = sitting(child, ON_TABLES, SURE)
    first, rest = (Counter(o.question.kind for o in part) for part in (offers[:8], offers[8:]))
    assert first.keys() <= {"product", "missing_factor"}
    assert rest["quotient"] >= 20
    assert rest["common_factor"] >= 2


def test_a_child_who_knows_their_fractions_is_asked_to_simplify(child):
    offers, _ = sitting(child, ON_FRACTIONS, SURE)
    typed = [offer.question for offer in offers if isinstance(offer.question, FindNumerator)]
    assert sum(question.new_bottom < question.bottom for question in typed) >= 15
