"""The queue in front of the games' thread."""

import asyncio

import pytest

from games.live.batches import FEWEST_UNHURRIED, MOST_UNHURRIED, Batches


def test_a_card_waits_for_only_the_first_few_of_a_queue_of_answers():
    done = []

    async def do(batch):
        done.append([work() for work in batch])
        return done[-1]

    async def all_at_once():
        batches = Batches(do)
        count = FEWEST_UNHURRIED + MOST_UNHURRIED + 1
        answers = [batches.join(lambda: "answer", urgent=False) for _ in range(count)]
        await asyncio.gather(*answers, batches.join(lambda: "card"))

    asyncio.run(all_at_once())
    first = ["answer"] * FEWEST_UNHURRIED + ["card"]
    assert done == [first, ["answer"] * MOST_UNHURRIED, ["answer"]]


def test_a_card_that_arrives_during_a_batch_of_answers_ends_it_and_shares_it():
    done, cards = [], []

    async def do(batch):
        done.append([])
        for work in batch:
            done[-1].append(work())
            if done == [[1, 2, 3, 4, 5]]:
                cards.append(asyncio.create_task(batches.join(lambda: "card")))
                await asyncio.sleep(0)
        return done[-1]

    async def seven_answers():
        answers = [batches.join(lambda n=n: n, urgent=False) for n in range(1, 8)]
        return await asyncio.gather(*answers), await cards[0]

    batches = Batches(do)
    assert asyncio.run(seven_answers()) == ([1, 2, 3, 4, 5, 6, 7], "card")
    assert done == [[1, 2, 3, 4, 5, "card"], [6, 7]]


def test_a_batch_that_cannot_begin_fails_its_work():
    async def do(batch):
        raise RuntimeError("The threads have stopped")

    with pytest.raises(RuntimeError, match="stopped"):
        asyncio.run(Batches(do).join(str))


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
