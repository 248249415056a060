"""Whether a move that a child saw accepted survives the server being killed.

python -m benchmarks.crash --kills 20 --json
"""

import argparse
import asyncio
import json
import random
import signal
from collections.abc import Sequence
from contextlib import ExitStack

from tqdm import trange

from benchmarks.load.servers import Server
from tests.harness import school
from tests.harness.players import Ledger, carrying_on, playing
from tests.harness.services import Postgres, Redis

MOST_KILLS = 1000
# Each kill comes up to this long after every group is moving again.
LONGEST_LULL_SECONDS = 1.0


def main() -> None:
    options = _options()
    # Leave as for Ctrl+C, so that no server is left behind.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        environment = {}
        if options.services:
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).url
            environment["REDIS_URL"] = stack.enter_context(Redis()).url
        stack.enter_context(school.throwaway(**environment))
        servers = [stack.enter_context(Server()) for _ in range(2 if options.services else 1)]
        ledger = asyncio.run(_lesson(servers, options.kills, random.Random(options.seed)))
        lost, duplicated = ledger.audit()

    figures = {
        "kills": options.kills,
        "acknowledged": len(ledger.acknowledged),
        "waiting_answers": len(ledger.answers_acknowledged),
        "lost": lost,
        "duplicated": duplicated,
        "in_flight_at_a_kill": len(ledger.cut_off),
    }
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:<22}{value}" for name, value in figures.items()))
    raise SystemExit(bool(lost or duplicated))


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks.crash", description=__doc__)
    parser.add_argument("--kills", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0, help="chooses the moments of the kills")
    parser.add_argument("--services", action="store_true", help="two servers, killed in turn")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if not 0 <= options.kills <= MOST_KILLS:
        parser.error(f"--kills must be from 0 to {MOST_KILLS}")
    return options


async def _lesson(servers: Sequence[Server], kills: int, dice: random.Random) -> Ledger:
    ports, ledger = [server.port for server in servers], Ledger()
    async with (
        playing(school.enrol(school.CLASS_SIZE), ports, ledger) as at_factor_match,
        playing(school.enrol(school.CLASS_SIZE), ports, ledger, "equivalence") as at_equivalence,
    ):
        players = at_factor_match + at_equivalence
        # Every other group, so that the rest can play flat out.
        for place, player in enumerate(players):
            player.answers_questions = place // school.GROUP_SIZE % 2 == 1
        hurrying = [player for player in players if not player.answers_questions]
        for kill in trange(kills, desc="Kills", leave=False, disable=None):
            await carrying_on(hurrying[:: school.GROUP_SIZE])
            await asyncio.sleep(dice.uniform(0, LONGEST_LULL_SECONDS))
            server = servers[kill % len(servers)]
            await asyncio.to_thread(server.kill)
            await asyncio.to_thread(server.start)
        await carrying_on(players)
    return ledger


if __name__ == "__main__":
    main()
