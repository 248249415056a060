from collections import Counter
from functools import cache

import pytest

from games.equivalence.rules import RULES, HouseRules, plays, standard_deck, wide_deck
from games.equivalence.rules.finder import find_plays
from games.rules.protocol import BadDeck, BotLevel, Focus
from tests.games.equivalence.rules.positions import new_game, played_out

SEEDS = range(20)


def test_both_decks_have_eighty_cards():
    copies = {1: 8, 2: 10, 3: 10, 4: 10, 5: 6, 6: 10, 8: 8, 9: 5, 10: 5, 12: 8}
    assert Counter(standard_deck()) == copies
    assert len(wide_deck()) == 80
    assert {7, 14, 36} <= set(wide_deck())


@pytest.mark.parametrize(("name", "cards"), [("standard", standard_deck()), ("wide", wide_deck())])
def test_with_no_focus_the_deck_is_the_one_that_the_teacher_chose(name, cards):
    assert RULES.deck(HouseRules(deck=name), [Focus(), Focus((7,))]) == tuple(map(str, cards))


@pytest.mark.parametrize("families", [*((family,) for family in range(1, 13)), tuple(range(1, 13))])
def test_a_focused_deck_is_still_eighty_playable_cards(families):
    deck = RULES.deck(HouseRules(), [Focus(families=families)] * 4)
    RULES.check_deck(deck)
    assert len(deck) == 80
    assert {str(family) for family in families} <= set(deck)


def strings_dealt(family, focus):
    views = (RULES.view(new_game(4, seed, focus), seat) for seed in SEEDS for seat in range(4))
    return sum(
        any(play.kind == "string" and play.family(()) == family for play in plays(view))
        for view in views
    )


@pytest.mark.parametrize("family", [4, 5, 6, 7, 8, 12])
def test_a_focused_hand_nearly_always_holds_a_string_in_its_family(family):
    focused = strings_dealt(family, Focus(families=(family,)))
    assert strings_dealt(family, Focus()) < 0.9 * 4 * len(SEEDS) <= focused


@pytest.mark.parametrize("focus", [Focus(), Focus(families=(4,))])
def test_to_practise_patterns_every_hand_is_dealt_a_run_that_has_no_family(focus):
    for seed in SEEDS:
        state = new_game(4, seed, focus, run_patterns="dealt")
        assert sorted(sum(state.hands, state.pile)) == sorted(state.deck)
        for hand in state.hands:
            assert len(hand) == 10
            assert any(play.family(()) is None for play in find_plays(hand))


@cache
def rounds_played(focus):
    """Turns and claims in each family. A few rounds run very long, so it takes many to compare."""
    turns, claims = 0, Counter()
    for seed in range(200):
        for _, _, outcome in played_out(new_game(3, seed, focus, rounds=1), *[BotLevel.MEDIUM] * 3):
            claims.update(claim.family for claim in outcome.claims if claim.telling)
        turns += outcome.state.turn
    return turns, claims


@pytest.mark.parametrize("family", [4, 7])
def test_focused_rounds_practise_the_family_more_and_end_in_about_the_usual_time(family):
    usual_turns, usual_claims = rounds_played(Focus())
    turns, claims = rounds_played(Focus(families=(family,)))
    assert claims[family] > 1.25 * usual_claims[family]
    assert turns <= 1.25 * usual_turns


@pytest.mark.parametrize(
    ("deck", "code"),
    [
        (["1", "2"] * 19, "too_small"),
        (["1", "2"] * 81, "too_large"),
        (["5"] * 40, "no_play"),
        (["1", "2"] * 20 + ["0"], "zero"),
        (["1", "2"] * 20 + ["13"], "off_the_tables"),
        (["1", "2"] * 20 + ["skip"], "unknown_card"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(deck, code):
    with pytest.raises(BadDeck, match=code):
        RULES.check_deck(tuple(deck))
