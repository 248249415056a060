from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.equivalence import rules as equivalence
from games.equivalence.rules import RULES, Move
from games.equivalence.rules.decks import CARD_NAMES
from games.equivalence.rules.totals import read_total, write_total
from games.rules.protocol import IllegalMove
from tests.games.equivalence.rules import brute_force
from tests.games.equivalence.rules.positions import adding_up, claim_of, repeatable

HAND = (1, 1, 2, 2, 3, 8)
FRACTIONS = ((1, 8), (1, 3), (2, 2))


def test_a_total_is_judged_exactly():
    assert equivalence.judge_total(FRACTIONS, Fraction(35, 24)).ok
    assert equivalence.judge_total([(1, 2), (2, 8), 1, 3], Fraction(19, 4)).ok
    nearly = equivalence.judge_total([(1, 3)], Fraction(1 / 3))
    assert (nearly.mistake, nearly.slip) == ("wrong_total", False)


def test_the_best_arrangement_is_the_smallest_cards_over_the_largest():
    assert equivalence.best_arrangement(HAND) == ((1, 2), (1, 3), (2, 8))
    assert equivalence.best_total(list(HAND)) == Fraction(13, 12)
    assert equivalence.best_total([]) == 0


@repeatable
@given(st.lists(st.sampled_from(equivalence.wide_deck()), max_size=7))
def test_no_arrangement_beats_the_best_one(hand):
    assert equivalence.best_total(hand) == min(brute_force.totals(hand))
    parts = equivalence.best_arrangement(hand)
    used = [card for part in parts for card in (part if isinstance(part, tuple) else [part])]
    assert Counter(used) == Counter(hand)


@pytest.mark.parametrize("written", ["1 11/24", " 35 / 24 ", "70/48", "1  22/48", "0 35/24"])
def test_a_total_may_be_written_in_any_equivalent_way(written):
    assert claim_of(adding_up(HAND, ()), Move("total", FRACTIONS, total=written)).verdict.ok


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("1/0", "total_over_zero"),
        ("abc", "total_unreadable"),
        ("1.5", "total_unreadable"),
        ("-2", "total_unreadable"),
        ("1/2/3", "total_unreadable"),
        ("²", "total_unreadable"),
        ("9" * 500, "total_too_long"),
        ("  ", "total_missing"),
    ],
)
def test_a_total_that_cannot_be_read_is_refused_and_is_no_mistake(written, code):
    with pytest.raises(IllegalMove, match=code):
        RULES.apply(adding_up(HAND, ()), 0, Move("total", FRACTIONS, total=written))


@repeatable
@given(st.text() | st.text("0123456789 /", max_size=8) | st.text("019 /⁄.-e٣\n", max_size=45))
def test_any_text_is_either_judged_as_a_number_or_refused_with_the_game_unchanged(written):
    state = adding_up(HAND, ())
    try:
        claim = claim_of(state, Move("total", FRACTIONS, total=written))
    except IllegalMove as refusal:
        code = refusal.code
    else:
        code = None
        assert claim.verdict.ok == (Fraction(*claim.detail["stated"]) == Fraction(35, 24))
    assert code is None or code.startswith("total_")
    assert state == adding_up(HAND, ())


@repeatable
@given(st.lists(st.sampled_from(sorted(map(int, CARD_NAMES))), min_size=1, max_size=80))
def test_the_true_total_of_any_hand_can_be_written_and_read_back(hand):
    for total in (equivalence.best_total(hand), Fraction(sum(hand))):
        assert Fraction(*read_total(write_total(total))) == total
