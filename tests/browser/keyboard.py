def press_afresh(page, key):
    """Presses a key that is meant for the new screen, and is no echo of the last press.

    A click needs no such help: Playwright waits until nothing lies over what it is aimed at.
    """
    page.wait_for_function("() => document.getElementById('guard').hidden")
    page.keyboard.press(key)
