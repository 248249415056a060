"""The `cardinal` command in a process of its own."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.db import connection

from tests import forking
from tests.harness.services import free_port

ROOT = Path(__file__).parent.parent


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


def run_module(*command, **environment):
    """Run `python -m COMMAND` to its end."""
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder) / name for name in ("stdout", "stderr")}
        process = _start(command, _environment(environment), **files)
        try:
            status = process.wait(timeout=180)
        finally:
            process.kill()
        printed = {name: file.read_text(encoding="utf-8") for name, file in files.items()}
    return subprocess.CompletedProcess(command, status, **printed)


def run_cardinal(*arguments, **environment):
    return run_module("cardinal", *arguments, **environment)


def _start(command, environment, **files):
    return forking.Process(list(map(str, command)), cwd=ROOT, env=environment, **files)


class Running:
    """A command that runs until it is stopped."""

    module = "cardinal"

    def __init__(self, *arguments, **environment):
        self.arguments = arguments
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
        command = [self.module, *self.arguments]
        self.process = _start(command, self.environment, stdout=self._log, stderr=self._log)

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
        # It is plain HTTP, and loading the certificate authorities costs more than the request.
        return httpx.get(self.url + path, trust_env=False, verify=False, timeout=30, **options)

    def _answers(self):
        try:
            return self.get("/healthz").is_success
        except httpx.TransportError:
            return False
