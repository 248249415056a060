"""A throwaway PostgreSQL and Redis on loopback, for the benchmarks and the tests."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

import psycopg
import redis

LONGEST_START_SECONDS = 120


class NotInstalled(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def find_program(name: str) -> str:
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), reverse=True)
    for candidate in (name, *map(str, debian)):
        if found := shutil.which(candidate):
            return found
    raise NotInstalled(f"{name} is not installed")


class Service(ABC):
    """Runs inside `with`. It can be crashed and started again on the same port and data."""

    program: str
    crash_signal: str
    user: str | None = None

    def __init__(self) -> None:
        self.path = find_program(self.program)
        self.port = free_port()

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix=f"cardinal-{self.program}-"))
        try:
            self.prepare()
            self.start()
        except BaseException:
            shutil.rmtree(self.folder)
            raise
        return self

    def __exit__(self, *error: object) -> None:
        self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                [self.path, *self.arguments()],
                cwd=self.folder,
                user=self.user,
                stdout=output,
                stderr=output,
            )
        deadline = time.monotonic() + LONGEST_START_SECONDS
        while not self.answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.crash()
                raise RuntimeError(f"{self.program} did not start:\n{log.read_text()}")
            time.sleep(0.05)

    def crash(self) -> None:
        """Stop with no chance to save anything or to tell a client."""
        self.process.send_signal(getattr(signal, self.crash_signal, signal.SIGTERM))
        self.process.wait()

    def prepare(self) -> None:  # noqa: B027
        """Fill the folder before the first start."""

    @abstractmethod
    def arguments(self) -> list[str]: ...

    @abstractmethod
    def answers(self) -> bool: ...


class Postgres(Service):
    program = "postgres"
    # Its "immediate" shutdown: SIGKILL would leave its other processes running.
    crash_signal = "SIGQUIT"
    # It refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    @property
    def url(self) -> str:
        return self.url_of("postgres")

    def url_of(self, database: str) -> str:
        return f"postgres://cardinal@127.0.0.1:{self.port}/{database}"

    def prepare(self) -> None:
        if self.user:
            shutil.chown(self.folder, self.user)
        options = ["--username=cardinal", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        subprocess.run(
            [find_program("initdb"), *options, "--no-sync", "data"],
            cwd=self.folder,
            user=self.user,
            stdout=subprocess.DEVNULL,
            check=True,
        )

    def arguments(self) -> list[str]:
        return ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    program = "redis-server"
    crash_signal = "SIGKILL"

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def arguments(self) -> list[str]:
        return ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.ConnectionError:
            return False
