"""Takes the pictures in docs/screenshots/, from a throwaway school with the sample class.

.venv/bin/python -m scripts.screenshots
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.load.servers import Server
from tests.harness import school

FOLDER = Path(__file__).parents[1] / "docs" / "screenshots"


def main() -> None:
    chromium = shutil.which(os.environ.get("CARDINAL_CHROMIUM", "chromium"))
    if chromium is None:
        raise SystemExit("Chromium is not on the PATH. Install it, or set CARDINAL_CHROMIUM.")
    FOLDER.mkdir(exist_ok=True)
    with school.throwaway():
        from scripts import scenes

        planned = scenes.prepare()
        with Server() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium)
            for scene in planned:
                with _opened(browser, server, scene.session) as page:
                    page.goto(scene.path)
                    for selector in scene.clicks:
                        page.locator(selector).first.click()
                    page.mouse.move(0, 0)
                    page.wait_for_timeout(800)
                    page.screenshot(path=FOLDER / f"{scene.name}.png")
                    print(FOLDER / f"{scene.name}.png")


@contextmanager
def _opened(browser: Browser, server: Server, session: str) -> Iterator[Page]:
    url = f"http://127.0.0.1:{server.port}"
    with browser.new_context(
        base_url=url, viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
    ) as context:
        context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        yield context.new_page()


if __name__ == "__main__":
    main()
