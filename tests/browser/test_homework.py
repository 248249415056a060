"""Setting homework, and playing it with a classmate, through the pages alone."""

from playwright.sync_api import expect

from games.models import Assignment, Game
from tests import factories
from tests.browser.accessibility import violations
from tests.server import wait_until


def test_two_children_find_their_homework_and_each_other(open_page, teacher, school_class):
    ada, ben = (
        open_page(factories.make_student(school_class, name), "/play") for name in ("Ada", "Ben")
    )
    expect(ada.get_by_text("You’re in!")).to_be_visible()

    page = open_page(teacher, f"/classes/{school_class.pk}/assignments")
    page.get_by_role("link", name="Set an assignment").click()
    page.get_by_label("Title").fill("Sevens")
    page.get_by_label("Let me choose").check()
    expect(page.get_by_label("Quarters", exact=True)).to_be_hidden()
    page.get_by_role("checkbox", name="7", exact=True).check()
    page.get_by_role("button", name="Save the assignment").click()
    progress = page.get_by_role("region", name="Progress", exact=True)
    expect(progress.get_by_role("row", name="Ada")).to_contain_text("Not started")
    assert Assignment.objects.get().focus.times_tables == (7,)

    # Neither child reloads: the work, the invitation and the next game all come to them.
    ada.get_by_role("button", name="Play with classmates").click()
    expect(ben.get_by_text("Ada wants to play Sevens")).to_be_visible()
    assert not violations(ben)
    ben.get_by_role("button", name="Join").click()
    ada.get_by_role("button", name="Start").click()
    expect(ben.locator("#board")).to_have_attribute("data-status", "playing")

    first = Game.objects.get()
    ended_at = factories.play_out(first).game.ended_at
    wait_until(lambda: first.seats.filter(seen_at__gt=ended_at).count() == 2)
    expect(ben.get_by_role("button", name="Play again")).to_be_visible()
    first_url = ada.url
    ada.get_by_role("button", name="Play again").dblclick()
    for child in ada, ben:
        # Not wait_for_url, which fails if one navigation to the new game cancels another.
        expect(child).not_to_have_url(first_url)
    assert ada.url == ben.url
    assert Game.objects.count() == 2

    page.reload()
    expect(progress.get_by_role("row", name="Ben")).to_contain_text("Done")
