import pytest
from playwright.sync_api import expect

from classroom.signing_in import joining
from games.models import Claim, Game
from tests import factories
from tests.browser.accessibility import violations

TABLET = {"width": 1024, "height": 768}


@pytest.fixture
def children(transactional_db, school_class):
    return [factories.make_student(school_class, name) for name in ("Ada", "Ben")]


def test_two_children_pass_one_tablet_and_each_claim_is_its_makers(open_page, children):
    ada, ben = children
    page = open_page(None, "/join", viewport=TABLET)
    page.fill("[name=code]", ada.school_class.code)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Share this device").click()
    for child in children:
        page.goto(f"/card#{joining.card_text(child)}")
        page.get_by_role("button", name="Sign me in").click()
        expect(page.locator(".sharers")).to_contain_text(child.display_name)
    page.get_by_role("button", name="We’re all here").click()
    game = factories.make_game(ada, ben)
    factories.rig(game, hands=(("42", "25"), ("49", "121")), played=("48",))
    page.goto(f"/games/{game.pk}")

    for child, card, call in ((ada, "42", "67"), (ben, "49", "77")):
        expect(page.locator("#cover")).to_contain_text(child.display_name)
        expect(page.locator(f"#hand [data-card='{card}']")).to_be_hidden()
        assert not violations(page)
        page.get_by_role("button", name="Show my cards").click()
        # That opens the child's own page, whose cards show before its scripts have come.
        expect(page.locator(f"#hand [data-card='{card}']")).to_be_visible()
        page.wait_for_load_state()
        page.click(f"#hand [data-card='{card}']")
        for number in call:
            page.keyboard.press("Shift")
            page.locator("#pad").get_by_role("button", name=number, exact=True).press("Enter")
    expect(page.locator("#cover")).to_contain_text("Ada")

    made = Claim.objects.filter(game=Game.objects.get()).order_by("pk")
    assert (
        list(made.values_list("student", "in_company"))
        == [(ada.pk, True)] * 2 + [(ben.pk, True)] * 2
    )
    page.goto("/my-progress")
    expect(page.get_by_role("heading", name="Hello, Ada, Ben!")).to_be_visible()
