from selenium.webdriver.common.by import By

from tests.server import wait_until

CAN_PRESS = """
const part = document.querySelector(arguments[0]);
if (!part?.getClientRects().length || !document.getElementById("guard").hidden) return false;
return !document.getAnimations().some((each) => each.effect.getComputedTiming().endTime < 1000);
"""


class Screen:
    def __init__(self, driver):
        self.driver = driver

    def has(self, selector):
        script = "return document.querySelector(arguments[0])?.getClientRects().length > 0"
        return self.driver.execute_script(script, selector)

    def wait_for(self, selector):
        script = "return Boolean(document.querySelector(arguments[0]))"
        wait_until(lambda: self.driver.execute_script(script, selector))

    def press(self, *selectors):
        """With the pointer, so that anything which lies over a button fails the test."""
        for selector in selectors:
            wait_until(lambda: self.driver.execute_script(CAN_PRESS, selector))  # noqa: B023
            self.driver.find_element(By.CSS_SELECTOR, selector).click()

    def press_if_shown(self, selector):
        if self.has(selector):
            self.press(selector)

    def size_of(self, selector):
        wait_until(lambda: self.has(selector))
        script = """const part = document.querySelector(arguments[0]);
            return {width: part.offsetWidth, height: part.offsetHeight};"""
        return self.driver.execute_script(script, selector)
