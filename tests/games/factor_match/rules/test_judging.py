import doctest
from pathlib import Path

import pytest

from games.factor_match.rules import judge_call, judge_change, table_factors


@pytest.mark.parametrize(
    ("number", "factors"),
    [(48, {4, 6, 8, 12}), (42, {6, 7}), (12, {2, 3, 4, 6, 12}), (121, {11}), (7, {7})],
)
def test_table_factors_reach_the_number_within_twelve_twelves(number, factors):
    assert table_factors(number) == factors


@pytest.mark.parametrize("number", [0, 1, 13, 26, 156, -12])
def test_a_number_off_the_tables_has_none(number):
    assert table_factors(number) == set()


@pytest.mark.parametrize(
    ("target", "card", "factor", "mistake", "slip"),
    [
        (48, 42, 6, None, False),
        (12, 144, 12, None, False),
        (48, 42, 1, "factor_one", True),
        (48, 42, 2, "beyond_table", True),
        (48, 12, 3, "beyond_table", True),
        (48, 24, 24, "beyond_table", True),
        (48, 42, 7, "one_card_only", False),
        (48, 42, 8, "one_card_only", False),
        (48, 35, 2, "one_card_only", False),
        (48, 42, 5, "neither_card", False),
    ],
)
def test_verdicts_on_a_call(target, card, factor, mistake, slip):
    verdict = judge_call(target, card, factor)
    assert (verdict.ok, verdict.mistake, verdict.slip) == (mistake is None, mistake, slip)


@pytest.mark.parametrize(
    ("factor", "card", "mistake"),
    [(7, 42, None), (2, 48, "beyond_table"), (7, 48, "one_card_only")],
)
def test_after_a_change_only_the_card_is_judged(factor, card, mistake):
    assert judge_change(factor, card).mistake == mistake


def test_zero_is_not_a_factor_to_judge():
    with pytest.raises(ValueError, match="1 or more"):
        judge_call(48, 42, 0)


def test_the_examples_in_the_manual_are_true():
    manual = Path(__file__).parents[4] / "docs" / "factor-match.md"
    failed, attempted = doctest.testfile(str(manual), module_relative=False)
    assert attempted > failed == 0
