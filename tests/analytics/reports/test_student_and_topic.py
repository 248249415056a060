import pytest
from django.urls import reverse

from classroom.classes import students
from tests import factories
from tests.analytics.answers import adding_the_same, ago, facts, take_check
from tests.analytics.reports.pages import links, outcomes, query_of, words


def test_one_answer_gives_a_count_and_no_estimate(read, ada):
    take_check(ada, facts(7, right=False, partners=[8]))
    page = read("student_report", ada)
    assert "7 × 8 = 56: Not enough yet, 0 of 1" in words(page)
    assert "8 × 7 = 56: Not enough yet, 0 of 1" in words(page)
    assert "%" not in words(page)
    assert not links(page, "Practise this")


def test_a_misconception_shows_the_child_s_own_moves_and_what_to_teach(read, ada):
    take_check(ada, adding_the_same())
    page = read("student_report", ada)
    (finding,) = page.context["findings"]
    assert finding.misconception == "adds_same_to_both"
    assert "Teach:" in words(page)
    assert 'aria-label="18 over 20"' in page.text
    assert outcomes(read(links(page, "Every claim that fits")[0])) == ["wrong"] * 6
    practice = query_of(finding.practice_url)
    assert (practice["game"], practice["student"]) == (["equivalence"], [str(ada.pk)])
    assert "5" in practice["family"]


def test_a_weak_table_is_named_as_the_cause_of_fraction_errors(read, ada):
    values = [(3, 4), (2, 3), (4, 5), (5, 8), (2, 5), (5, 6)]

    def scaled(by, error):
        return [(f"missing_numerator:{a}:{b}:{b * by}", a * by + error) for a, b in values]

    take_check(ada, scaled(2, 0) + scaled(3, 0) + scaled(7, 1))
    assert "not the fractions" not in words(read("student_report", ada))
    take_check(ada, facts(7, right=False))
    assert "The 7s, not the fractions" in words(read("student_report", ada))
    assert "The 7s, not the fractions" in words(read("class_report", ada.school_class))


@pytest.mark.parametrize(
    ("ms", "band"), [(3000, "Automatic"), (6000, "In time"), (6500, "Working it out")]
)
def test_recall_is_banded_unless_the_child_has_no_timers(read, ada, ms, band):
    take_check(ada, facts(7, right=True), ms=ms)
    assert f"Fluency: {band}" in words(read("student_report", ada))
    ada.no_timers = True
    ada.save()
    assert band not in words(read("student_report", ada))


def test_a_trend_needs_two_weeks_and_each_week_opens_into_its_claims(read, ada):
    with ago(weeks=2):
        take_check(ada, facts(7, right=False))
    assert "two weeks of play" in words(read("student_report", ada))
    take_check(ada, facts(7, right=True))
    page = read("student_report", ada)
    known, right = page.context["tables"].trend.accuracy.lines
    assert [point.text for point in right.points] == ["0%", "100%"]
    # The estimate stands through the week without play.
    first, between, last = (point.y for point in known.points)
    assert first == between > last
    assert outcomes(read(links(page, "Right first time: 0%")[0])) == ["wrong"] * 11


def test_every_game_is_listed_and_opens_into_its_claims(read, ada):
    for partner in range(2, 10):
        take_check(ada, facts(7, right=True, partners=[partner]))
    games = read(links(read("student_report", ada), "All 8 games")[0])
    assert len(links(games, "Replay")) == 8
    assert "7 × 9 = 63" in words(read(links(games, "1 of 1")[0]))


def test_an_archived_child_keeps_a_report_but_is_set_no_practice(read, ada):
    take_check(ada, facts(7, right=False) + adding_the_same())
    students.archive_student(ada)
    page = read("student_report", ada)
    assert "Needs help" in words(page)
    assert not links(page, "Practise this")
    assert "Ada" not in words(read("class_report", ada.school_class))


def test_a_table_s_report_says_who_is_secure_and_what_goes_wrong(read, school_class, ada, ben):
    cy, _new = (factories.make_student(school_class, name) for name in ("Cy", "Di"))
    take_check(ada, facts(7, right=True) * 2)
    take_check(ben, facts(7, right=False))
    take_check(cy, facts(7, right=False, partners=[8]))
    page = read("topic_report", school_class, "table:7")
    groups = {level: [str(c.student) for c in cells] for level, cells in page.context["groups"]}
    assert groups == {"needs_help": ["Ben"], "secure": ["Ada"], "not_enough_yet": ["Cy", "Di"]}
    assert "7 × 8 2 2 of 4" in words(page)
    assert "Typical wrong answers 7 × 208 = 56 (should be 7 × 8) 2 2 students" in words(page)
    assert outcomes(read(links(page, "like=")[0])) == ["wrong"] * 2


@pytest.mark.parametrize("topic", ["table:7", "family:4", "family:97", "patterns", "adding"])
def test_a_topic_that_nobody_has_met_has_a_page_with_no_figures(read, school_class, ada, topic):
    text = words(read("topic_report", school_class, topic))
    assert "Not enough yet 1 student" in text
    assert "%" not in text


@pytest.mark.parametrize("topic", ["table:1", "table:13", "family:0", "tables", "sevens"])
def test_there_is_no_page_for_what_is_not_a_topic(teacher, school_class, topic):
    address = reverse("analytics:topic_report", args=[school_class.pk, topic])
    assert factories.client_for(teacher).get(address).status_code == 404
