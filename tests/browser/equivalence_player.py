"""A child at the Equivalence Game's screen, by pointer or by keyboard alone."""

from contextlib import contextmanager
from itertools import chain

from playwright.sync_api import expect

from games.engine.snapshot import Snapshot
from games.equivalence import rules as equivalence
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests.browser.keyboard import press_afresh

MOST_TABS = 80
KEY_TOWARD = """(element) => {
    if (element === document.activeElement) return null;
    const position = element.compareDocumentPosition(document.activeElement);
    return position & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab";
}"""


class EquivalencePlayer:
    def __init__(self, page, *, keyboard=False):
        self.page = page
        self.keyboard = keyboard

    def press(self, selector):
        target = self.page.locator(selector).first
        if self.keyboard:
            self._tab_to(target)
            press_afresh(self.page, "Enter")
        else:
            target.click()

    def build(self, *fractions):
        for card in chain(*fractions):
            if self.keyboard:
                self.page.keyboard.type(f"{card}\n")
            else:
                self.press(f'#hand [data-card="{card}"]:not(.gap)')

    def lay_string(self, *fractions):
        self.build(*fractions)
        self._move("#string")

    def lay_run(self, *fractions, pattern="equal_steps"):
        self.build(*fractions)
        with self._answered():
            self.press("#run")
            if self.page.locator("#no-run").is_visible():
                self.press(f'[data-pattern="{pattern}"]')

    def add(self, row, *fractions):
        self.build(*fractions)
        self._move(f"#row-{row}")

    def pick_up(self):
        self._end_turn("#pick-up")

    def done(self):
        self._end_turn("#done")

    def _end_turn(self, button):
        with self._answered():
            self.press(button)
            if self.page.locator("#end-turn").is_visible():
                self.press("#end-turn")

    def write_total(self, total):
        """Types it as a child would say it, such as "1 11/24"."""
        box = self.page.locator("#whole")
        if self.keyboard:
            self._tab_to(box)
        else:
            box.click()
        self.page.keyboard.type(total)

    def state_total(self, total, *fractions):
        self.build(*fractions)
        self.write_total(total)
        self._move("#send-total")

    def challenge(self, seat, total):
        self.press(f"#challenge-{seat}")
        self.write_total(total)
        self._move("#send-total")

    def ready(self):
        self._move("#ready")

    def wait_for(self, phase):
        """Until this child may move in that phase."""
        expect(self.page.locator(f'#board[data-due] [data-phase="{phase}"]')).to_be_visible()

    def make(self, move):
        """Makes one of the rules' moves through the screen."""
        {
            "string": lambda: self.lay_string(*move.fractions),
            "run": lambda: self.lay_run(*move.fractions, pattern=move.pattern),
            "add": lambda: self.add(move.row, *move.fractions),
            "pick_up": self.pick_up,
            "done": self.done,
            "total": lambda: self.state_total(move.total, *move.fractions),
            "challenge": lambda: self.challenge(move.seat, move.total),
            "ready": self.ready,
        }[move.action]()

    def play_to_the_end(self, game, seat=0):
        """Plays well, against bots."""
        while True:
            self.page.wait_for_selector('#board:is([data-due], [data-status="finished"])')
            snapshot = Snapshot.load(game.pk)
            if snapshot.game.over:
                return
            self.play_well(snapshot, seat)

    def play_well(self, snapshot, seat):
        """Makes the move that a strong player would, once the screen has caught up."""
        self.page.wait_for_selector(f'#board[data-prompt="{snapshot.prompts[seat].number}"]')
        view = equivalence.RULES.view(snapshot.state, seat)
        self.make(equivalence.RULES.bot_move(view, BotLevel.HARD, Dice("test")))

    def _move(self, selector):
        with self._answered():
            self.press(selector)

    @contextmanager
    def _answered(self):
        prompt = self.page.locator("#board[data-due]").get_attribute("data-prompt")
        yield
        expect(self.page.locator("#board")).not_to_have_attribute("data-prompt", prompt)

    def _tab_to(self, target):
        for _ in range(MOST_TABS):
            key = target.evaluate(KEY_TOWARD)
            if key is None:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the Tab key never reached {target}")
