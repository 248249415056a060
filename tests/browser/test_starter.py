from playwright.sync_api import expect

from analytics.totals.catch_up import catch_up
from tests.analytics.answers import take_check
from tests.browser.accessibility import violations


def test_each_mistake_is_revealed_a_step_at_a_time(open_page, teacher, school_class, student):
    take_check(student, [("missing_factor:7:56", 9)] * 2 + [("missing_numerator:2:3:6", 5)])
    catch_up()
    page = open_page(teacher, f"/classes/{school_class.pk}/starter")
    first_picture = page.get_by_role("img", name="9 groups of 7")
    answer = page.locator(".slide").get_by_text("7 × 8 = 56")
    expect(page.get_by_text("7 × 9 = 56")).to_be_visible()
    expect(first_picture).to_be_hidden()

    page.get_by_role("button", name="Show the next step").click()
    expect(first_picture).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("make 63, not 56")
    page.keyboard.press("PageDown")
    expect(answer).to_be_hidden()
    page.keyboard.press("ArrowRight")
    expect(answer).to_be_visible()
    assert not violations(page)
    page.keyboard.press("ArrowLeft")
    expect(answer).to_be_hidden()

    for _ in range(9):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("img", name="Fraction bars for 2 over 3, 4 over 6")).to_be_visible()
    expect(first_picture).to_be_hidden()
    expect(page.get_by_role("button", name="That’s all")).to_be_disabled()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
