import re
import sys

import httpx

from tests.harness.services import free_port
from tests.server import Server


def submit(browser, path, **form):
    browser.get(path)
    return browser.post(path, data={"csrfmiddlewaretoken": browser.cookies["csrftoken"], **form})


def test_the_demo_lets_in_the_teacher_and_student_that_it_prints_and_leaves_nothing(tmp_path):
    real_school = {
        "CARDINAL_DATA_DIR": tmp_path / "real",
        "CARDINAL_PUBLIC_URL": "https://cardinal.example.org",
        "DATABASE_URL": f"postgres://127.0.0.1:{free_port()}/real",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}",
    }
    with Server("demo --port", TMPDIR=tmp_path, **real_school) as demo:
        printed = dict(re.findall(r"^ +([a-z ]+): (.+)$", demo.output, re.MULTILINE))
        options = {"base_url": demo.url, "follow_redirects": True, "trust_env": False}

        with httpx.Client(timeout=30, **options) as teacher:
            page = submit(teacher, "/sign-in", **printed)
            assert page.url.path.startswith("/classes")
            assert "simulated" in page.text.lower()

        with httpx.Client(timeout=30, **options) as student:
            names = submit(student, "/join", code=printed["class code"]).text
            before_the_name = names[: names.index(printed["name"])]
            link = re.findall(r'href="(/join/\d+)"', before_the_name)[-1]
            home = submit(student, link, secret=printed["secret"])
            assert not home.url.path.startswith("/join")
            assert printed["name"] in home.text

        if sys.platform != "win32":
            assert demo.stop() == 0
            assert not list(tmp_path.iterdir())
