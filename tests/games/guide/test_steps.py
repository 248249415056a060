"""Every game's guide, through its real rules."""

from dataclasses import replace

import pytest

from games import catalogue
from games.equivalence.rules import seat_view
from games.equivalence.rules.state import Move as Lay
from games.factor_match.rules import Move
from games.factor_match.rules.state import open_plays
from games.guide.scenes import Miss, Scene
from games.guide.steps import CHILD
from games.rules.dice import Dice
from games.rules.protocol import BotLevel

GUIDED = [name for name, entry in catalogue.entries().items() if entry.guide]


def scenes(name):
    entry = catalogue.entries()[name]
    opening = Scene(entry.rules, entry.guide, 0, entry.guide.deal)
    return [opening.on_to(place) for place in range(len(entry.guide.steps))]


@pytest.mark.parametrize("name", GUIDED)
def test_doing_as_asked_goes_through_every_step_and_wins(name):
    every = scenes(name)
    assert [(scene.place, scene.miss) for scene in every] == [(n, None) for n in range(len(every))]
    assert every[-1].rules.standing(every[-1].state).winners == (CHILD,)


@pytest.mark.parametrize("name", GUIDED)
def test_a_step_asks_for_a_move_just_when_it_is_the_childs_turn_and_in_few_words(name):
    for scene in scenes(name):
        assert (CHILD in scene.rules.standing(scene.state).due) == bool(scene.step.asks)
        assert len(scene.step.says.split()) <= 15


@pytest.mark.parametrize("name", GUIDED)
def test_nobody_in_a_guide_gets_any_maths_wrong(name):
    entry = catalogue.entries()[name]
    rules, state, mistakes = entry.rules, entry.guide.deal, set()
    for step in entry.guide.steps:
        for move in filter(None, [*step.after, step.asks]):
            outcome = rules.apply(state, min(rules.standing(state).due), move)
            state = outcome.state
            mistakes |= {claim.verdict.mistake for claim in outcome.claims}
    assert mistakes == {None}


@pytest.mark.parametrize("name", GUIDED)
def test_any_other_move_leaves_the_child_on_the_step_or_fit_for_the_rest(name):
    for scene in filter(lambda scene: scene.step.asks, scenes(name)):
        view = scene.rules.view(scene.state, CHILD)
        for seed in range(10):
            after = scene.answer(scene.rules.bot_move(view, BotLevel.EASY, Dice(seed)))
            assert after.place == scene.place + (not after.miss)
            assert after.miss or after.on_to(len(scene.guide.steps) - 1).is_last


@pytest.mark.parametrize(
    ("place", "move", "miss"),
    [
        (0, Move("play", 20, 10, 2), Miss.WRONG),
        (0, Move("draw"), Miss.WRONG),
        (0, Move("play", 99, 9, 11), Miss.WRONG),
        (0, Move("play", 12, 3, 4), Miss.ALLOWED),
        (0, Move("play", 20, 5, 4, "skip"), Miss.ALLOWED),
        (0, Move("change", factor=7), Miss.ALLOWED),
        (0, Move("play", 20, 5, 6), None),
        (2, Move("play", 12, 2, 6), Miss.WRONG),
        (7, Move("play", 49, 7, 7), Miss.ALLOWED),
        (8, Move("change", factor=11), None),
    ],
)
def test_how_factor_match_takes_a_move_that_was_not_quite_the_one_asked_for(place, move, miss):
    assert scenes("factor_match")[place].answer(move).miss == miss


@pytest.mark.parametrize(
    ("place", "move", "miss"),
    [
        (0, Lay("string", ((2, 4), (1, 2))), None),
        (0, Lay("string", ((2, 1), (4, 2))), Miss.ALLOWED),
        (0, Lay("pick_up"), Miss.ALLOWED),
        (0, Lay("string", ((1, 2), (3, 4))), Miss.WRONG),
        (2, Lay("add", ((3, 9),), row=0), Miss.WRONG),
    ],
)
def test_how_equivalence_takes_a_move_that_was_not_quite_the_one_asked_for(place, move, miss):
    assert scenes("equivalence")[place].answer(move).miss == miss


def test_a_run_must_be_given_its_own_pattern():
    [scene] = [each for each in scenes("equivalence") if each.step.picture == "fifths"]
    assert scene.answer(replace(scene.step.asks, pattern="same_top")).miss == Miss.WRONG


def test_the_card_asked_for_in_factor_match_has_one_right_call():
    asked = [each for each in scenes("factor_match") if each.step.asks and each.step.asks.card]
    assert len(asked) == 4
    for scene in asked:
        move, state = scene.step.asks, scene.state
        assert open_plays([str(move.card)], state.target, None) == [(move.card, move.factor)]


def test_a_child_is_told_to_pick_up_only_with_nothing_to_lay():
    [scene] = [each for each in scenes("equivalence") if each.step.asks == Lay("pick_up")]
    assert seat_view.plays(scene.rules.view(scene.state, CHILD)) == []
