"""The `cardinal` command in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection

from tests.harness.services import free_port

ROOT = Path(__file__).parent.parent
CARDINAL = [sys.executable, "-m", "cardinal"]


def wait_until(condition, seconds=30):
    """The condition's first true value. The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def _environment(changes):
    return {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "cardinal.settings",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "CARDINAL_LOG_DETAILS": "1",
        "CARDINAL_BOT_DELAY": "0.05",
        **{name: str(value) for name, value in changes.items()},
    }


def on_the_tests_database():
    """The environment for a process that shares this test's rows. On SQLite it already does."""
    if not settings.DATABASE_URL:
        return {}
    name = connection.settings_dict["NAME"]
    return {"DATABASE_URL": urlsplit(settings.DATABASE_URL)._replace(path=name).geturl()}


def run_cardinal(*arguments, **environment):
    """Run a command to its end."""
    return subprocess.run(
        [*CARDINAL, *map(str, arguments)],
        cwd=ROOT,
        env=_environment(environment),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
    )


class Running:
    """A command that runs until it is stopped."""

    def __init__(self, *arguments, **environment):
        self.arguments = [str(argument) for argument in arguments]
        self.environment = _environment(environment)
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "output"
        self._log.touch()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        print(self.output)
        self._folder.cleanup()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self):
        self.launch()
        self.wait_until_up()

    def launch(self):
        self._earlier_output = len(self.output)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [*CARDINAL, *self.arguments], cwd=ROOT, env=self.environment, stdout=log, stderr=log
            )

    def wait_until_up(self):
        def is_up():
            assert self.process.poll() is None, self.output
            return " is running" in self.output[self._earlier_output :] and self._answers()

        try:
            wait_until(is_up, seconds=180)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return self.process.wait(timeout=60)

    def _answers(self):
        return True


class Server(Running):
    def __init__(self, command="serve --port", **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__(*command.split(), self.port, **environment)

    def get(self, path, **options):
        return httpx.get(self.url + path, trust_env=False, timeout=30, **options)

    def _answers(self):
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False
