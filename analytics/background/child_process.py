"""One run of a long task, named on the command line, for a server that has no worker."""

import os
import sys
import threading
import time
from contextlib import suppress

import psutil
from django.utils.module_loading import import_string

from games.live.second_core import set_up_a_child_process

PAUSE_SECONDS = 2


def main() -> None:
    threading.Thread(target=_end_with, args=[int(sys.argv[2])], daemon=True).start()
    set_up_a_child_process()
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
