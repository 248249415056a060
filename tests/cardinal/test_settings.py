import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from django.core.exceptions import ImproperlyConfigured

from cardinal import environment
from cardinal.cli import greeting
from cardinal.server import addresses
from tests.server import run_cardinal


@pytest.fixture
def adapters(monkeypatch):
    def having(down=(), **found):
        states = {name: SimpleNamespace(isup=name not in down) for name in found}
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in found.items()
        }
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)

    return having


def test_children_are_given_the_address_on_the_schools_network(adapters):
    adapters(
        lo="127.0.0.1",
        docker0="172.17.0.1",
        eth0="10.0.0.9",
        eth1="169.254.3.3",
        wlan0="192.168.1.20",
        down=["eth0"],
    )
    assert addresses.on_this_network("0.0.0.0", 8000) == "http://192.168.1.20:8000"
    assert addresses.on_this_network("0.0.0.0", 80) == "http://192.168.1.20"
    assert addresses.on_this_network("10.0.0.7", 8000) == "http://10.0.0.7:8000"


@pytest.mark.parametrize(
    ("host", "public_url", "advice"),
    [
        ("0.0.0.0", "http://192.168.1.20:8000", "Children type http://192.168.1.20:8000"),
        ("0.0.0.0", None, "not on a network"),
        ("127.0.0.1", None, "add --host 0.0.0.0"),
    ],
)
def test_the_greeting_says_how_children_get_in(teacher, settings, host, public_url, advice):
    settings.HOST, settings.PUBLIC_URL = host, public_url
    lines = "\n".join(greeting.for_a_school())
    assert advice in lines
    assert "first teacher" not in lines


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1", "0.0.0.0"])
def test_there_is_no_public_address_on_loopback_or_off_the_network(adapters, host):
    adapters(lo="127.0.0.1")
    assert addresses.on_this_network(host, 8000) is None


def test_only_a_laptop_with_no_name_of_its_own_answers_to_any_name():
    assert addresses.allowed_hosts("0.0.0.0", None) == ["*"]
    assert "*" not in addresses.allowed_hosts("127.0.0.1", None)
    named = addresses.allowed_hosts("0.0.0.0", "https://maths.example.org:8443")
    assert named == ["maths.example.org", *addresses.LOOPBACK_NAMES]


@pytest.mark.parametrize(
    "url",
    ["example.org", "ftp://example.org", "https://example.org/maths", "http://a:b", "http://["],
)
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, url):
    monkeypatch.setenv("CARDINAL_PUBLIC_URL", url)
    with pytest.raises(ImproperlyConfigured, match="CARDINAL_PUBLIC_URL"):
        environment.public_url()


@pytest.mark.parametrize(
    "url",
    ["hunter2", "mysql://u:hunter2@h/d", "postgres://u:hunter2@h", "postgres://u:hunter2@h:x/d"],
)
def test_a_wrong_database_url_is_named_without_its_password(url):
    with pytest.raises(ImproperlyConfigured, match="DATABASE_URL") as refusal:
        environment.postgresql(url)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("value", ["soon", "-1", "nan", "inf"])
def test_a_delay_must_be_a_number_of_seconds(monkeypatch, value):
    monkeypatch.setenv("CARDINAL_BOT_DELAY", value)
    with pytest.raises(ImproperlyConfigured, match="CARDINAL_BOT_DELAY"):
        environment.seconds("CARDINAL_BOT_DELAY", 1)


def test_servers_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as starts:
        [key] = set(starts.map(environment.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert sys.platform == "win32" or (tmp_path / "secret-key").stat().st_mode & 0o077 == 0


def test_a_key_from_the_environment_must_be_long_and_is_not_stored(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDINAL_SECRET_KEY", "short")
    with pytest.raises(ImproperlyConfigured, match="CARDINAL_SECRET_KEY"):
        environment.secret_key(tmp_path)
    monkeypatch.setenv("CARDINAL_SECRET_KEY", "long" * 15)
    assert environment.secret_key(tmp_path) == "long" * 15
    assert not list(tmp_path.iterdir())


def test_djangos_deployment_checks_are_clean_behind_https():
    checked = run_cardinal(
        "manage", "check", "--deploy", CARDINAL_PUBLIC_URL="https://cardinal.example.org"
    )
    assert "no issues (0 silenced)" in checked.stdout, checked.stderr
