from random import Random

from benchmarks import find_plays


def test_the_search_for_a_worst_hand_finds_more_plays_than_a_deal_holds():
    deck = find_plays.DECKS["standard"]
    dealt, richest = (find_plays.richest_hand(deck, Random(1), swaps) for swaps in (0, 40))
    assert len(richest) == 30
    assert find_plays.count_plays(richest, ()) > find_plays.count_plays(dealt, ())


def test_the_benchmark_searches_hands_that_hold_hundreds_of_plays():
    figures = find_plays.measure(find_plays.DECKS["wide"], hands=1, swaps=0, seed=1)
    assert figures["most_plays"] > 500
