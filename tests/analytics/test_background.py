"""The beat schedule, run by a server that has no broker."""

import asyncio
import threading
from datetime import timedelta

import psutil
import pytest
from celery import shared_task
from django.core.management import call_command
from django.db import OperationalError
from django.utils import timezone

from analytics import tasks
from analytics.background import jobs, schedule
from analytics.models import Export, Mark
from classroom.models import School
from games.models import Game, Move
from tests.analytics.answers import facts, take_check
from tests.analytics.exports.opening import csv_rows
from tests.server import wait_until

runs = []


@shared_task
def fail():
    runs.append(threading.current_thread())
    raise ValueError("a fault")


@pytest.fixture
def failing_schedule(settings):
    runs.clear()
    settings.CELERY_BROKER_URL = None
    settings.CELERY_BEAT_SCHEDULE = {"fail": {"task": f"{__name__}.fail", "schedule": 0.01}}


async def serve_until(condition):
    async with schedule.running():
        await asyncio.to_thread(wait_until, condition)


def test_a_task_runs_off_the_event_loop_and_again_after_failing(failing_schedule, caplog):
    asyncio.run(serve_until(lambda: len(runs) > 1))
    assert threading.current_thread() not in runs
    assert not runs[0].is_alive()
    assert "a fault" in caplog.text


def test_with_a_broker_the_schedule_is_left_to_the_worker(failing_schedule, settings):
    settings.CELERY_BROKER_URL = "redis://127.0.0.1/0"
    asyncio.run(serve_until(lambda: True))
    assert not runs


def test_a_long_outage_is_mentioned_once(monkeypatch, caplog):
    monkeypatch.setattr(schedule, "BRIEF_OUTAGE_SECONDS", -1)
    for _ in range(3):
        with schedule.outlasting_outages("a test"):
            raise OperationalError
    assert len(caplog.records) == 1


def test_a_running_server_brings_a_claim_into_the_reports(server, student):
    take_check(student, facts(7, right=True)[:1])
    assert wait_until(Mark.objects.first).outcome == "right"


def test_a_busy_school_is_counted_by_another_process_until_it_is_quiet(server, student):
    with jobs.lock("catch-up"):
        while Move.objects.count() < tasks.BUSY_MOVES:
            take_check(student, facts(7, right=True))
        (child, *_) = wait_until(psutil.Process(server.process.pid).children)
        wait_until(lambda: "analytics.tasks.catch_up" in child.cmdline())
    wait_until(lambda: Mark.objects.count() == Move.objects.count(), seconds=120)
    wait_until(lambda: not psutil.Process(server.process.pid).children())


def test_an_export_cut_off_by_a_killed_server_is_finished_after_the_restart(
    server, teacher, school_class, student
):
    take_check(student, facts(7, right=True))
    with jobs.lock("export"):
        export = Export.objects.create(teacher=teacher, school_class=school_class, contents="log")
        (child, *_) = wait_until(psutil.Process(server.process.pid).children)
        server.kill()
    wait_until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)

    server.start()
    wait_until(Export.objects.filter(status="ready").exists, seconds=120)
    assert len(csv_rows(export.path.read_bytes())) == 11


def test_retention_deletes_old_games_and_the_reports_follow(student):
    School.objects.update_or_create(pk=1, defaults={"retention_months": 12})
    take_check(student, facts(7, right=False))
    Game.objects.update(created_at=timezone.now() - timedelta(days=400))
    recent = take_check(student, facts(8, right=True)[:2])
    tasks.catch_up()
    for _ in range(2):
        tasks.apply_retention()
        tasks.catch_up()
    assert list(Game.objects.all()) == [recent]
    assert student.record.unpack().totals.claims == 2


def test_rebuild_shows_its_progress_and_restores_lost_figures(student, capsys):
    take_check(student, facts(7, right=True))
    tasks.catch_up()
    Mark.objects.all().delete()
    call_command("rebuild")
    assert "1/1" in capsys.readouterr().err
    assert Mark.objects.count() == 11
