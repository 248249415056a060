"""The teacher's reports, in a real browser."""

import re
import subprocess

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from analytics.models import Mark
from analytics.totals.catch_up import catch_up
from tests import factories, needs
from tests.analytics.answers import adding_the_same, ago, call_7_on_48, facts, take_check
from tests.browser.accessibility import scrolls_sideways, violations
from tests.browser.factor_match_player import FactorMatchPlayer
from tests.server import wait_until

SEVENS = 'tr[data-student="Ada"] a[data-topic="table:7"]'
PHONE = {"width": 390, "height": 844}


@pytest.fixture
def report(server, school_class, student):
    """The address of a report in which Ada needs help with the 7s, and Ben has a misconception."""
    ben = factories.make_student(school_class, "Ben")
    with ago(weeks=2):
        take_check(student, facts(3, right=True) + facts(4, right=True), ms=2000)
    take_check(student, facts(7, right=False))
    take_check(ben, adding_the_same() + facts(7, right=True), ms=4000)
    call_7_on_48(ben, factories.make_student(school_class, "Cy"))
    catch_up()
    return reverse("analytics:class_report", args=[school_class.pk])


def test_a_weak_cell_becomes_practice_which_changes_the_report(open_page, teacher, student, report):
    page = open_page(teacher, report)
    expect(page.locator(f"{SEVENS}.needs_help")).to_have_text("2 of 13")
    page.click(SEVENS)
    page.get_by_role("link", name="Practise this").click()
    page.get_by_role("button", name="Save the assignment").click()
    expect(page.locator("#effect")).to_contain_text("Once students have played this")
    assignment_page = page.url
    assignment = student.assignments.get()
    assert (assignment.students.count(), assignment.focus_times_tables) == (1, [7])

    # The set-up's own assignments would share her home page.
    student.school_class.assignments.exclude(pk=assignment.pk).update(closed=True)
    child = open_page(student, reverse("games:home"))
    child.get_by_role("button", name="Play the bots").click()
    player = FactorMatchPlayer(child)
    player.wait_for_turn()
    # Whatever was dealt, she now has a match in the 7s, and the bots have none.
    game = assignment.games.get()
    bots = (("121", "25"),) * (game.seats.count() - 1)
    # A bot that went first may have named a table with a Change.
    factories.rig(game, hands=(("56",), *bots), played=("49",), named=None)
    child.reload()
    player.play(56, 7)
    expect(child.locator('#board[data-status="finished"]')).to_be_visible()

    # The server's own background work brings the reports up to date.
    wait_until(lambda: Mark.objects.filter(game=game).count() == game.claims.count())
    page.goto(report)
    expect(page.locator(SEVENS)).to_have_text("4 of 15")
    expect(page.locator("#next")).to_contain_text("Already set: Practice: 7 times table")
    page.goto(assignment_page)
    expect(page.locator("#effect")).to_contain_text("No clear change yet")
    expect(page.locator("#effect")).to_contain_text("2 of 2")
    assert not violations(page)


def test_each_report_passes_axe_and_fits_a_phone(open_page, teacher, student, report):
    page = open_page(teacher, report, viewport=PHONE)
    ben = student.school_class.students.get(display_name="Ben")
    for address in (
        report,
        f"{report}?since=2026-05-01&until=2026-04-01",
        f"{report}/topics/table:7",
        f"{report}/claims?student={ben.pk}&topic=table:7&game=factor_match",
        reverse("analytics:student_report", args=[ben.pk]),
    ):
        page.goto(address, wait_until="networkidle")
        assert not violations(page), address
        assert not scrolls_sideways(page), address


def test_the_keyboard_crosses_a_heat_map_and_filters_keep_the_page(open_page, teacher, report):
    page = open_page(teacher, report)
    expect(page.locator('#tables .heat-map a[tabindex="0"]')).to_have_count(1)
    page.focus('tr[data-student="Ben"] a[data-topic="table:6"]')
    for key in ("ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#claims > li")).to_have_count(13)

    page.wait_for_load_state()
    page.get_by_role("button", name="Filter").click()
    page.get_by_label("Game", exact=True).select_option("Factor Match")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".empty")).to_contain_text("No claims match")
    expect(page.locator("h1")).to_have_text("Ada: 7 times table")


def test_the_printed_report_holds_every_column_and_no_buttons(open_page, teacher, report):
    pdftotext = needs.program("Poppler", "pdftotext")
    pdf = open_page(teacher, report).pdf(format="A4")
    printed = subprocess.run(
        [pdftotext, "-layout", "-", "-"], input=pdf, capture_output=True, check=True
    ).stdout.decode()
    assert re.search(r"Student +2s +3s .* 11s +12s", printed)
    assert "2 of 13" in printed
    assert "Practise this" not in printed


def test_the_filter_lists_every_assignment_once_it_is_opened(
    open_page, teacher, school_class, report
):
    first, second = (factories.make_assignment(school_class, title=name) for name in ("A", "B"))
    page = open_page(teacher, f"{report}?assignment={first.pk}")
    choice = page.locator("select[name=assignment]")
    expect(choice.locator("option")).to_have_text(["All assignments", "A"])

    page.get_by_role("button", name="Filter").click()
    expect(choice.locator("option")).to_have_count(1 + school_class.assignments.count())
    expect(choice).to_have_value(str(first.pk))
    choice.select_option(label="B")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url(re.compile(f"assignment={second.pk}&"))
