import re
from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags
from django.utils.text import capfirst

from analytics.exports import log
from analytics.exports.contents import CONTENTS
from analytics.reports.wording import LEVELS, topic_name
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from classroom.models import School, Student
from games.models import Claim, KeepApart
from tests import factories
from tests.analytics.answers import (
    adding_the_same,
    ago,
    at,
    call_7_on_48,
    facts,
    set_voided,
    take_check,
)
from tests.analytics.exports.opening import csv_rows, workbook


@pytest.fixture
def ben(school_class):
    return factories.make_student(school_class, "Ben")


@pytest.fixture
def sevens(student, ben):
    """Some play by both children. Returns Ada's older quick check."""
    with ago(days=10):
        older = take_check(student, facts(7, right=False) + facts(8, right=True)[:3])
    take_check(student, facts(7, right=True)[:2] + adding_the_same())
    take_check(ben, facts(7, right=True), ms=2000)
    call_7_on_48(student, ben)
    return older


def on_screen(client, school_class, filters):
    """The heat maps' cells that have tries: their level, right answers and tries."""
    page = client.get(reverse("analytics:class_report", args=[school_class.pk]), filters).text
    cells = {}
    for name, row in re.findall(r'<tr data-student="([^"]*)"(.*?)</tr>', page, re.DOTALL):
        for link in re.findall(r"<a [^>]*data-topic=.*?</a>", row, re.DOTALL):
            topic, level = re.search(r'data-topic="([^"]*)"', link)[1], _level_in(link)
            if tries := re.search(r"(\d+) of (\d+)", strip_tags(link)):
                cells[name, capfirst(topic_name(topic))] = level, int(tries[1]), int(tries[2])
    return cells


def _level_in(link):
    classes = re.search(r'class="([^"]*)"', link)[1].split()
    return next(str(words) for level, words in LEVELS.items() if level in classes)


def in_file(rows):
    return {
        (row["Student"], row["Topic"]): (row["Level"], int(row["Right"]), int(row["Tried"]))
        for row in rows
        if int(row["Tried"]) and row["Topic"] not in ("Times tables", "Fractions")
    }


@pytest.mark.parametrize(
    ("narrowed_by", "adas_sevens"),
    [
        ("", (2, 14)),
        ("since", (2, 3)),
        ("until", (0, 11)),
        ("assignment", (0, 11)),
        ("game", (0, 1)),
    ],
)
def test_both_formats_agree_with_the_screen(
    client, export, school_class, sevens, narrowed_by, adas_sevens
):
    midway = timezone.localdate() - timedelta(days=5)
    values = {"assignment": sevens.assignment_id, "game": "factor_match"}
    filters = {narrowed_by: values.get(narrowed_by, midway)} if narrowed_by else {}
    book = workbook(export(school_class, "report-and-log", **filters).getvalue())
    figures = csv_rows(export(school_class, "figures", **filters).getvalue())

    screen = on_screen(client, school_class, filters)
    assert screen["Ada", "7 times table"] == ("Needs help", *adas_sevens)
    assert in_file(figures) == in_file(book["Figures"]) == screen
    assert book["Times tables"][0]["7 times table"] == "Needs help"

    behind = [
        row["Counted as"]
        for row in book["Log"]
        if row["Student"] == "Ada" and "table:7" in (row["Counted towards"] or "").split()
    ]
    assert (behind.count("right"), behind.count("right") + behind.count("wrong")) == adas_sevens


def test_the_report_has_times_misconceptions_and_mistakes(export, school_class, sevens):
    book = workbook(export(school_class, "report").getvalue())
    (bens,) = (r for r in book["Figures"] if (r["Student"], r["Topic"]) == ("Ben", "7 times table"))
    assert (bens["Recalling a fact (median s)"], bens["Speed of recall"]) == (2, "Automatic")
    named = [(row["Student"], row["Misconception"]) for row in book["Misconceptions"]]
    assert named == [("Ada", "Adds the same to top and bottom")]
    assert [row["First tries"] for row in book["Mistakes"]] == [11, 6, 1]
    assert "Log" not in book


def test_the_log_has_every_claim_once_however_it_is_paged(
    export, school_class, sevens, monkeypatch
):
    monkeypatch.setattr(log, "ROWS_A_PAGE", 4)
    rows = csv_rows(export(school_class, "log").getvalue())
    claims = Claim.objects.order_by("student__display_name", "pk")
    assert [row["Question"] for row in rows] == [claim.question for claim in claims]


def test_names_ids_and_fractions_stay_text(export, school_class):
    student = factories.make_student(school_class, "=Zoë", school_id="007")
    take_check(student, [("missing_numerator:1:4:12", 3)])
    (row,) = workbook(export(school_class, "report-and-log").getvalue())["Log"]
    assert (row["Student"], row["School id"], row["Question"]) == ("=Zoë", "007", "1/4 = □/12")
    (row,) = csv_rows(export(school_class, "log").getvalue())
    assert (row["Student"], row["School id"]) == ("'=Zoë", "'007")


def test_times_and_dates_are_on_the_schools_clock(export, school_class, student):
    School.objects.update_or_create(pk=1, defaults={"time_zone": "Pacific/Auckland"})
    with at(datetime(2024, 6, 3, 21, 30, tzinfo=UTC)):
        take_check(student, facts(7, right=True)[:1])
    (row,) = csv_rows(export(school_class, "log", since="2024-06-04").getvalue())
    assert row["Time"] == "2024-06-04 09:30:00"
    assert not csv_rows(export(school_class, "log", until="2024-06-03").getvalue())


@pytest.mark.parametrize("contents", CONTENTS)
def test_a_child_who_has_not_played_exports_without_made_up_figures(export, student, contents):
    content = export(student, contents).getvalue()
    if contents == "log":
        assert content.count(b"\n") == 1
        return
    rows = csv_rows(content) if contents == "figures" else workbook(content)["Figures"]
    assert {(row["Level"], row["Known (%)"] or None) for row in rows} == {("Not enough yet", None)}


def test_a_class_with_no_students_exports_its_headings(export, school_class):
    assert workbook(export(school_class, "report-and-log").getvalue())["Figures"] == []


def test_one_answer_is_counted_but_gives_no_level(export, school_class, student):
    take_check(student, facts(7, right=True)[:1])
    figures = in_file(csv_rows(export(school_class, "figures").getvalue()))
    assert figures["Ada", "7 times table"] == ("Not enough yet", 1, 1)


def test_a_voided_game_stays_in_the_log_and_counts_for_nothing(export, school_class, student):
    game = take_check(student, facts(7, right=False))
    catch_up()
    set_voided(game)
    book = workbook(export(school_class, "report-and-log").getvalue())
    assert {(row["Voided"], row["Counted as"]) for row in book["Log"]} == {("Yes", None)}
    assert not in_file(book["Figures"])


def test_a_child_being_recounted_has_no_figures(client, school_class, student):
    game = take_check(student, facts(7, right=False))
    catch_up()
    set_voided(game)
    address = reverse("analytics:export_class", args=[school_class.pk])
    rows = csv_rows(client.post(address, {"contents": "figures"}).getvalue())
    assert {(row["Level"], row["Tried"]) for row in rows} == {("Being recounted", "")}


def test_history_follows_a_moved_child_and_goes_with_an_erased_one(
    export, teacher, school_class, student, ben, sevens
):
    other_class = factories.make_class(teacher)
    students.move_students([student], other_class)
    assert {row["Student"] for row in csv_rows(export(school_class, "log").getvalue())} == {"Ben"}
    students.erase_student(ben)
    assert {row["Student"] for row in csv_rows(export(school_class, "log").getvalue())} == {"Ada"}
    assert len(csv_rows(export(other_class, "log").getvalue())) == student.claims.count()


def test_everything_about_a_child_names_no_other_and_cannot_sign_in(export, student, ben, sevens):
    Student.objects.filter(pk=student.pk).update(secret="otter lamp", no_timers=True)
    KeepApart.objects.create(one=student, other=ben)
    book = workbook(export(student, "everything", game="factor_match").getvalue())
    assert len(book["Log"]) == student.claims.count()
    assert len(book["Moves"]) == student.moves.count()
    assert len(book["Games"]) == 3
    assert "7 × 8" in {row["Topic"] for row in book["Figures"]}
    details = {row["Detail"]: row["What is stored"] for row in book["Details"]}
    assert (details["No timers"], details["Classmates kept apart from"]) == ("Yes", 1)
    for private in ("Ben", "otter lamp", student.card_key):
        assert private not in str(book)


def test_simulated_students_are_labelled_in_the_file_and_its_name(export, teacher):
    school_class = factories.make_class(teacher, simulated=True)
    factories.make_student(school_class)
    response = export(school_class, "figures")
    assert "simulated" in response["Content-Disposition"]
    assert {row["Student"] for row in csv_rows(response.getvalue())} == {"Ada (simulated)"}


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"since": "2030-05-02", "until": "2030-05-01"}, "Swap the two dates"),
        ({"since": "soon"}, "Enter a valid date"),
        ({"assignment": "999999"}, "no such assignment"),
        ({"contents": "everything"}, "Choose what to export"),
    ],
)
def test_a_bad_request_is_explained_and_keeps_what_was_chosen(export, school_class, asked, message):
    page = export(school_class, **{"contents": "log", "game": "quick_check", **asked}).text
    assert message in page
    assert 'value="quick_check" selected' in page
