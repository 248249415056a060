"""Whatever the release offered is still there. Its export columns are tested on its school."""

import pytest

from games.live import routing
from tests.released import offered
from tests.released.stored import OFFERED
from tests.server import run_module


def test_every_route():
    assert set(OFFERED["routes"]) <= offered.routes()
    assert "/games/*/socket" in offered.routes(routing.urlpatterns)


def test_every_setting():
    assert set(OFFERED["settings"]) <= offered.settings()


@pytest.mark.parametrize("command", OFFERED["commands"])
def test_every_command_and_benchmark_with_its_flags(command):
    helped = run_module(*command.split(), "--help")
    assert helped.returncode == 0, helped.stderr
    assert set(OFFERED["commands"][command]) <= offered.flags(helped.stdout)
