import doctest

from tests.server import ROOT


def test_the_examples_in_the_manual_are_true():
    manual = ROOT / "docs" / "equivalence-game.md"
    results = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed
