"""A child at their screen loses no turn and no work without being told."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from games.engine import writer
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.equivalence.rules import Phase
from games.models import Game, Move
from tests import factories
from tests.browser.accessibility import violations
from tests.browser.equivalence_player import EquivalencePlayer
from tests.server import wait_until


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def ada_in(open_page, school_class):
    def seated(**state):
        ada, ben = (factories.make_student(school_class, name) for name in ("Ada", "Ben"))
        house_rules = {"scoring_method": 2}
        game = factories.make_game(ada, ben, rules_name="equivalence", house_rules=house_rules)
        factories.rig(game, **state)
        return game, ada, EquivalencePlayer(open_page(ada, f"/games/{game.pk}"))

    return seated


def warn(game):
    """As the ticker does when the first seat's time is nearly up."""
    snapshot = Snapshot.load(game.pk)
    snapshot.prompts[0] = replace(snapshot.prompts[0], warned_at=snapshot.now)
    Game.objects.update(prompts=to_json(snapshot.prompts), sequence=snapshot.game.sequence + 1)


def test_an_arrangement_and_its_total_outlast_a_reload_and_the_timer(ada_in):
    game, ada, player = ada_in(hands=((4, 5, 12, 12), ()), phase=Phase.ADDING_UP, due=(0,))
    page = player.page
    player.build((4, 12), (5, 12))
    player.write_total("9/1")
    page.reload()
    expect(page.locator("#top")).to_have_value("9")
    expect(page.locator("#bottom")).to_have_value("1")
    # A draft is sent each second, so an earlier one may hold only the first fraction.
    wait_until(
        lambda: [5, 12] in (Snapshot.load(game.pk).prompts[0].draft or {}).get("fractions", ())
    )

    writer.move_for(game.pk, ada.pk)
    page.reload()

    expect(page.locator("#stood-in")).to_contain_text("It handed in your fractions")
    assert str(Snapshot.load(game.pk).state.totals[0]) == "3/4"
    page.click("#noted")
    expect(page.locator("#stood-in")).to_be_hidden()


def test_a_child_is_called_back_from_the_rules_and_asked_before_picking_up(ada_in):
    game, _, player = ada_in(hands=((1, 2, 2, 4), (3, 8)))
    page = player.page
    player.build((1, 2), (2, 4))
    page.click("#how-to-play")
    expect(page.locator("#rules")).to_contain_text("Two cards make a fraction.")
    expect(page.locator("#called-back")).to_have_text("It’s your turn!")
    assert violations(page) == []

    warn(game)
    expect(page.locator("#rules")).to_be_hidden()
    assert violations(page) == []
    page.click("#more-time")
    expect(page.locator("#warning")).to_be_hidden()
    assert Snapshot.load(game.pk).prompts[0].extended_at

    page.click("#pile")
    expect(page.locator("#end-turn")).to_contain_text("Pick up 2")
    page.click("#keep-playing")
    expect(page.locator("#bench button.card")).to_have_count(4)
    assert not Move.objects.exists()
    player.pick_up()
    assert Move.objects.get().data["action"] == "pick_up"
