import pytest

from games.quick_check.rules import RULES, HouseRules, Move
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import BadDeck, Focus, IllegalMove, Setup
from games.rules.verdicts import Mistake


def start(*cards):
    return RULES.start(Setup("seed", HouseRules(), cards, (Focus(),)))


def answer(state, given):
    return RULES.apply(state, 0, Move("answer", given))


@pytest.mark.parametrize(
    ("card", "given", "mistake"),
    [
        ("missing_factor:6:42", 7, None),
        ("missing_factor:6:42", 36, Mistake.WRONG_FACT),
        ("common_factor:24:36", 4, None),
        ("common_factor:24:36", 12, None),
        ("common_factor:24:36", 1, Mistake.FACTOR_ONE),
        ("common_factor:24:36", 2, Mistake.BEYOND_TABLE),
        ("common_factor:24:36", 8, Mistake.ONE_CARD_ONLY),
        ("common_factor:24:36", 7, Mistake.NEITHER_CARD),
        ("missing_numerator:3:4:24", 18, None),
        ("missing_numerator:3:4:24", 0, Mistake.WRONG_ANSWER),
        ("equivalent_or_not:2:3:4:6", 1, None),
        ("equivalent_or_not:2:3:4:6", 0, Mistake.WRONG_ANSWER),
        ("equivalent_or_not:2:3:3:4", 0, None),
        ("equivalent_or_not:2:3:3:4", 1, Mistake.WRONG_ANSWER),
    ],
)
def test_each_answer_is_one_claim_with_a_verdict(card, given, mistake):
    outcome = answer(start(card), given)
    assert [claim.verdict.mistake for claim in outcome.claims] == [mistake]
    assert RULES.view(outcome.state, 0).last.right == (mistake is None)


def test_there_is_one_try_and_then_the_right_answer_is_shown():
    state = answer(start("missing_numerator:3:4:24", "missing_factor:2:10"), 21).state
    view = RULES.view(state, 0)
    assert view.question.card == "missing_factor:2:10"
    assert (view.done, view.total, view.right) == (1, 2, 0)
    assert (view.last.given, view.last.right_answers) == (21, (18,))
    assert view.last.question.fractions == ((3, 4), (18, 24))


def test_a_stand_in_passes_and_claims_nothing():
    state = start("missing_factor:6:42")
    outcome = RULES.apply(state, 0, RULES.stand_in_move(RULES.view(state, 0), Dice()))
    assert outcome.claims == ()
    assert RULES.view(outcome.state, 0).right == 0


def test_finishing_is_winning_whatever_the_answers():
    state = answer(start("missing_factor:6:42"), 9).state
    assert RULES.standing(state).winners == (0,)
    with pytest.raises(IllegalMove, match="not_your_turn"):
        answer(state, 7)


@pytest.mark.parametrize(
    ("card", "given"),
    [
        ("missing_factor:6:42", None),
        ("missing_factor:6:42", -1),
        ("missing_numerator:3:4:24", 1000),
        ("common_factor:24:36", 0),
        ("equivalent_or_not:2:3:4:6", 2),
    ],
)
def test_an_answer_that_the_pad_cannot_give_is_refused_and_not_marked(card, given):
    with pytest.raises(IllegalMove, match="no_answer"):
        answer(start(card), given)


@pytest.mark.parametrize(
    "card",
    [
        "42",
        "call:6:42",
        "missing_factor:5:42",
        "missing_factor:6:42:7",
        "common_factor:25:49",
        "missing_numerator:3:4:10",
        "equivalent_or_not:1:0:2:4",
    ],
)
def test_a_question_with_no_answer_is_refused_by_name(card):
    with pytest.raises(BadDeck) as refused:
        RULES.check_deck((card,))
    assert refused.value.facts == {"card": card}


@pytest.mark.parametrize("topic", Subject)
@pytest.mark.parametrize("focus", [Focus(), Focus((7,), (8,)), Focus((2, 12), (1, 36))])
def test_the_deck_for_a_new_child_has_twenty_sound_questions(topic, focus):
    deck = RULES.deck(HouseRules(topic), [focus])
    RULES.check_deck(deck)
    assert len(deck) == 20
