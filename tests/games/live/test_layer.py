import asyncio
import gc
import weakref

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from games.live import consumer
from games.live.layer import LocalChannelLayer
from games.live.visitors import Visitor


def test_a_stuck_member_loses_its_oldest_events_and_holds_up_no_one(settings):
    settings.CHANNEL_LAYERS = {
        "default": settings.CHANNEL_LAYERS["default"] | {"CONFIG": {"capacity": 3}}
    }
    layer = get_channel_layer()

    async def heard():
        stuck, keen = await layer.new_channel(), await layer.new_channel()
        for channel in (stuck, keen):
            await layer.group_add("owls", channel)
        by_keen = []
        for number in range(5):
            await layer.group_send("owls", {"number": number})
            by_keen.append((await layer.receive(keen))["number"])
        return by_keen, [(await layer.receive(stuck))["number"] for _ in range(3)]

    assert async_to_sync(heard)() == ([0, 1, 2, 3, 4], [2, 3, 4])


def test_a_closed_socket_leaves_nothing_behind():
    layer = LocalChannelLayer()

    async def come_and_go():
        channel = await layer.new_channel()
        listening = asyncio.create_task(layer.receive(channel))
        await layer.group_add("owls", channel)
        await asyncio.sleep(0)
        listening.cancel()
        await asyncio.wait([listening])
        await layer.group_send("owls", {})
        await layer.group_discard("owls", channel)
        await layer.group_send("owls", {})

    async_to_sync(come_and_go)()

    assert not layer._queues
    assert not layer._groups


def test_a_socket_that_ends_in_the_middle_of_a_push_gives_up_its_channel_and_memory(monkeypatch):
    """Redis's layer unsubscribes only when a wait for the channel is cancelled."""
    given_up = []

    class Layer(LocalChannelLayer):
        async def receive(self, channel):
            try:
                return await super().receive(channel)
            except asyncio.CancelledError:
                given_up.append(channel)
                raise

    async def first_board(*work):
        return "first"

    layer = Layer()
    monkeypatch.setattr(consumer, "get_channel_layer", lambda: layer)
    monkeypatch.setattr(consumer, "committed", first_board)

    async def come_and_go():
        stuck = asyncio.Event()

        async def send(message):
            if message.get("text") == "pushed":
                stuck.set()
                await asyncio.Future()

        async def receive():
            await layer.group_send("student.1", {"type": "show.board", "game": 1, "html": "pushed"})
            await stuck.wait()
            return {"type": "websocket.disconnect"}

        socket = consumer.PlayConsumer(send)
        await socket.serve(Visitor("key", 1, 1, 1, 1), receive)
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        return weakref.ref(socket)

    # A server seldom collects old garbage, so a closed socket must be in no cycle.
    gc.disable()
    try:
        assert asyncio.run(come_and_go())() is None
    finally:
        gc.enable()
    assert given_up == ["local.0"]
