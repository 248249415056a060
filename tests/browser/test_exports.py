import pytest
from playwright.sync_api import expect

from analytics.background import jobs
from analytics.exports.views import MOST_CLAIMS_AT_ONCE
from analytics.models import Export
from analytics.totals.catch_up import catch_up
from games.models import Claim
from tests.analytics.answers import facts, take_check
from tests.analytics.exports.opening import csv_rows
from tests.browser.accessibility import violations

# Each waits for a child process at low priority.
PATIENCE_MS = 180_000


@pytest.fixture
def long_log(transactional_db, student):
    take_check(student, facts(7, right=True)[:1])
    catch_up()
    fields = Claim.objects.values().get() | {"id": None}
    move = Claim.objects.get().move
    Claim.objects.bulk_create(Claim(**fields) for _ in range(MOST_CLAIMS_AT_ONCE))
    return move.claims.count()


def test_a_long_log_shows_its_progress_and_then_downloads(
    long_log, open_page, teacher, school_class
):
    page = open_page(teacher, f"/classes/{school_class.pk}/report?game=quick_check")
    page.get_by_role("link", name="Export").click()
    expect(page.get_by_role("combobox", name="Game")).to_have_value("quick_check")
    assert not violations(page)
    page.get_by_label("The log alone").check()

    with jobs.lock("export"):
        page.get_by_role("button", name="Export").click()
        expect(page.get_by_text("Waiting to start")).to_be_visible()
        Export.objects.update(tries=1, percent=40)
        expect(page.get_by_role("progressbar", name="40% done")).to_be_visible()
        assert not violations(page)

    expect(page.get_by_role("link", name="Download")).to_be_visible(timeout=PATIENCE_MS)
    assert not violations(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename.startswith("year-5-log-")
    assert len(csv_rows(download.value.path().read_bytes())) == long_log


def test_a_teacher_adds_the_sample_class_and_opens_its_report(open_page, teacher):
    page = open_page(teacher, "/classes")
    page.get_by_role("button", name="Add a sample class").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("link", name="Open the report")).to_be_visible(timeout=PATIENCE_MS)
    assert not violations(page)
    page.get_by_role("link", name="Open the report").click()
    expect(page.locator("a.needs_help").first).to_be_visible()
