import asyncio

from asgiref.sync import async_to_sync

from games.live.layer import LocalChannelLayer


def test_a_stuck_member_loses_its_oldest_events_and_holds_up_no_one():
    layer = LocalChannelLayer(capacity=3)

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
