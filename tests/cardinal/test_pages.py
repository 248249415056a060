"""Requests on their way from the server to Django's WSGI app, and responses on their way back."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.http import FileResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from cardinal.asgi import application
from cardinal.server import pages

LARGE = bytes(range(256)) * (3 * pages.BYTES_AT_A_TIME // 256)
opened = []


@csrf_exempt
def echo(request, word=""):
    heard = {"word": word, "query": request.GET.dict(), "form": request.POST.dict()}
    heard |= {"cookies": request.COOKIES, "address": request.META["REMOTE_ADDR"]}
    heard |= {"student": request.headers.get("X-Student"), "thread": threading.get_ident()}
    response = JsonResponse(heard)
    response.set_cookie("one", "1")
    response.set_cookie("two", "2")
    return response


def download(request):
    opened.append(BytesIO(LARGE))
    return FileResponse(opened[-1])


urlpatterns = [path("play/file", download), path("play/<word>", echo)]


@pytest.fixture(autouse=True)
def _only_these_views(settings, monkeypatch):
    settings.ROOT_URLCONF, settings.MIDDLEWARE = __name__, []
    monkeypatch.setattr(pages, "_django", pages.get_wsgi_application())


async def ask(address, *blocks, query=b"", headers=(), taken=None, leaves=False):
    """A body's blocks may be events, for a browser that stalls. So may it before `taken`."""
    scope = {"type": "http", "path": address, "query_string": query, "client": ("10.1.2.3", 9)}
    scope |= {"method": "POST" if blocks else "GET", "headers": list(headers)}
    to_come, sent = list(blocks or [b""]), []

    async def receive():
        if not to_come:
            return {"type": "http.disconnect"} if leaves else await asyncio.Future()
        if isinstance(to_come[0], asyncio.Event):
            await to_come.pop(0).wait()
        return {"type": "http.request", "body": to_come.pop(0), "more_body": bool(to_come)}

    async def send(message):
        sent.append(message)
        if taken and len(sent) > 1:
            await taken.wait()

    await application(scope, receive, send)
    return next(iter(sent), None), [message["body"] for message in sent[1:]]


def test_a_request_reaches_its_view_whole():
    headers = [(b"cookie", b"a=1"), (b"cookie", b"b=2"), (b"x_student", b"7")]
    headers += [(b"content-type", b"application/x-www-form-urlencoded")]
    start, (body,) = asyncio.run(
        ask("/play/Zoë", b"name=Zo", b"%C3%AB", query=b"q=%C2%BD", headers=headers)
    )

    assert json.loads(body) | {"thread": None} == {
        "word": "Zoë",
        "query": {"q": "½"},
        "form": {"name": "Zoë"},
        "cookies": {"a": "1", "b": "2"},
        "address": "10.1.2.3",
        "student": None,
        "thread": None,
    }
    cookies = [value for name, value in start["headers"] if name == b"set-cookie"]
    assert cookies == [b"one=1; Path=/", b"two=2; Path=/"]


def test_many_pages_share_a_few_threads():
    async def many():
        return await asyncio.gather(*(ask("/play/hello") for _ in range(30)))

    assert len({json.loads(body)["thread"] for _, (body,) in asyncio.run(many())}) <= 4


def test_a_large_file_goes_a_block_at_a_time_and_is_then_closed():
    _, blocks = asyncio.run(ask("/play/file"))
    assert b"".join(blocks) == LARGE
    assert max(map(len, blocks)) == pages.BYTES_AT_A_TIME
    assert opened[-1].closed


def test_stalled_uploads_and_downloads_keep_nobody_else_waiting():
    async def beside_them():
        go_on = asyncio.Event()
        uploads = [ask("/play/slow", b"a", go_on, b"b") for _ in range(8)]
        stalled = asyncio.gather(*uploads, *(ask("/play/file", taken=go_on) for _ in range(8)))
        await asyncio.sleep(0)
        start, _ = await asyncio.wait_for(ask("/play/hello"), 60)
        assert not stalled.done()
        go_on.set()
        await stalled
        return start["status"]

    assert asyncio.run(beside_them()) == 200


def test_a_page_is_not_made_for_a_browser_that_left_while_it_queued(monkeypatch):
    one_thread, free = ThreadPoolExecutor(1), threading.Event()
    monkeypatch.setattr(pages, "_for_play", one_thread)

    async def behind_another():
        one_thread.submit(free.wait)
        asking = asyncio.create_task(ask("/play/hello", leaves=True))
        for _ in range(3):
            await asyncio.sleep(0)
        free.set()
        return await asking

    assert asyncio.run(behind_another()) == (None, [])
