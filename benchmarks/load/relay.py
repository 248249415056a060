"""A bare relay on Cardinal's own server software: the most that any game here could reach."""

import argparse
from collections import defaultdict
from typing import Any

import uvicorn

from cardinal.server import web

_groups: dict[str, list[Any]] = defaultdict(list)


async def relay(scope: Any, receive: Any, send: Any) -> None:
    """Pass each message on to every socket that has the same path."""
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    group = _groups[scope["path"]]
    await receive()
    await send({"type": "websocket.accept"})
    group.append(send)
    while (message := await receive())["type"] == "websocket.receive":
        event = {"type": "websocket.send", "text": message["text"]}
        for member in group:
            await member(event)
    group.remove(send)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int, required=True)
    listener = web.listen("127.0.0.1", parser.parse_args().port)
    web.allow_many_sockets()
    print("The relay is running", flush=True)
    uvicorn.Server(uvicorn.Config(relay, lifespan="off", **web.UVICORN_OPTIONS)).run([listener])
