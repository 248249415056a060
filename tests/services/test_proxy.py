"""deploy/nginx.conf, with only its addresses and its certificate changed."""

import socket
import ssl
import subprocess

import httpx
import pytest
from websockets.sync.client import connect

from games.rules.protocol import BotLevel
from tests import factories, needs
from tests.harness.services import free_port
from tests.server import ROOT, wait_until
from tests.sockets import attribute, receive, send_move

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    client_body_temp_path spool; proxy_temp_path spool; fastcgi_temp_path spool;
    scgi_temp_path spool; uwsgi_temp_path spool; access_log off;
    include cardinal.conf;
}
"""
SELF_SIGNED = (
    "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    " -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
)


@pytest.fixture
def server_environment():
    return {"CARDINAL_PUBLIC_URL": f"https://127.0.0.1:{free_port()}", "CARDINAL_LOG_DETAILS": ""}


@pytest.fixture
def site(server_environment):
    return httpx.URL(server_environment["CARDINAL_PUBLIC_URL"])


@pytest.fixture
def trust(tmp_path):
    openssl = [needs.program("openssl", "openssl"), *SELF_SIGNED.split()]
    subprocess.run(openssl, cwd=tmp_path, check=True, capture_output=True)
    return ssl.create_default_context(cafile=tmp_path / "fullchain.pem")


@pytest.fixture
def browser(site, trust, server, tmp_path):
    program = needs.program("nginx", "nginx", "/usr/sbin/nginx")
    configuration = (ROOT / "deploy" / "nginx.conf").read_text()
    for shipped, here in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{site.port}",
        # The first server is down.
        ":8001;": f":{free_port()};",
        "#server 127.0.0.1:8002;": f"server 127.0.0.1:{server.port};",
        "/etc/letsencrypt/live/cardinal.example.org/": "",
    }.items():
        assert shipped in configuration
        configuration = configuration.replace(shipped, here)
    (tmp_path / "cardinal.conf").write_text(configuration)
    (tmp_path / "nginx.conf").write_text(MAIN_CONFIGURATION)

    def listens():
        assert nginx.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex((site.host, site.port)) == 0

    nginx = subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
    try:
        wait_until(listens)
        with httpx.Client(base_url=site, verify=trust, trust_env=False, timeout=30) as client:
            yield client
    finally:
        nginx.kill()
        nginx.wait()


def test_a_child_signs_in_and_plays_over_https(browser, site, trust, server, school_class):
    student = factories.make_student(school_class, secret="cat frog bee")
    game = factories.make_game(student, BotLevel.EASY)

    page = browser.get("/join")
    assert "max-age=31536000" in page.headers["Strict-Transport-Security"]
    assert server.get("/join").headers["Location"].startswith("https://")
    browser.headers.update({"Origin": str(site), "X-CSRFToken": browser.cookies["csrftoken"]})
    browser.post("/join", data={"code": school_class.code})
    browser.post(f"/join/{student.pk}", data={"secret": student.secret})
    assert all(cookie.secure for cookie in browser.cookies.jar)

    with connect(
        f"wss://{site.host}:{site.port}/games/{game.pk}/socket",
        ssl=trust,
        origin=str(site),
        additional_headers={"Cookie": f"sessionid={browser.cookies['sessionid']}"},
        proxy=None,
    ) as playing:
        send_move(playing, receive(playing), {"action": "draw"})
        assert attribute(receive(playing), "sequence") == str(game.sequence + 1)


def test_every_kind_of_answer_carries_the_content_security_policy(browser):
    answers = [
        browser.get("/healthz"),
        browser.get("/join"),
        browser.get("/static/css/base.css"),
        browser.get("/classes"),
        browser.get("/join", headers={"Host": "other.example"}),
        browser.post("/join"),
        browser.get("/nowhere"),
        browser.post("/join", content=b"x" * 7_000_000),
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 302, 400, 403, 404, 413]
    for answer in answers:
        assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
        assert "unsafe" not in answer.headers["Content-Security-Policy"]
