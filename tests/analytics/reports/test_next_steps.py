from datetime import timedelta

import pytest
from django.utils import timezone

from analytics.reports.practice import Practice, already_set
from games.models import Assignment
from tests import factories
from tests.analytics.answers import adding_the_same, facts, take_check
from tests.analytics.reports.pages import links, query_of, words

SOUND = facts(3, right=True) + facts(4, right=True) + facts(5, right=True) + facts(6, right=True)


def steps_of(page):
    return [step for step, _ in page.context["steps"]]


def test_the_largest_need_comes_first_with_its_practice_filled_in(read, school_class, ada, ben):
    cy = factories.make_student(school_class, "Cy")
    for child, table in [(ada, 7), (ben, 7), (cy, 9)]:
        take_check(child, SOUND + facts(table, right=False))
    page = read("class_report", school_class)
    assert "Teach the 7 times table 2 students: Ada, Ben" in words(page)
    practice = links(page, "Practise this")[0]
    assert query_of(practice) == {
        "game": ["factor_match"],
        "title": ["Practice: 7 times table"],
        "times_table": ["7"],
        "student": [str(ada.pk), str(ben.pk)],
    }
    form = read(practice).context["form"]
    assert (form["students"].value(), form["times_tables"].value()) == ([ada.pk, ben.pk], [7])


def test_there_are_at_most_three_and_not_all_of_one_kind(read, school_class, ada, ben):
    for child in (ada, ben):
        take_check(child, [one for table in (7, 8, 9, 12) for one in facts(table, right=False)])
    take_check(ada, adding_the_same())
    kinds = [step.kind for step in steps_of(read("class_report", school_class))]
    assert len(kinds) == 3
    assert len(set(kinds)) > 1


def test_practice_that_is_already_set_is_pointed_out(read, school_class, ada, ben):
    take_check(ada, SOUND + facts(7, right=False))
    sevens = factories.make_assignment(
        school_class, title="Sevens", focus_times_tables=[7], whole_class=False
    )
    sevens.students.add(ben)
    assert "Already set: Sevens" not in words(read("class_report", school_class))
    sevens.students.add(ada)
    assert "Already set: Sevens" in words(read("class_report", school_class))


@pytest.mark.parametrize(("days", "said"), [(0, "Sevens"), (2, "Sevens (opens"), (150, None)])
def test_work_is_already_set_only_if_it_opens_soon(read, school_class, ada, days, said):
    take_check(ada, SOUND + facts(7, right=False))
    opens_on = timezone.localdate() + timedelta(days=days)
    factories.make_assignment(
        school_class, title="Sevens", focus_times_tables=[7], opens_on=opens_on
    )
    page = words(read("class_report", school_class))
    assert f"Already set: {said}" in page if said else "Already set" not in page


def set_as_filled_in(teacher, practice):
    """Open the link, and save its form untouched."""
    client = factories.client_for(teacher)
    form = client.get(practice.url).context["form"]
    fields = [*form, *form.house_rules[form["game"].value()]]
    filled = {field.html_name: field.value() for field in fields if field.value() is not None}
    assert client.post(practice.url, filled).status_code == 302
    return Assignment.objects.latest("pk")


@pytest.mark.parametrize(
    "about",
    [
        *(["table:7"], ["fact:6x7"], ["tables"], ["fractions"], ["adding"], ["patterns"]),
        *(["family:11"], ["family:18"], ["value:5/18"], ["adding", "family:8", "family:18"], []),
    ],
    ids=str,
)
def test_any_practice_can_be_set_as_it_is_filled_in_and_is_then_already_set(teacher, ada, about):
    practice = Practice.of([ada], about) if about else Practice.check([ada])
    assert already_set(ada.school_class, [practice]) == [None]
    made = set_as_filled_in(teacher, practice)
    assert made.focus == practice.focus
    assert already_set(ada.school_class, [practice]) == [made]
    aimed = made.focus_on_needs or made.focus_times_tables or made.focus_families
    assert aimed or practice.house_rules or not about
    assert already_set(ada.school_class, [Practice.of([ada], ["table:9"])]) == [None]


def test_sitting_with_a_child_is_already_set_once_its_practice_is(read, teacher, ada, ben):
    take_check(ada, [one for table in range(6, 13) for one in facts(table, right=False)])
    take_check(ben, SOUND)
    (step,) = (s for s in steps_of(read("class_report", ada.school_class)) if s.kind == "one_child")
    made = set_as_filled_in(teacher, step.practice)
    steps = read("class_report", ada.school_class).context["steps"]
    assert [found for one, found in steps if one.kind == "one_child"] == [made]


def test_a_child_of_whom_little_is_known_is_offered_a_check_and_no_verdict(read, ada, ben):
    take_check(ada, SOUND)
    take_check(ben, facts(7, right=False, partners=[8]))
    (step,) = steps_of(read("class_report", ada.school_class))
    assert (step.kind, step.students) == ("check", [ben])


def test_a_group_that_is_smaller_than_the_heat_map_shows_says_who_is_missing_and_why(
    read, ada, ben
):
    fifths = [(top, by) for top in range(1, 5) for by in range(2, 6)]
    take_check(ada, [(f"missing_numerator:{a}:5:{5 * by}", a + 5 * by - 5) for a, by in fifths])
    take_check(ben, [(f"missing_numerator:{a}:5:{5 * by}", 203) for a, by in fifths])
    page = words(read("class_report", ada.school_class))
    assert "Teach fifths 1 student: Ben" in page
    assert "For Ada, a misconception comes first." in page


def test_nothing_is_invented_for_a_secure_class(read, school_class, ada):
    take_check(ada, SOUND)
    assert "Nothing stands out" in words(read("class_report", school_class))


def test_a_misconception_is_taught_instead_of_the_weak_topic_that_it_explains(read, ada):
    fifths = [(top, by) for top in range(1, 5) for by in range(2, 6)]
    added = [(f"missing_numerator:{top}:5:{5 * by}", top + 5 * by - 5) for top, by in fifths]
    take_check(ada, SOUND + added)
    page = read("class_report", ada.school_class)
    (cell,) = links(page, "Ada, fifths: Needs help")
    assert "Likely cause" in words(read(cell))
    assert steps_of(page)[0].kind == "misconception"
    assert "Teach fifths" not in words(page)
    assert "Ada misconception" in words(page)
