"""One run of a long task, named on the command line, for a server that has no worker."""

import os
import signal
import sys
import threading

import django
from django.utils.module_loading import import_string

# Behind the games, but not so far behind that it would starve while holding SQLite's write lock.
NICENESS = 5


def main() -> None:
    # Ctrl+C reaches the whole process group, and is the server's to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()
    import_string(sys.argv[1]).run()


def _end_with_the_server() -> None:
    """The input closes however the server ends. The job is then begun again at the next start."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
