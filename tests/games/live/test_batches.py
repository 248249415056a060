"""The queue in front of the games' thread."""

import asyncio

import pytest

from games.live.batches import MOST_UNHURRIED, Batches


def test_a_card_goes_ahead_of_a_queue_of_waiting_answers():
    done = []

    async def do(batch):
        done.append([work() for work in batch])
        return done[-1]

    async def all_at_once():
        batches = Batches(do)
        answers = [batches.join(lambda: "answer", urgent=False) for _ in range(MOST_UNHURRIED + 2)]
        await asyncio.gather(*answers, batches.join(lambda: "card"))

    asyncio.run(all_at_once())
    assert done == [["card"] + ["answer"] * MOST_UNHURRIED, ["answer"] * 2]


def test_neither_a_socket_that_has_gone_nor_a_failed_batch_stops_the_queue():
    async def do(batch):
        return [work() for work in batch]

    async def one_after_another():
        batches = Batches(do)
        # `do` hands back an error as a value, and a future cannot be given this one to raise.
        gone, bad, kept = (
            asyncio.create_task(batches.join(work)) for work in (str, StopIteration, lambda: "kept")
        )
        await asyncio.sleep(0)
        gone.cancel()
        assert await kept == "kept"
        assert isinstance(bad.exception(), RuntimeError)
        with pytest.raises(ZeroDivisionError):
            await batches.join(lambda: 1 / 0)
        return await batches.join(lambda: "next")

    assert asyncio.run(one_after_another()) == "next"
