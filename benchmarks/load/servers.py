"""Server processes that a benchmark starts, watches and stops."""

import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import psutil

from tests.harness.services import free_port

ROOT = Path(__file__).parents[2]
STARTING_SECONDS = 120


class Process:
    def __init__(self, *arguments: str) -> None:
        self.command = [sys.executable, "-m", *arguments]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        """Start it, and wait until it says that it is running."""
        self.process = subprocess.Popen(self.command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        if not any(" is running" in line for line in self.process.stdout):
            raise SystemExit(f"{' '.join(self.command[2:])} did not start.")

    def kill(self) -> None:
        if self.process.poll() is None:
            for child in psutil.Process(self.process.pid).children(recursive=True):
                child.kill()
        self.process.kill()
        self.process.communicate()


class Server(Process):
    """`cardinal serve` with the shipped settings, unless another module is named."""

    def __init__(self, command: Sequence[str] = ("cardinal", "serve")) -> None:
        self.port = free_port()
        super().__init__(*command, "--port", str(self.port))

    def start(self) -> None:
        super().start()
        deadline = time.monotonic() + STARTING_SECONDS
        while not self._answers():
            if time.monotonic() > deadline:
                self.kill()
                raise SystemExit("The server never answered.")
            time.sleep(0.05)

    @property
    def memory_kb(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1024)

    def _answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port), STARTING_SECONDS) as probe:
                probe.sendall(b"GET /healthz HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
                return b" 200 " in probe.recv(64)
        except OSError:
            return False
