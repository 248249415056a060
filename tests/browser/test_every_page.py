"""Every page, as someone who may see it: no accessibility faults, and usable at 200% zoom."""

import pytest

from games.models import Assignment
from tests.browser.accessibility import scrolls_sideways, violations
from tests.routes import ALLOWED, ROLES, make_school

# What a 1366 × 768 screen holds at 200%, and the narrowest that WCAG asks for.
ZOOMED = [{"width": 683, "height": 384}, {"width": 320, "height": 640}]

LONG_TITLE = "Multiplication_and_division_revision_for_the_autumn_term, with many more words"
READERS = ("teacher", "student", "admin", "school lead", "shared device")


def reader_of(name):
    allowed = ALLOWED[name]
    if allowed == ROLES:
        return "signed out"
    return next(role for role in READERS if role in allowed)


@pytest.mark.parametrize("role", ["signed out", *READERS])
def test_every_page_passes_axe_and_reflows(open_page, role):
    school = make_school()
    Assignment.objects.update(title=LONG_TITLE)
    page = open_page(school.people[role])
    faults, seen = {}, 0

    for name in (name for name in ALLOWED if reader_of(name) == role):
        url = school.url(name)
        answer = page.request.get(url, max_redirects=0)
        # The rest are actions, files, and fragments that the pages themselves load.
        if answer.status not in (200, 404) or b"<!doctype html>" not in answer.body().lower():
            continue
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(url)
        found = violations(page)
        for size in ZOOMED:
            page.set_viewport_size(size)
            if scrolls_sideways(page):
                found.append(f"scrolls sideways at {size['width']} px")
        seen += 1
        if found:
            faults[name] = found

    assert seen
    assert not faults
