"""Every kind of question can be asked, and put right with a picture."""

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.questions.cards import read
from games.questions.kinds import KINDS
from games.rules.splits import Split
from games.templatetags.arrays import array, split_array
from games.waiting.offers import Offer

WORKED = {
    "product:7:8": "7 × 8 = 56 5 × 8 = 40 2 × 8 = 16 40 + 16 = 56",
    "missing_factor:6:72": "6 × 12 = 72 10 × 6 = 60 2 × 6 = 12 60 + 12 = 72",
    "quotient:7:35": "35 ÷ 7 = 5 4 × 7 = 28 1 × 7 = 7 28 + 7 = 35",
    "common_factor:42:35": "7 × 6 = 42 7 × 5 = 35",
    "missing_numerator:3:4:24": "3 4 = 18 24",
    "equivalent_or_not:2:3:3:4": "2 3 is not the same as 3 4",
}


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


def test_every_kind_has_an_example_here():
    assert {type(read(card)) for card in WORKED} == set(KINDS)


@pytest.mark.parametrize("card", WORKED)
def test_a_question_shows_its_own_numbers_and_no_other(card):
    question = read(card)
    html = render_to_string("games/questions/question.html", {"question": question})
    cards = words(html.partition('class="equation')[2].partition(">")[2]).split()
    assert sorted(int(word) for word in cards if word.isdigit()) == sorted(question.numbers)
    assert ("card blank" in html) != question.is_yes_or_no


@pytest.mark.parametrize(("card", "worked"), WORKED.items())
def test_a_correction_gives_the_right_answer_and_a_picture(card, worked):
    last = {"question": read(card), "given": 1}
    html = render_to_string("games/questions/correction.html", {"last": last})
    text, picture, _ = html.partition("</h2>")[2].partition("<svg")
    assert (words(text), picture) == (worked, "<svg")


@pytest.mark.parametrize(
    ("card", "from_play", "wording"),
    [
        ("missing_numerator:3:4:12", False, "Make the fractions equal."),
        ("missing_numerator:3:4:12", True, "Match this one from the game."),
        ("missing_numerator:9:12:4", False, "Simplify the fraction."),
        ("missing_numerator:9:12:4", True, "Simplify this one from the game."),
    ],
)
def test_a_waiting_question_says_what_to_do_with_its_fraction(card, from_play, wording):
    offer = Offer(read(card), from_play=from_play)
    context = {"question": offer.question, "offer": offer}
    assert wording in render_to_string("games/questions/question.html", context)


@pytest.mark.parametrize(
    ("arguments", "gold"), [((56, 8, 40), 16), ((40, 8, 40), 0), ((48, 7, 48), 6), ((56, 8, 48), 8)]
)
def test_an_array_has_one_counter_for_each_and_marks_the_second_part(arguments, gold):
    picture = array(*arguments)
    assert (picture.count("<rect"), picture.count('rx="2"')) == (arguments[0], gold)


def test_an_array_says_what_is_left_over():
    assert "6 groups of 7, with 6 left over" in array(48, 7, 48)


def test_groups_that_are_taken_away_are_drawn_and_crossed_out():
    picture = split_array(Split(8, 10, -1))
    assert (picture.count("<rect"), picture.count("l20 20")) == (80, 8)
    assert "10 groups of 8, with 1 of the groups crossed out" in picture
