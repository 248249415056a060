"""Plays one seat of Factor Match as a child would: from what the page shows, and nothing else."""

from games.factor_match.rules import table_factors
from tests.browser.keyboard import press_afresh

OVER = '#board:is([data-status="finished"], [data-status="stopped"])'
DUE = "#board[data-due]"
MOST_TABS = 12
MOST_MOVES = 1000


class FactorMatchPlayer:
    """Each move waits for this seat's turn, and returns once the server has answered it."""

    def __init__(self, page, *, keyboard=False):
        self.page = page
        self.keyboard = keyboard

    @property
    def is_due(self):
        return self.page.locator(DUE).count() == 1

    @property
    def is_over(self):
        return self.page.locator(OVER).count() == 1

    @property
    def hand(self):
        """As the cards read: "42", "skip"."""
        return [text.lower() for text in self.page.locator("#hand .card").all_text_contents()]

    @property
    def target(self):
        """The target's number, or None under a Change."""
        text = self.page.text_content("#target")
        return int(text) if text.isdigit() else None

    @property
    def tables(self):
        """The times tables that may be called now."""
        return (
            table_factors(self.target)
            if self.target
            else {int(self.page.text_content("#target i"))}
        )

    @property
    def numbers(self):
        return [int(card) for card in self.hand if card.isdigit()]

    def open_plays(self):
        tables = self.tables
        return [
            (card, factor)
            for card in self.numbers
            for factor in sorted(table_factors(card) & tables)
        ]

    def wait_for_turn(self):
        """False if the game ends first."""
        # The script makes one card the tab stop, so this also waits for the script.
        self.page.locator(f'{DUE} #hand [tabindex="0"], {OVER}').wait_for()
        return not self.is_over

    def right_move(self, prefer=None):
        """Play a match (in the table `prefer` if there is one), or else a Change, or else draw."""
        if not self.wait_for_turn():
            return
        plays, hand = self.open_plays(), self.hand
        if plays:
            card, factor = min(plays, key=lambda play: play[1] != prefer)
            self.play(
                card, factor, along_with=next((a for a in ("skip", "reverse") if a in hand), None)
            )
        elif "change" in hand:
            self.change(prefer)
        else:
            self.draw()

    def wrong_call(self, factor=None):
        """Call a table that a card is not in. Returns (card, factor), if there is one."""
        self.wait_for_turn()
        for table in [factor] if factor else sorted(self.tables):
            for card in self.numbers:
                if card % table and (self.target or table in self.tables):
                    self.play(card, table)
                    return card, table
        return None

    def play(self, card, factor, partner=None, along_with=None):
        """Pick, call and, if asked, finish the fact: rightly unless `partner` says otherwise."""
        prompt = self._prompt()
        if along_with:
            self.pick(along_with)
        self.pick(card)
        if self.target:
            self.press(factor)
        else:
            self._use("#confirm")
        if self.page.locator('#caller[data-step="complete"]').count():
            self.press(partner or card // factor)
        self._wait_past(prompt)

    def change(self, factor=None):
        prompt = self._prompt()
        self.pick("change")
        self.press(factor or self.page.locator("#pad :enabled").first.text_content())
        self._wait_past(prompt)

    def draw(self):
        prompt = self._prompt()
        self._use("#draw")
        self._wait_past(prompt)

    def pick(self, card):
        if not self.keyboard:
            self.page.locator(f'#hand [data-card="{card}"]').first.click()
            return
        self._tab_to("#hand .card")
        press_afresh(self.page, "Home")
        for _ in range(self.hand.index(str(card))):
            self.page.keyboard.press("ArrowRight")
        press_afresh(self.page, "Enter")

    def press(self, number):
        if not self.keyboard:
            self.page.click(f'#pad [data-key="{number}"]')
            return
        self._tab_to("#pad, #pad button")
        self.page.keyboard.type(str(number))
        press_afresh(self.page, "Enter")

    def _use(self, selector):
        if self.keyboard:
            self._tab_to(selector)
            press_afresh(self.page, "Enter")
        else:
            self.page.click(selector)

    def _tab_to(self, selector):
        key = "Tab" if selector.startswith("#hand") else "Shift+Tab"
        for _ in range(MOST_TABS):
            if self.page.locator(f":is({selector}):focus").count():
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"The keyboard cannot reach {selector}")

    def _prompt(self):
        assert self.wait_for_turn(), "The game is over"
        return self.page.get_attribute("#board", "data-prompt")

    def _wait_past(self, prompt):
        self.page.locator(f'#board:not([data-due][data-prompt="{prompt}"])').wait_for()


def play_to_the_end(*players, prefer=None):
    """Right moves by each of these seats of one game, until every page shows that it is over."""
    for _ in range(MOST_MOVES):
        if all(player.is_over for player in players):
            return
        due = [player for player in players if player.is_due]
        for player in due:
            player.right_move(prefer)
        if not due:
            players[0].page.wait_for_timeout(100)
    raise AssertionError("The game did not end")
