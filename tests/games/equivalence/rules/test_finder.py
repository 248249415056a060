from collections import Counter
from fractions import Fraction
from itertools import chain

from hypothesis import given, settings
from hypothesis import strategies as st

from games.equivalence.rules import Pattern, Row, find_plays, standard_deck, wide_deck
from tests.games.equivalence.rules import brute_force
from tests.games.equivalence.rules.positions import claim_of, position, repeatable

ROWS = (
    Row(((1, 2), (2, 4)), None, 0),
    Row(((1, 3), (1, 2), (2, 3)), Pattern.EQUAL_STEPS, 0),
    Row(((1, 4), (2, 4), (3, 4)), Pattern.EQUAL_STEPS, 0),
    Row(((1, 2), (1, 3), (1, 4)), Pattern.SAME_TOP, 0),
    Row(((1, 1), (1, 2), (1, 3)), Pattern.SAME_TOP, 0),
    Row(((1, 4), (1, 2), (2, 2)), Pattern.MULTIPLES, 0),
)


def values(fractions):
    return tuple(sorted(Fraction(*pair) for pair in fractions))


def every_play(hand):
    for laid in brute_force.ways_to_lay(hand, 1):
        for place, row in enumerate(ROWS):
            if brute_force.is_addition(row.fractions, laid, row.pattern):
                yield row.pattern, place, values(laid)
    for laid in brute_force.ways_to_lay(hand, 2):
        if brute_force.is_string(laid):
            yield None, None, values(laid)
    for laid in brute_force.ways_to_lay(hand, 3):
        yield from ((p, None, values(laid)) for p in Pattern if brute_force.run_steps(laid, p))


@settings(repeatable, max_examples=40)
@given(st.lists(st.sampled_from(standard_deck()), min_size=6, max_size=7))
def test_the_finder_lists_once_each_play_that_brute_force_finds(hand):
    found = [(play.pattern, play.row, values(play.fractions)) for play in find_plays(hand, ROWS)]
    assert Counter(found) == Counter(set(every_play(hand)))


def test_every_play_found_in_a_thirty_card_hand_can_be_laid():
    hand = tuple(wide_deck()[:60:2])
    state, plays = position(hand, (1,), rows=ROWS), list(find_plays(hand, ROWS))
    assert len(plays) > 300
    for play in plays:
        assert Counter(chain(*play.fractions)) <= Counter(hand)
        assert claim_of(state, play.move).verdict.ok


def test_many_copies_of_one_card_do_not_confuse_the_count():
    assert [play.fractions for play in find_plays([2] * 40 + [3])] == []
    assert ((2, 3), (2, 3)) in [play.fractions for play in find_plays([2] * 40 + [3, 3])]
