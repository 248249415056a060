"""The Celery worker, with the beat schedule on a thread so that the two live and die together."""

import os
import socket
import sys
import warnings
from datetime import UTC, datetime
from threading import Event, Thread

from celery import beat, signals
from celery.exceptions import CPendingDeprecationWarning

from cardinal.celery import app

THREADS = 4


def run(with_schedule: bool) -> None:
    should_run = Event()

    def begin(**details: object) -> None:
        should_run.set()
        # It warns, at each loss of Redis, of a default that a later Celery will change.
        warnings.simplefilter("ignore", CPendingDeprecationWarning)
        if with_schedule:
            _start_schedule()
        print("Cardinal's worker is running.", flush=True)

    signals.worker_ready.connect(begin, weak=False)
    signals.worker_shutting_down.connect(lambda **details: should_run.clear(), weak=False)
    # Celery leaves logging alone, and so discreet, once anything has answered this signal.
    signals.setup_logging.connect(lambda **details: None, weak=False)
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
    # Celery can give up for good if Redis goes at just the wrong moment.
    if should_run.is_set():
        print("Cardinal's worker stopped unasked, and is starting again.", flush=True)
        os.execv(sys.executable, [sys.executable, "-P", "-m", "cardinal", *sys.argv[1:]])


def _start_schedule() -> None:
    # Every task runs at start-up and then at its interval, so there is nothing to remember.
    for entry in app.conf.beat_schedule.values():
        entry["last_run_at"] = datetime.fromtimestamp(0, UTC)
    Thread(target=beat.Service(app, scheduler_cls=beat.Scheduler).start, daemon=True).start()
