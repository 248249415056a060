"""Home stays small, and leads with this week's work, however much has been set."""

import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from tests import factories

HOME = reverse("games:home")


def set_work(school_class, title, due_in):
    due_on = timezone.localdate() + timedelta(days=due_in)
    factories.make_assignment(school_class, title=title, due_on=due_on, goal=20)


def titles(page):
    return re.findall(r'<h2 id="task-\d+">(.*?)</h2>', page.text)


@pytest.fixture
def hers(ada):
    return factories.client_for(ada)


def test_a_year_of_assignments_makes_home_no_larger_than_a_fortnights(hers, school_class):
    for day in range(10):
        set_work(school_class, f"Day {day}", day)
    fortnight = len(hers.get(HOME).content)
    for day in range(1, 191):
        set_work(school_class, f"Old {day}", -20 - day)

    assert len(hers.get(HOME).content) < min(fortnight + 200, 30_000)


def test_long_overdue_work_comes_after_this_weeks_and_is_still_there(hers, school_class):
    for week in range(12, 2, -1):
        set_work(school_class, f"{week} weeks late", -7 * week)
    set_work(school_class, "Yesterday", -1)
    set_work(school_class, "Friday", 3)

    first, second = hers.get(HOME), hers.get(HOME, {"page": 2})

    late = [f"{week} weeks late" for week in range(3, 13)]
    assert titles(first) + titles(second) == ["Yesterday", "Friday", *late]
    assert 'href="?page=2"' in first.text
    assert "Up next" not in second.text
    assert titles(hers.get(HOME, {"page": "x"})) == titles(first)
