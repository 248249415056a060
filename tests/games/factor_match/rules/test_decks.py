from collections import Counter

import pytest

from games.factor_match.rules import RULES, HouseRules, standard_deck, table_factors
from games.factor_match.rules.cards import STANDARD, numbers
from games.factor_match.rules.turns import LAST_TURN
from games.rules.protocol import BadDeck, Focus
from tests.games.factor_match.rules.positions import dealt, finished_by_bots


def test_the_standard_deck():
    deck = standard_deck()
    assert Counter(card.kind for card in deck) == {
        "number": 87,
        "change": 6,
        "reverse": 3,
        "skip": 3,
    }
    copies = Counter(card.number for card in deck)
    assert [copies[number] for number in (4, 24, 48, 56, 121, None)] == [1, 4, 4, 2, 1, 12]
    RULES.check_deck(STANDARD)


@pytest.mark.parametrize(("seats", "size"), [(2, 7), (3, 7), (4, 6), (5, 6), (6, 5)])
def test_hands_shrink_as_the_group_grows(seats, size):
    assert RULES.standing(dealt(seats)).cards_left == (size,) * seats


def test_the_first_target_is_a_number_even_in_a_deck_of_action_cards():
    deck = ("6", "6", *["skip"] * 29)
    assert {dealt(6, str(seed), deck).target for seed in range(10)} == {6}


def test_the_first_turn_is_drawn_by_lot_unless_it_is_given():
    assert {dealt(3, str(seed)).seat for seed in range(20)} == {0, 1, 2}
    assert {dealt(3, str(seed), first_seat=2).seat for seed in range(5)} == {2}


@pytest.mark.parametrize(
    ("deck", "code", "facts"),
    [
        (STANDARD[:30], "too_small", {"size": 30, "least": 31}),
        (STANDARD * 3, "too_large", {"size": 297, "most": 200}),
        ((*STANDARD, "0"), "zero", {}),
        ((*STANDARD, "13"), "off_the_tables", {"card": "13"}),
        ((*STANDARD, "1"), "off_the_tables", {"card": "1"}),
        ((*STANDARD, "joker"), "unknown_card", {"card": "joker"}),
        ((*STANDARD, "²"), "unknown_card", {"card": "²"}),
        (("25", "49", *["skip"] * 29), "no_play", {}),
        (("change",) * 40, "no_play", {}),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(deck, code, facts):
    with pytest.raises(BadDeck) as refusal:
        RULES.check_deck(deck)
    assert (refusal.value.code, refusal.value.facts) == (code, facts)


@pytest.mark.parametrize(
    "deck",
    [
        ("6", "6", *["skip"] * 29),
        ("121", "49", "25", *["4"] * 28),
        (*["49"] * 15, *["25"] * 15, "change"),
    ],
)
def test_even_a_wretched_deck_that_is_allowed_ends(deck):
    RULES.check_deck(deck)
    for seats in RULES.seats:
        end = finished_by_bots(dealt(seats, deck=deck), *["medium"] * seats)
        assert end.turn <= LAST_TURN + 1
        assert RULES.cards(end) == Counter(deck)


def sevens(cards):
    return sum(7 in table_factors(number) for number in numbers(cards))


@pytest.mark.parametrize("focus", [Focus(), Focus(families=(3,)), Focus(times_tables=(1, 13))])
def test_no_times_table_to_focus_on_gives_the_standard_deck_and_a_plain_deal(focus):
    assert RULES.deck(HouseRules(), [focus, Focus()]) == STANDARD
    assert dealt(focus=(focus, Focus())) == dealt()


@pytest.mark.parametrize("table", range(2, 13))
def test_a_focused_deck_keeps_its_size_its_action_cards_and_every_table(table):
    focus = (Focus((table,)), Focus())
    deck = RULES.deck(HouseRules(), focus)
    RULES.check_deck(deck)
    assert (len(deck), deck[87:]) == (99, STANDARD[87:])
    assert sum(table in table_factors(number) for number in numbers(deck)) >= 43
    assert dealt(focus=focus).tables == tuple(range(2, 13))


def test_the_deal_favours_the_child_and_the_seat_that_hands_them_targets():
    focus = (Focus(), Focus((7,)), Focus())
    deals = [dealt(seed=str(seed), focus=focus, deck=STANDARD).hands for seed in range(20)]
    before, child, other = (sum(sevens(hands[seat]) for hands in deals) for seat in range(3))
    assert min(before, child) > 2 * other


@pytest.mark.parametrize("seats", RULES.seats)
def test_a_whole_group_on_the_sevens_still_has_cards_to_rule_out(seats):
    hands = [
        hand
        for seed in range(5)
        for hand in dealt(seats, str(seed), focus=(Focus((7,)),) * seats).hands
    ]
    assert all(sevens(hand) <= len(hand) - 2 for hand in hands)
    assert sum(map(sevens, hands)) > sum(map(len, hands)) / 2


def test_a_focus_can_be_dealt_from_a_teachers_deck_that_holds_nothing_else():
    deck = ("14", "49") * 16
    assert RULES.cards(dealt(6, deck=deck, focus=(Focus((7,)),) * 6)) == Counter(deck)
