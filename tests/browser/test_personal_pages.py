import re

import pytest
from playwright.sync_api import expect

from analytics.totals.catch_up import catch_up
from tests import factories
from tests.analytics.answers import adding_the_same, facts, take_check
from tests.browser.accessibility import scrolls_sideways, violations


@pytest.fixture
def busy_student(transactional_db, school_class):
    """With the longest name and plenty to say."""
    student = factories.make_student(school_class, "Wilhelmina " * 9, family_name="W" * 100)
    take_check(student, facts(7, right=False) + facts(8, right=False) + adding_the_same())
    take_check(student, facts(2, right=True) + facts(5, right=True) + adding_the_same())
    catch_up()
    return student


def test_a_child_turns_a_card_over_on_a_phone(busy_student, open_page):
    page = open_page(busy_student, "/my-progress", viewport={"width": 390, "height": 844})
    card = page.locator(".flash-cards details").first
    one, other = map(int, card.locator("summary").inner_text().split("×"))
    expect(card.get_by_text(f"= {one * other}")).to_be_hidden()
    card.locator("summary").press("Enter")
    expect(card.get_by_text(f"= {one * other}")).to_be_visible()
    assert not scrolls_sideways(page)
    assert not violations(page)


def test_each_child_prints_on_one_side_of_either_paper(
    busy_student, student, open_page, teacher, school_class
):
    page = open_page(teacher, f"/classes/{school_class.pk}/parents")
    assert not violations(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
