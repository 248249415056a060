from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from analytics.learning import topics
from analytics.learning.levels import Level
from analytics.models import Record
from analytics.totals.catch_up import catch_up
from analytics.totals.todays_levels import keep_todays_levels
from classroom.classes import students
from games.live import presence
from tests import factories
from tests.analytics.answers import ago, facts, take_check

SEVENS = topics.times_table(7)


@pytest.fixture
def lead(db):
    return factories.client_for(factories.make_teacher(is_school_lead=True))


def view(lead):
    catch_up()
    return lead.get(reverse("analytics:school_view"))


def class_of(name, year, **answers):
    """Each child has answered the 7s, rightly or wrongly."""
    school_class = factories.make_class(name=name, year=year)
    for child, right in answers.items():
        take_check(
            factories.make_student(school_class, child, secret="owl fox"), facts(7, right=right)
        )
    return school_class


def test_classes_years_and_the_school_count_each_child_once(lead):
    ash, _ = class_of("4 Ash", 4, Ada=False, Ben=True), class_of("4 Beech", 4, Cy=False)
    class_of("5 Elm", 5, Di=True)
    factories.make_student(factories.make_class(name="Sample", simulated=True), "Sim")
    club = factories.make_class(name="Club", is_set=True)
    students.enrol(ash.students.get(given_name="Ada"), club)

    overview = view(lead).context["overview"]
    rows = [
        overview.school,
        *(year for year, _ in overview.years),
        *overview.classes,
        *overview.sets,
    ]
    counts = {
        row.name: (len(row.members), row.levels(SEVENS).get(Level.NEEDS_HELP, 0)) for row in rows
    }
    assert counts == {
        "Whole school": (4, 2),
        "Year 4": (3, 2),
        "Year 5": (1, 0),
        "4 Ash": (2, 1),
        "4 Beech": (1, 1),
        "5 Elm": (1, 0),
        "Club": (1, 1),
    }


def test_it_names_who_needs_help_and_has_had_no_practice_and_which_classes_are_quiet(lead):
    with ago(weeks=3):
        class_of("4 Ash", 4, Ada=False, Ben=True)
        not_taught = class_of("3 Fir", 3, Eve=False)
    not_taught.tables_taught = [2, 5, 10]
    not_taught.save()
    class_of("4 Beech", 4, Cy=False)
    overview = view(lead).context["overview"]
    assert [one.student.given_name for one in overview.unpractised if SEVENS in one.topics] == [
        "Ada"
    ]
    assert [row.name for row in overview.quiet_classes] == ["3 Fir", "4 Ash"]


def test_levels_worked_out_ahead_are_the_same_until_the_next_answer(lead):
    ada = class_of("4 Ash", 4, Ada=False).students.get()
    fresh = view(lead).context["overview"].school.members[0].today
    keep_todays_levels()
    assert view(lead).context["overview"].school.members[0].today == fresh
    take_check(ada, facts(7, right=True))
    assert view(lead).context["overview"].school.members[0].today.tried == fresh.tried + 11


def test_levels_are_not_worked_out_ahead_for_a_child_who_is_playing(lead):
    ada, ben = class_of("4 Ash", 4, Ada=False, Ben=True).students.order_by("pk")
    catch_up()
    presence.mark_seen([ada.pk])
    keep_todays_levels()
    assert list(Record.objects.exclude(levels=None).values_list("pk", flat=True)) == [ben.pk]


def test_more_classes_take_no_more_queries(lead):
    def queries():
        catch_up()
        with CaptureQueriesContext(connection) as made:
            for name in ("school_view", "school_progress"):
                lead.get(reverse(f"analytics:{name}"))
        return len(made)

    class_of("4 Ash", 4, Ada=False)
    with_one = queries()
    for year in (3, 5, 6):
        class_of(f"{year} Oak", year, Ben=True)
    assert queries() == with_one


def test_a_lead_opens_down_to_the_claim_and_finds_no_secret_and_nothing_to_change(lead):
    ash = class_of("4 Ash", 4, Ada=False)
    ada = ash.students.get()
    report = reverse("analytics:class_report", args=[ash.pk])
    assert report in view(lead).text
    for address in (
        report,
        reverse("analytics:student_report", args=[ada.pk]),
        reverse("analytics:claims", args=[ash.pk]),
    ):
        page = lead.get(address).text
        assert "Ada" in page
        for hidden in (ada.secret, ada.card_key, ash.code, ash.spaced_code, "assignments/new"):
            assert hidden not in page


def test_the_workbook_holds_what_the_page_does_and_names_stay_text(lead):
    class_of("=1+1", 4, Ada=False)
    catch_up()
    book = load_workbook(BytesIO(b"".join(lead.get(reverse("analytics:export_school")))))
    headings, *rows = book["Levels"].iter_rows()
    [row] = [row for row in rows if (row[0].value, row[3].value) == ("=1+1", "7 times table")]
    assert row[0].data_type == "s"
    assert {h.value: cell.value for h, cell in zip(headings, row, strict=True)}["Needs help"] == 1


def test_a_school_with_no_play_has_sensible_pages(lead, student):
    for name in ("school_view", "school_progress", "export_school"):
        assert lead.get(reverse(f"analytics:{name}")).status_code == 200
