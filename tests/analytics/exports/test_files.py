"""Exports that are too large to make while the teacher waits."""

import errno

import pytest
from django.urls import reverse

from analytics import tasks
from analytics.background import jobs
from analytics.exports import contents, files
from analytics.models import Export
from analytics.models.jobs import exports_folder
from classroom.classes import school_classes, students
from tests import factories
from tests.analytics.answers import ago, facts, take_check
from tests.analytics.exports.opening import csv_rows, workbook

pytestmark = pytest.mark.usefixtures("every_log_is_large")


@pytest.fixture
def asked(export, school_class, student):
    """The address of a log that has been asked for and not yet made."""
    take_check(student, facts(7, right=True))
    return export(school_class, "log").url


@pytest.fixture
def made(asked):
    tasks.make_exports()
    assert on_disk()
    return asked


def on_disk():
    return list(exports_folder().glob("*"))


def test_a_large_file_shows_progress_and_then_downloads(client, asked):
    assert "<progress" in client.get(asked).text
    assert client.get(f"{asked}/download").status_code == 404
    tasks.make_exports()
    assert client.get(asked, headers={"HX-Request": "true"})["HX-Refresh"] == "true"
    assert f"{asked}/download" in client.get(asked).text
    assert len(csv_rows(client.get(f"{asked}/download").getvalue())) == 11


def test_a_task_writes_the_same_workbook_under_the_same_filters(
    client, export, school_class, student, asked, monkeypatch
):
    chosen = take_check(student, facts(8, right=False)[:2]).assignment_id
    address = export(school_class, "report-and-log", assignment=chosen).url
    tasks.make_exports()
    monkeypatch.undo()
    by_task = workbook(client.get(f"{address}/download").getvalue())
    at_once = workbook(export(school_class, "report-and-log", assignment=chosen).getvalue())
    assert len(by_task["Log"]) == 2
    assert by_task | {"About": []} == at_once | {"About": []}


def test_only_the_teacher_who_asked_can_download_and_only_while_they_teach_the_class(
    client, teacher, school_class, made
):
    co_teacher = factories.make_teacher()
    school_class.teachers.add(co_teacher)
    for other in (co_teacher, factories.make_teacher(is_admin=True)):
        assert factories.client_for(other).get(f"{made}/download").status_code == 404
        factories.client_for(other).post(f"{made}/discard")
    assert client.get(f"{made}/download").getvalue()
    school_classes.remove_co_teacher(school_class, teacher)
    assert client.get(f"{made}/download").status_code == 404


def test_a_double_click_and_a_repeated_task_make_one_file(export, school_class, asked):
    assert export(school_class, "log").url == asked
    tasks.make_exports()
    tasks.make_exports()
    assert (Export.objects.get().tries, len(on_disk())) == (1, 1)


def test_a_teacher_keeps_only_their_latest_few(export, school_class, asked):
    for day in range(1, files.MOST_KEPT + 1):
        export(school_class, "log", since=f"2001-01-0{day}")
    assert Export.objects.count() == files.MOST_KEPT
    assert not Export.objects.filter(filters="").exists()


def test_a_file_expires_after_a_day(client, made, django_capture_on_commit_callbacks):
    tasks.apply_retention()
    assert on_disk()
    Export.objects.update(created_at=Export.objects.get().created_at.replace(year=2001))
    assert client.get(f"{made}/download").status_code == 404
    with django_capture_on_commit_callbacks(execute=True):
        tasks.apply_retention()
    assert not on_disk()


@pytest.mark.parametrize("leaving", ["erased", "moved", "class deleted"])
def test_a_file_goes_when_a_child_in_it_leaves(
    transactional_db, client, teacher, school_class, student, made, leaving
):
    if leaving == "erased":
        students.erase_student(student)
    elif leaving == "moved":
        students.move_students([student], factories.make_class(teacher))
    else:
        school_classes.delete_class(school_class)
    assert not on_disk()
    assert client.get(f"{made}/download").status_code == 404


def test_a_child_erased_while_the_file_is_being_written_leaves_no_file(student, asked, monkeypatch):
    write = contents.write

    def write_then_erase(*arguments, **options):
        write(*arguments, **options)
        students.erase_student(student)

    monkeypatch.setattr(contents, "write", write_then_erase)
    tasks.make_exports()
    assert not on_disk()


def test_cancelling_withdraws_the_request(client, asked):
    client.post(f"{asked}/discard")
    tasks.make_exports()
    assert not on_disk()
    assert "Export again" in client.get(asked).text


def test_a_deleted_assignment_does_not_widen_the_export(export, school_class, student):
    assignment = take_check(student, facts(7, right=True)).assignment
    take_check(student, facts(8, right=True))
    export(school_class, "log", assignment=assignment.pk)
    assignment.delete()
    tasks.make_exports()
    assert not on_disk()


def test_a_full_disk_is_reported_and_leaves_no_half_file(client, asked, monkeypatch):
    def fill_the_disk(export, filters, file, *rest, **options):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(contents, "write", fill_the_disk)
    tasks.make_exports()
    assert "could not be made" in client.get(asked).text
    assert not on_disk()


def test_what_a_killed_run_left_is_begun_again(client, asked):
    export = Export.objects.get()
    export.folder.mkdir(parents=True)
    export.path.write_bytes(b"half a row" * 1000)
    Export.objects.update(tries=1, percent=40)
    tasks.make_exports()
    assert len(csv_rows(client.get(f"{asked}/download").getvalue())) == 11


def test_a_job_that_keeps_killing_its_process_is_given_up(asked):
    Export.objects.update(tries=jobs.MOST_TRIES)
    tasks.make_exports()
    assert Export.objects.get().failed


def test_a_second_worker_leaves_a_job_to_the_first(asked):
    with jobs.lock("export"):
        tasks.make_exports()
    assert Export.objects.get().pending


def test_a_long_wait_points_to_the_worker(client, asked):
    assert "worker" not in client.get(asked).text
    with ago(minutes=-2):
        assert "worker" in client.get(asked).text


def test_after_a_restore_rows_without_files_and_files_without_rows_do_no_harm(client, made):
    Export.objects.get().folder.rename(exports_folder() / "stray")
    assert client.get(made).status_code == client.get(f"{made}/download").status_code == 404
    tasks.apply_retention()
    assert not on_disk()


def test_earlier_files_are_listed_on_the_export_page(client, school_class, made):
    assert made in client.get(reverse("analytics:export_class", args=[school_class.pk])).text
