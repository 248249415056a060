"""From an empty install to a wrong call in the teacher's report, through the pages alone."""

import pytest
from playwright.sync_api import expect

from tests.browser import classroom_steps as steps
from tests.browser.factor_match_player import FactorMatchPlayer, play_to_the_end
from tests.server import wait_until

# Bots would cover for a child whom a slow machine kept waiting.
pytestmark = pytest.mark.parametrize("server_environment", [{"CARDINAL_OFFLINE_COVER": 3600}])


def play_up_to_a_wrong_call(ada, zoe):
    """Nearly every hand allows one at once."""
    while True:
        due = wait_until(lambda: next((player for player in (ada, zoe) if player.is_due), None))
        if due is ada and ada.target and (called := ada.wrong_call()):
            return called
        due.right_move()


def test_a_class_plays_factor_match_and_the_teacher_finds_the_wrong_call(open_page, server):
    teacher = open_page()
    steps.first_run(teacher, server)
    steps.make_class(teacher)
    steps.paste_names(teacher, ["Ada Lovelace", "<b>Zoë</b>"])
    cards = steps.read_cards(teacher)
    teacher.get_by_role("link", name="Assignments").click()
    teacher.get_by_role("link", name="Set an assignment").click()
    teacher.get_by_role("button", name="Save the assignment").click()

    ada, zoe = FactorMatchPlayer(open_page()), FactorMatchPlayer(open_page())
    steps.sign_in(ada.page, cards["Ada L."])
    steps.sign_in(zoe.page, cards["<b>Zoë</b>"])
    ada.page.get_by_role("button", name="Play with classmates").click()
    zoe.page.get_by_role("button", name="Join").click()
    ada.page.get_by_role("button", name="Start").click()
    for player in (ada, zoe):
        player.page.locator("#hand").wait_for()
    expect(ada.page.locator(".players")).to_contain_text("<b>Zoë</b>")

    card, factor = play_up_to_a_wrong_call(ada, zoe)
    hand = zoe.hand
    zoe.page.reload()
    assert zoe.hand == hand
    play_to_the_end(ada, zoe)
    endings = [player.page.locator(".result h2").inner_text() for player in (ada, zoe)]
    assert endings.count("You win!") == 1

    teacher.get_by_role("link", name="Report", exact=True).click()
    cell = teacher.locator(f'tr[data-student="Ada L."] a[data-topic="table:{factor}"]')
    wait_until(lambda: teacher.reload() and cell.count())
    cell.click()
    wrong = teacher.locator('#claims li[data-outcome="wrong"]')
    expect(wrong).to_have_count(1)
    expect(wrong).to_contain_text(f"{card} is not in the {factor} times table")
