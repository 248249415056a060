import re
from html import unescape

from games.models import Game
from tests import factories


class Screen:
    """A child's open page. It asks the server what the real page would ask, and presses nothing."""

    def __init__(self, student, address):
        self.student, self.client = student, factories.client_for(student)
        self.open(address)

    def open(self, address):
        response = self.client.get(address, follow=True)
        assert response.status_code == 200
        self.address, self.html = response.request["PATH_INFO"], response.text

    @property
    def game(self):
        found = re.fullmatch(r"/games/(\d+)", self.address)
        return found and Game.objects.get(pk=found[1])

    @property
    def is_paused(self):
        return "Eyes on your teacher" in self.html

    def wait(self):
        """As long as it takes for the page to settle."""
        for _ in range(5):
            before = self.html
            (self._ask_for_the_board if self.game else self._poll)()
            if self.html == before:
                return self
        raise AssertionError(f"{self.address} keeps changing")

    def _ask_for_the_board(self):
        have = re.search(r'data-sequence="(\d+)"', self.html)[1]
        response = self.client.get(f"{self.address}/board", {"have": have})
        go = re.match(r'<a id="go" href="(.*?)"', response.text)
        if go or response.status_code == 302:
            self.open(go[1] if go else response.url)
        elif response.status_code == 200:
            self.html = response.text

    def _poll(self):
        whose = re.search(r'"X-Student": "(\d*)"', self.html)[1]
        for address in re.findall(r'hx-get="(.*?)"', self.html):
            headers = {"HX-Request": "true", "X-Student": whose}
            response = self.client.get(unescape(address), headers=headers)
            if "HX-Redirect" in response:
                return self.open(response["HX-Redirect"])
            if 'id="follow"' in response.text:
                old = re.search(r'<div\s+id="follow".*?</div>(\s*</div>)?', self.html, re.DOTALL)
                self.html = self.html.replace(old[0], response.text)
        return None
