import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import factories, needs

CHROMEBOOK = {"width": 1366, "height": 768}
UNUSED_FEATURES = [
    # Each window would load two pages for an address bar that nobody sees, and a spare process.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    # Each navigation would build its frame afresh.
    "RenderDocument",
    # This list replaces Playwright's own, from which we need these.
    *("DestroyProfileOnBrowserClose", "HttpsUpgrades", "PaintHolding"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
]
FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    # Drawing in software costs less than imitating a graphics card.
    "--disable-gpu",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]
# Generous, because these limits only stop a broken test from hanging.
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def browser(django_db_setup):
    path = needs.program(
        "Chromium",
        os.environ.get("CARDINAL_CHROMIUM"),
        # The same engine without the rest of the browser, and so lighter.
        "chromium-headless-shell",
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    # Playwright keeps an event loop on this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # No page listens to this process, and it could not send from beside that loop.
        patch.setattr("games.live.push._send", lambda events: None)
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def open_page(browser, server):
    """Opens a page in a browser of its own, signed in as `person` if one is given."""
    contexts, errors = [], []

    def note_blocked_content(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def opened(person=None, path="/", **options):
        options = {"viewport": CHROMEBOOK, "reduced_motion": "reduce", **options}
        context = browser.new_context(base_url=server.url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if person:
            value = factories.session_cookie(person)
            context.add_cookies([{"name": "sessionid", "value": value, "url": server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", note_blocked_content)
        page.goto(path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not errors
