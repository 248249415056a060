"""`cardinal serve` in a process of its own."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    """The condition's first true value. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


class Server:
    def __init__(self, **environment):
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "cardinal.settings",
            "PYTHONUNBUFFERED": "1",
            "CARDINAL_LOG_DETAILS": "1",
            "CARDINAL_BOT_DELAY": "0.05",
            **{name: str(value) for name, value in environment.items()},
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "output"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        print(self.output)
        self._folder.cleanup()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "cardinal", "serve", "--port", str(self.port)],
                cwd=ROOT,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        wait_until(self._is_up, seconds=90)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _is_up(self):
        assert self.process.poll() is None, self.output
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        except httpx.TransportError:
            return False
