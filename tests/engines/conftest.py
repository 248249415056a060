"""Real Firefox and real WebKit, through WebDriver. `scripts/test` leaves these to `.ci/run`."""

import os
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests import factories, needs
from tests.engines.screen import Screen


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needs.program("Firefox", "firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, FirefoxService(needs.program("geckodriver", "geckodriver")))


def webkit(display):
    environment = os.environ | {"DISPLAY": display}
    service = WebKitService(needs.program("WebKit", "WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="package")
def display():
    command = [needs.program("Xvfb", "Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture(scope="package", params=["firefox", "webkit"])
def engine(request, display):
    with firefox() if request.param == "firefox" else webkit(display) as driver:
        driver.set_window_size(1366, 850)
        yield driver


@pytest.fixture
def open_screen(engine, server):
    def opened(person, path):
        engine.get(f"{server.url}/old-browser")
        engine.delete_all_cookies()
        engine.add_cookie({"name": "sessionid", "value": factories.session_cookie(person)})
        engine.get(server.url + path)
        return Screen(engine)

    yield opened
    engine.get("about:blank")
