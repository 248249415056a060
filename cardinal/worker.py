"""The Celery worker, with the beat schedule on a thread so that the two live and die together."""

import os
import socket
from threading import Thread

from celery import beat, signals

from cardinal.celery import app

THREADS = 4


def run(with_schedule: bool) -> None:
    # Celery leaves logging alone, and so discreet, once anything has answered this signal.
    signals.setup_logging.connect(lambda **details: None, weak=False)
    if with_schedule:
        # The schedule is all short intervals, so there is nothing to remember across restarts.
        clock = Thread(target=beat.Service(app, scheduler_cls=beat.Scheduler).start, daemon=True)
        signals.worker_ready.connect(lambda **details: clock.start(), weak=False)
    signals.worker_ready.connect(
        lambda **details: print("Cardinal's worker is running.", flush=True), weak=False
    )
    app.worker_main(
        [
            "--quiet",
            "worker",
            f"--hostname=cardinal-{os.getpid()}@{socket.gethostname()}",
            "--pool=threads",
            f"--concurrency={THREADS}",
            "--without-gossip",
            "--without-mingle",
            "--without-heartbeat",
        ]
    )
