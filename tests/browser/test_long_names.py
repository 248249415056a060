from analytics.totals.catch_up import catch_up
from games.lessons import controls
from games.live import presence
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.browser.accessibility import broken_words

NAMES = ["Muhammadyusuf", "Oluwadamilola", "Christopher"]
# A Chromebook, a phone, and the width inside an A4 sheet's margins.
SHOWN_ON = [(1366, "screen"), (390, "screen"), (703, "print")]


def test_a_long_name_is_not_broken_in_the_middle(open_page, teacher, school_class):
    children = [factories.make_student(school_class, f"{name} W.") for name in NAMES]
    take_check(children[0], facts(7, right=True))
    catch_up()
    presence.mark_seen([child.pk for child in children])
    controls.start(factories.make_assignment(school_class))

    def broken(page):
        assert NAMES[0] in page.inner_text("main")
        found = {}
        for width, media in SHOWN_ON:
            page.set_viewport_size({"width": width, "height": 768})
            page.emulate_media(media=media)
            found |= dict.fromkeys(broken_words(page, NAMES), width)
        return found

    joining = open_page(None, "/join")
    joining.get_by_role("textbox").fill(school_class.code)
    joining.keyboard.press("Enter")
    joining.wait_for_url("**/names")
    assert not broken(joining)
    page = open_page(teacher)
    for address in ("lesson", "cards", "report"):
        page.goto(f"/classes/{school_class.pk}/{address}")
        assert not broken(page)
