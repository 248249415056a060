"""Pages that are left open while a teacher acts, or while somebody else takes the device."""

from playwright.sync_api import expect

from games.lessons import controls
from games.live import presence
from tests import factories

PAUSED = "Paused. Eyes on your teacher!"


def test_a_pause_covers_a_finished_game_and_the_rules(open_page, teacher, school_class):
    ada, ben = (factories.make_student(school_class, name) for name in ("Ada", "Ben"))
    presence.mark_seen([ada.pk, ben.pk])
    game = controls.start(factories.make_assignment(school_class)).games.get()
    factories.play_out(game)
    screens = [open_page(ada, f"/games/{game.pk}"), open_page(ben, "/how-to-play/factor_match")]
    monitor = open_page(teacher, f"/classes/{school_class.pk}/lesson")

    monitor.get_by_role("button", name="Pause all").click()
    for screen in screens:
        expect(screen.locator(".sign, .eyes-up").get_by_text(PAUSED)).to_be_visible()
    monitor.get_by_role("button", name="Resume all").click()
    expect(screens[0].get_by_role("button", name="Play again")).to_be_visible()
    expect(screens[1].get_by_text(PAUSED)).to_be_hidden()

    school_class.teachers.remove(teacher)
    expect(monitor.get_by_text("no longer shared with you")).to_be_visible()


def test_a_teachers_tab_does_not_outlive_a_childs_signing_in(
    open_page, server, teacher, school_class
):
    ada = factories.make_student(school_class, "Ada")
    left_open = open_page(teacher, f"/classes/{school_class.pk}/report")
    device = left_open.context
    device.add_cookies(
        [{"name": "sessionid", "value": factories.session_cookie(ada), "url": server.url}]
    )
    device.new_page().goto("/play")
    expect(left_open.get_by_role("heading", name="Hello, Ada!")).to_be_visible()
