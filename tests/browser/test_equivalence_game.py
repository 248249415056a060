"""The Equivalence Game in a real browser: whole games, and what reaches the teacher."""

import pytest
from playwright.sync_api import expect

from analytics.totals.catch_up import catch_up
from games.engine.snapshot import Snapshot
from games.models import Claim, Move
from games.rules.protocol import BotLevel
from tests import factories
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.equivalence_player import EquivalencePlayer

METHOD_TWO = {"rules_name": "equivalence", "house_rules": {"scoring_method": 2, "rounds": 2}}


@pytest.fixture
def server_environment():
    return {"CARDINAL_OFFLINE_COVER": 3600}


@pytest.fixture
def children(school_class):
    return [factories.make_student(school_class, name, no_timers=True) for name in ("Ada", "Ben")]


def spoken(locator):
    return locator.aria_snapshot()


def test_two_rounds_with_challenges_reach_the_teachers_report(open_page, teacher, children):
    game = factories.make_game(*children, **METHOD_TWO)
    hands = ((1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 8), (1, 2, 2, 4, 5, 6))
    factories.rig(game, hands=hands, seed="two rounds")
    ada, ben = (EquivalencePlayer(open_page(child, f"/games/{game.pk}")) for child in children)

    ada.lay_string((1, 2), (2, 3))
    expect(ada.page.get_by_role("img", name="Fraction bars for 1 over 2, 2 over 3")).to_be_visible()
    assert violations(ada.page) == []
    ada.lay_run((1, 3), (1, 2), (2, 3))
    ada.done()
    ben.wait_for("laying")
    ben.add(0, (5, 6))
    expect(ada.page.locator("#row-0 .minis .fraction")).to_have_count(4)
    assert violations(ben.page) == []
    ben.lay_string((1, 2), (2, 4))

    ada.wait_for("adding_up")
    assert violations(ada.page) == violations(ben.page) == []
    ada.state_total("4/13", (1, 8), (1, 3), (2, 2))
    ben.wait_for("challenging")
    assert violations(ben.page) == []
    ben.challenge(0, "1 11/24")

    ada.wait_for("results")
    expect(ben.page.locator("#own-result")).to_contain_text("Well spotted!")
    assert 'cell "4 11 over 24"' in spoken(ada.page.locator("#score-0"))
    assert "1 over 12" in spoken(ada.page.locator("#best"))
    assert violations(ada.page) == []

    while (snapshot := Snapshot.load(game.pk)).due:
        seat = min(snapshot.due)
        (ada, ben)[seat].play_well(snapshot, seat)
    expect(ada.page.get_by_role("columnheader", name="Round 2")).to_be_visible()
    expect(ada.page.locator("#again")).to_be_visible()
    assert violations(ada.page) == []

    catch_up()
    report = open_page(teacher, f"/classes/{children[0].school_class_id}/report")
    for name, topic, outcome, words in [
        ("Ben", "family:6", "right", "Added 56 to the run 13, 12, 23"),
        ("Ada", "family:2", "wrong", "String 12 = 23, but 12 ≠ 23"),
    ]:
        report.click(f'tr[data-student="{name}"] [data-topic="{topic}"]')
        expect(
            report.locator(f'#claims [data-outcome="{outcome}"]', has_text=words)
        ).to_be_visible()
        report.go_back()
    report.goto(f"{report.url.split('?')[0]}/claims")
    for outcome, words in [
        ("wrong", "Ada: Total 18 + 13 + 22 = 413"),
        ("right", "Ben: Challenged"),
    ]:
        expect(
            report.locator(f'#claims [data-outcome="{outcome}"]', has_text=words)
        ).to_be_visible()


def test_a_whole_game_can_be_played_by_keyboard_alone(open_page, children):
    game = factories.make_game(children[0], BotLevel.EASY, **METHOD_TWO)
    factories.rig(game, hands=((1, 1, 2, 2, 3, 3, 5, 6, 9, 12), (1, 2, 2, 4)), seed="keyboard")
    player = EquivalencePlayer(open_page(children[0], f"/games/{game.pk}"), keyboard=True)

    player.play_to_the_end(game)

    expect(player.page.locator("#again")).to_be_focused()
    assert not Move.objects.filter(actor="stand_in").exists()
    assert Claim.objects.filter(kind="run").exists()
    assert not Claim.objects.exclude(mistake="").exists()


def test_the_rules_page_is_accessible_and_fits_a_phone(open_page):
    page = open_page(None, "/how-to-play/equivalence", viewport={"width": 320, "height": 640})
    expect(page.get_by_role("heading", name="Rulings")).to_be_visible()
    assert violations(page) == []
    assert not scrolls_sideways(page)
