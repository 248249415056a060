import asyncio

from django.http import HttpResponse
from django.test import RequestFactory

from classroom.middleware import SIGNING_IN_AT_ONCE, sign_in_queue


def test_a_class_signing_in_takes_turns_and_holds_up_no_move():
    async def crowd():
        begun, finish = [], asyncio.Event()

        async def page(request):
            begun.append(request.path)
            await finish.wait()
            return HttpResponse()

        handle = sign_in_queue(page)
        paths = ["/join", "/join/7", "/play"] * 10 + ["/games/1/move"]
        requests = asyncio.gather(*(handle(RequestFactory().post(path)) for path in paths))
        await asyncio.sleep(0)
        assert begun == [*paths[:SIGNING_IN_AT_ONCE], "/games/1/move"]
        finish.set()
        await requests
        assert len(begun) == len(paths)

    asyncio.run(crowd())
