from benchmarks import practice
from games.factor_match import rules as factor_match
from games.factor_match.rules import HouseRules


def test_a_focused_deal_doubles_the_practice_without_longer_games():
    figures = practice.measure(150, seed=1, house_rules=HouseRules())
    assert figures["focus_gain"] >= 2
    assert figures["length_ratio"] <= 1.25


def test_the_benchmark_finds_no_gain_when_the_focus_is_ignored(monkeypatch):
    monkeypatch.setattr(factor_match.focus, "_tables", lambda focus: frozenset())
    figures = practice.measure(20, seed=1, house_rules=HouseRules())
    assert (figures["focus_gain"], figures["length_ratio"], figures["weak_win_ratio"]) == (1, 1, 1)
