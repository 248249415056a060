"""What a person sees when a request goes wrong, and what is logged."""

import logging
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.core.exceptions import PermissionDenied
from django.db import OperationalError
from django.test import Client
from django.urls import path

from cardinal.server import health
from cardinal.server.body_limit import limit_bodies
from cardinal.server.logs import DiscreetFormatter, OnceAMinute
from cardinal.server.pages import pages
from cardinal.urls import urlpatterns as real_patterns

NAME = "Zoë Okafor"


def broken(request, key):
    try:
        int(request.GET["name"])
    except ValueError as error:
        raise KeyError(key) from error


def forbidden(request):
    raise PermissionDenied


urlpatterns = [path("broken/<key>", broken), path("forbidden", forbidden), *real_patterns]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


@pytest.mark.parametrize(
    ("ask", "status", "words"),
    [
        (lambda client: client.get("/", HTTP_HOST="other.example"), 400, "CARDINAL_PUBLIC_URL"),
        (lambda client: client.get("/forbidden"), 403, "not for you"),
        (lambda client: client.post("/forbidden"), 403, "out of date"),
        (lambda client: client.get("/nowhere"), 404, "cannot find"),
        (lambda client: client.get("/broken/1?name=x"), 500, "not your fault"),
    ],
)
def test_an_error_page_says_what_to_do_under_the_strict_policy(ask, status, words):
    response = ask(Client(enforce_csrf_checks=True, raise_request_exception=False))
    assert response.status_code == status
    assert words in response.text
    assert "default-src 'self'" in response["Content-Security-Policy"]


def test_a_crash_is_logged_by_route_and_line_with_nothing_that_was_typed(log):
    key = "sign-in-secret"
    Client(raise_request_exception=False).get(f"/broken/{key}", {"name": NAME})
    for useful in ("500 for GET /broken/<key>", "ValueError", "KeyError", "in broken"):
        assert useful in log.text
    assert key not in log.text
    assert "Okafor" not in log.text


def test_an_error_quoted_in_a_message_is_hidden_there_too(log):
    error = ValueError(NAME)
    logging.getLogger("celery").error("Task raised %r: %s", error, error, exc_info=error)
    logging.getLogger("games").warning("Could not save: %r", error)
    assert "Task raised ValueError" in log.text
    assert "Could not save: ValueError" in log.text
    assert "Okafor" not in log.text


def test_a_failing_machine_is_described(log):
    error = OperationalError(f"database or disk is full\nDETAIL: {NAME}")
    logging.getLogger("games").error("Could not save", exc_info=error)
    assert "OperationalError: database or disk is full" in log.text
    assert "Okafor" not in log.text


def test_an_outage_is_mentioned_once_a_minute(time_machine):
    def is_logged():
        return once_a_minute.filter(logging.makeLogRecord({"msg": "error connecting"}))

    once_a_minute = OnceAMinute()
    assert [is_logged(), is_logged()] == [True, False]
    time_machine.move_to(timedelta(seconds=61))
    assert is_logged()


@pytest.mark.parametrize(("headers", "most_read"), [([(b"content-length", b"1001")], 0), ([], 3)])
def test_an_oversized_body_is_refused_before_it_has_all_been_read(settings, headers, most_read):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000
    read, sent = [], []

    async def endless_body():
        read.append(1)
        return {"type": "http.request", "body": b"x" * 400, "more_body": True}

    async def send(message):
        sent.append(message)

    app = limit_bodies(pages)
    async_to_sync(app)({"type": "http", "headers": headers}, endless_body, send)

    assert len(read) == most_read
    assert sent[0]["status"] == 413
    assert b"5 MB" in sent[1]["body"]


def test_the_health_check_answers_whatever_name_it_is_asked_by(client):
    assert client.get("/healthz", HTTP_HOST="10.0.0.5").text == "ok\n"


def test_the_health_check_fails_with_the_database(client, monkeypatch):
    def fail(self):
        raise OperationalError

    monkeypatch.setattr("django.db.backends.base.base.BaseDatabaseWrapper._cursor", fail)
    response = client.get("/healthz")
    assert (response.status_code, response.text) == (503, "database is not answering\n")


def test_the_health_check_fails_when_the_disk_is_nearly_full(client, monkeypatch):
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**60)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert "the disk is full" in response.text
