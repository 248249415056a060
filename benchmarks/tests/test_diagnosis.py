import json
import sys

import pytest

from benchmarks import diagnosis, diagnosis_unusual, term
from games.rules.verdicts import Misconception
from games.simulation.child import SimulatedChild
from tests.analytics.learning.claims import Pupil, total

TARGETS = (
    *("false_secure", "secure_found", "weak_found"),
    *("misconceptions_found", "false_misconceptions"),
)


@pytest.fixture
def printed(monkeypatch, capsys):
    def printed(measure, *arguments):
        monkeypatch.setattr(sys, "argv", ["diagnosis", *arguments])
        diagnosis.command(measure, learners=4)
        return capsys.readouterr().out

    return printed


def test_half_of_the_learners_have_weak_topics_and_a_third_a_misconception():
    children = term.make_children(diagnosis.LEARNERS, "seed")
    weak = [child for child in children if term.weak_topics(child)]
    held = [child.misconception for child in children if child.misconception]
    assert (2 * len(weak), 3 * len(held)) == (len(children), len(children))
    assert {(len(child.weak_tables), len(child.weak_families)) for child in weak} == {(2, 1)}
    assert set(held) == set(Misconception)


def test_wrong_reports_get_bad_figures():
    pupil = Pupil()
    pupil.now = term.END
    pupil.knows(7)
    pupil.makes(*(total((1, 2), (1, n), stated=f"2/{2 + n}") for n in (3, 4, 5)))
    children = [
        SimulatedChild(seed="", weak_tables=(7, 8)),
        SimulatedChild(seed="", misconception=Misconception.INVERTS),
    ]
    levels = diagnosis.judge_levels(children[:1], [pupil.record])
    named = diagnosis.judge_misconceptions(children, [pupil.record] * 2)
    assert (levels["false_secure"], levels["weak_found"], levels["secure_found"]) == (0.5, 0, 0)
    assert (named["misconceptions_found"], named["false_misconceptions"]) == (0, 1)


def test_the_command_prints_every_figure_with_checks_and_for_play_alone(printed, monkeypatch):
    monkeypatch.setattr(term, "LESSONS", 3)
    figures = json.loads(printed(diagnosis.measure, "--json"))
    for name in TARGETS:
        assert 0 <= figures[name] <= 1
        assert 0 <= figures["play_alone"][name] <= 1
    assert figures["check_saving"] > 0
    assert figures["secure_found"] > figures["play_alone"]["secure_found"]


def test_one_lesson_is_too_little_to_give_an_unusual_child_any_level():
    children = term.make_children(4, "seed")
    figures = diagnosis_unusual.judge(children, diagnosis_unusual.CASES["after_one_lesson"])
    assert figures["weak_topics"]["not_enough_yet"] == 1


def test_learners_who_cannot_sit_in_fours_are_refused(printed, capsys):
    with pytest.raises(SystemExit):
        printed(diagnosis.measure, "--learners", "6")
    assert "multiple of four" in capsys.readouterr().err
