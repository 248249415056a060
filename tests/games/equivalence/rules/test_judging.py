from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.equivalence import rules as equivalence
from games.equivalence.rules.judging import family_of
from tests.games.equivalence.rules import brute_force
from tests.games.equivalence.rules.positions import repeatable

PATTERNS = ["equal_steps", "same_top", "multiples"]
cards = st.sampled_from([1, 2, 3, 4, 6, 8, 12])
fractions = st.tuples(cards, cards)


@st.composite
def runs(draw, pattern, length):
    """A right run in order, with its fractions not always in lowest terms."""
    start, step = Fraction(*draw(fractions)), Fraction(*draw(fractions))
    times = draw(st.integers(2, 4))
    values = [
        start * times**n if pattern == "multiples" else start + step * n for n in range(length)
    ]
    scaled = [(value, draw(st.integers(1, 3))) for value in values]
    pairs = [(value.numerator * scale, value.denominator * scale) for value, scale in scaled]
    return [pair[::-1] for pair in pairs] if pattern == "same_top" else pairs


@pytest.mark.parametrize(
    ("string", "mistake", "slip"),
    [
        ([(3, 2), (6, 4)], None, False),
        ([(3, 2), (6, 4), (9, 6)], None, False),
        ([(2, 3), (2, 3)], None, False),
        ([], "too_few", True),
        ([(2, 2)], "too_few", True),
        ([(2, 3), (3, 4)], "not_equivalent", False),
        ([(3, 4), (4, 3)], "not_equivalent", False),
        ([(2, 2), (3, 3), (3, 4)], "not_equivalent", False),
        ([(2, 2), (3, 3)], "equals_one", True),
    ],
)
def test_a_string_is_two_or_more_equivalent_fractions_not_worth_one(string, mistake, slip):
    verdict = equivalence.judge_string(string)
    assert (verdict.ok, verdict.mistake, verdict.slip) == (mistake is None, mistake, slip)


@pytest.mark.parametrize(
    ("run", "right_as"),
    [
        ([(1, 3), (1, 2), (2, 3), (5, 6)], "equal_steps"),
        ([(1, 3), (1, 2), (2, 3)], "equal_steps"),
        ([(1, 3), (2, 3), (3, 3)], "equal_steps"),
        ([(3, 3), (1, 3), (2, 3)], "equal_steps"),
        ([(1, 2), (1, 3), (1, 4)], "same_top"),
        ([(2, 4), (1, 3), (3, 12)], "same_top"),
        ([(1, 8), (1, 4), (1, 2)], "multiples"),
        ([(1, 4), (2, 4), (4, 4)], "multiples"),
        ([(1, 2), (2, 3), (3, 4)], None),
        ([(4, 9), (2, 3), (1, 1)], None),
    ],
)
def test_a_run_is_judged_by_value_against_the_pattern_named(run, right_as):
    assert equivalence.judge_run(run).ok == bool(right_as)
    for pattern in PATTERNS:
        expected = None if pattern == right_as else "no_pattern"
        assert equivalence.judge_run(run, pattern=pattern).mistake == expected


def test_a_short_run_is_a_slip_before_a_repeated_value_is_wrong_maths():
    assert equivalence.judge_run([(1, 2), (2, 4)]).mistake == "too_few"
    repeated = equivalence.judge_run([(1, 2), (2, 4), (3, 4)])
    assert (repeated.mistake, repeated.slip) == ("repeated_value", False)


@pytest.mark.parametrize(
    ("added", "mistake"),
    [
        ([(5, 6)], None),
        ([(2, 12)], None),
        ([(6, 6), (1, 6), (5, 6)], None),
        ([(6, 6)], "no_pattern"),
        ([(5, 12), (7, 12)], "no_pattern"),
        ([(3, 6)], "repeated_value"),
    ],
)
def test_a_run_grows_at_either_end_and_keeps_its_step(added, mistake):
    sixths = [(1, 3), (1, 2), (2, 3)]
    assert equivalence.judge_addition(sixths, added, "equal_steps").mistake == mistake


@pytest.mark.parametrize(
    ("laid", "pattern", "family"),
    [
        ([(6, 8), (9, 12)], None, 4),
        ([(2, 3), (3, 4)], None, 3),
        ([(4, 2), (6, 3)], None, 1),
        ([(1, 3), (1, 2), (2, 3)], "equal_steps", 6),
        ([(1, 2), (1, 3), (1, 4)], "same_top", None),
        ([(1, 8), (1, 4), (1, 2)], "multiples", None),
    ],
)
def test_a_family_is_that_of_a_strings_first_fraction_or_of_a_runs_step(laid, pattern, family):
    assert family_of(laid, pattern) == family


def test_a_fraction_over_zero_is_refused_by_name():
    with pytest.raises(ValueError, match="3/0"):
        equivalence.judge_string([(3, 0), (6, 0)])


def test_every_pair_of_small_fractions_is_judged_as_brute_force_judges_it():
    small = [(top, bottom) for top in range(1, 13) for bottom in range(1, 13)]
    for string in ([one, other] for one in small for other in small):
        assert equivalence.judge_string(string).ok == brute_force.is_string(string)


@repeatable
@given(fractions, st.lists(st.integers(1, 4), max_size=4), st.lists(fractions, max_size=1))
def test_longer_strings_agree_with_brute_force(value, scales, strays):
    string = [(value[0] * scale, value[1] * scale) for scale in scales] + strays
    assert equivalence.judge_string(string).ok == brute_force.is_string(string)


@repeatable
@given(st.data(), st.sampled_from(PATTERNS), st.integers(2, 4), st.lists(fractions, max_size=1))
def test_right_and_nearly_right_runs_agree_with_brute_force(data, made_as, length, strays):
    run = data.draw(st.permutations(data.draw(runs(made_as, length)) + strays))
    fits = [pattern for pattern in PATTERNS if brute_force.run_steps(run, pattern)]
    assert [each for each in PATTERNS if equivalence.judge_run(run, each).ok] == fits
    assert equivalence.judge_run(run).ok == bool(fits)


@repeatable
@given(st.data(), st.sampled_from(PATTERNS))
def test_additions_agree_with_brute_force(data, pattern):
    run = data.draw(runs(pattern, 7))
    added = data.draw(st.lists(st.sampled_from(run) | fractions, min_size=1, max_size=2))
    verdict = equivalence.judge_addition(run[2:5], added, pattern)
    assert verdict.ok == brute_force.is_addition(run[2:5], added, pattern)
