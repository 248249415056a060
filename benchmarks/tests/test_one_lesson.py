import json
from itertools import pairwise

import pytest

from analytics.learning.mastery import Level
from benchmarks import one_lesson, one_lesson_children
from benchmarks.one_lesson import GAMES, STRONG, WEAK
from games.simulation.child import SimulatedChild
from games.simulation.lesson import Timing
from games.waiting.offers import REST, REST_AFTER_A_TURN, Amount

FIGURES = ("weak_found", "false_secure", "secure_found", "false_needs_help")
SEVENS = [f"7x{other}" for other in range(2, 13)]


def row(name, **changes):
    return {"id": name, "unknown_facts": [], "slip": 0.02, "slowness": 1.0} | changes


@pytest.fixture
def run(tmp_path, capsys):
    def run(rows, *arguments):
        (tmp_path / "children.json").write_text(json.dumps(rows))
        one_lesson.main(["--children", str(tmp_path / "children.json"), "--json", *arguments])
        return json.loads(capsys.readouterr().out)

    return run


def test_one_lesson_finds_the_table_that_a_child_lacks_and_play_alone_does_not(run):
    rows = [row("a", unknown_facts=SEVENS), row("b"), row("c"), row("d")]
    figures, play_alone = run(rows), run(rows, "--waiting-questions", "off")
    assert figures["levels"]["a"]["7"] == "needs_help"
    assert list(figures["levels"]["b"]) == [str(table) for table in range(2, 13)]
    assert all(100 <= count <= 170 for count in figures["answers"].values())
    assert figures["secure_found"] > 0.8 > 0.5 > play_alone["secure_found"]
    assert max(play_alone["answers"].values()) < 70


def test_the_equivalence_game_is_judged_on_families(run):
    figures = run([row(name) for name in "abcde"], "--game", "equivalence", "--minutes", "5")
    assert all(0 <= figures[name] <= 1 for name in FIGURES)
    assert figures["levels"]["e"].keys() == {"1", "2", "3", "4", "5", "6", "8", "9", "10", "12"}


def test_a_question_takes_its_time_and_leaves_the_rests_clear():
    group = [SimulatedChild(seed=name, known=70, slowness=150) for name in "abcd"]
    for seen in one_lesson.teach(group, GAMES["factor_match"], Timing(300, Amount.SOME)):
        assert len(seen.questions) > 5
        assert seen.answers[-1].seconds <= 300
        for before, answer in pairwise(seen.answers):
            rest = REST_AFTER_A_TURN
            if before.offer:
                rest = REST[Amount.SOME] + (0 if before.claims[0].verdict.ok else 5)
            if answer.offer:
                assert answer.seconds - before.seconds >= rest + 6 - 1e-6
                assert answer.claims[0].try_number == 1 + answer.offer.again


def test_a_question_that_the_turn_interrupts_is_not_answered():
    group = [SimulatedChild(seed=name, known=100) for name in "ab"]
    timing = Timing(600, Amount.PLENTY, question=120)
    seen = one_lesson.teach(group, GAMES["factor_match"], timing)
    assert all(child.answers and not child.questions for child in seen)


def test_wrong_levels_get_bad_figures():
    called = [(WEAK, Level.SECURE), (WEAK, Level.DEVELOPING), (STRONG, Level.NEEDS_HELP)]
    figures = one_lesson.judge_levels(called)
    assert [figures[name] for name in FIGURES] == [0, 0.5, 0, 1]


@pytest.mark.parametrize(("children", "sizes"), [(2, [2]), (5, [5]), (8, [4, 4]), (10, [4, 4, 2])])
def test_nobody_is_left_to_play_alone(children, sizes):
    assert list(map(len, one_lesson_children.in_groups(range(children)))) == sizes


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([row("a")], "at least two"),
        ([row("a"), row("a")], "the same id"),
        ([row("a"), row("b", unknown_facts=["7x13"])], "b has '7x13'"),
        ([row("a"), row("b", slip=4)], "$[1].slip"),
        ({"a": 1}, "Expected `array`"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(run, capsys, rows, message):
    with pytest.raises(SystemExit, match="2"):
        run(rows)
    assert message in capsys.readouterr().err
