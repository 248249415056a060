import re

from django.db import transaction
from playwright.sync_api import expect

from analytics.totals.catch_up import catch_up
from games.lessons import controls
from games.models import Game
from tests import factories
from tests.analytics.answers import adding_the_same, facts, take_check
from tests.browser.accessibility import violations


def test_a_struggling_class_of_32_fits_one_sheet(open_page, teacher, school_class):
    lesson = controls.start(factories.make_assignment(school_class))
    with transaction.atomic():
        for number in range(32):
            child = factories.make_student(school_class, f"Charlotte {number}")
            tables = (2 + (number + step) % 11 for step in (0, 4))
            wrong = [each for table in tables for each in facts(table, right=False)[:8]]
            take_check(child, wrong + adding_the_same())
        Game.objects.update(lesson=lesson)
    catch_up()

    page = open_page(teacher, f"/classes/{school_class.pk}/lessons/{lesson.pk}/end")
    page.get_by_role("button", name="End the lesson").click()
    expect(page.get_by_role("heading", name="Who needs which fractions")).to_be_visible()
    page.wait_for_load_state()
    assert page.locator(".needs .who a").count() > 64
    page.get_by_role("button", name="Set tomorrow’s practice").click()
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert not violations(page)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
