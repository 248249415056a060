"""One run of a long task, named on the command line, for a server that has no worker."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

import django
import psutil
from django.utils.module_loading import import_string

# Behind the games, but not so far behind that it would starve while holding SQLite's write lock.
NICENESS = 5
PAUSE_SECONDS = 2


def main() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=[int(sys.argv[2])], daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()
    # A task that expects more work says so, which saves starting a process for it.
    while import_string(sys.argv[1]).run():
        time.sleep(PAUSE_SECONDS)


def _end_with(server_id: int) -> None:
    """Even with one that was killed. The job is then begun again at the next start.

    It does not wait for its input to close, as on Windows that can make an import hang.
    """
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(server_id)
        while server.is_running() and server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.1)
    os._exit(0)


if __name__ == "__main__":
    main()
