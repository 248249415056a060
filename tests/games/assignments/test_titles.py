from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.assignments.titles import told_apart
from tests.factories import client_for, make_assignment

MAY = datetime(2026, 5, 4, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("difference", "labels"),
    [
        ({"title": "Other"}, ["Practice", "Other"]),
        ({"rules_name": "quick_check"}, ["Practice · Factor Match", "Practice · Quick check"]),
        ({"focus_times_tables": [7]}, ["Practice", "Practice · 7 times table"]),
        ({"listed": False}, ["Practice", "Practice · in lessons"]),
        ({"created_at": MAY + timedelta(7)}, ["Practice · set 4 May", "Practice · set 11 May"]),
        ({"title": "practice"}, ["Practice (1)", "practice (2)"]),
    ],
)
def test_assignments_with_one_title_say_how_they_differ(school_class, difference, labels):
    both = [make_assignment(school_class, **{"created_at": MAY} | own) for own in ({}, difference)]
    assert list(told_apart(both).values()) == labels


@pytest.mark.parametrize(
    "page",
    [
        "home",
        "assignments",
        "lesson",
        "games",
        "export",
        "report/assignments",
        "report/assignment-choices",
    ],
)
def test_every_list_tells_them_apart(teacher, school_class, game, ada, page):
    for table in 6, 7:
        make_assignment(school_class, title="Tables", focus_times_tables=[table])
    if page == "home":
        shown = client_for(ada).get("/play").text
    else:
        shown = client_for(teacher).get(f"/classes/{school_class.pk}/{page}").text
    assert "Tables · 6 times table" in shown
    assert "Tables · 7 times table" in shown


def test_a_lesson_defaults_to_open_work_for_the_whole_class(teacher, school_class, ada):
    def default():
        page = client_for(teacher).get(f"/classes/{school_class.pk}/lesson")
        return page.context["form"]["game"].value()

    later = {"opens_on": timezone.localdate() + timedelta(30)}
    make_assignment(school_class, **later)
    make_assignment(school_class, whole_class=False)
    assert default() == "factor_match"
    now = make_assignment(school_class)
    make_assignment(school_class, **later)
    assert default() == now.pk
