import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.questions.cards import read
from tests import factories


class Waiter:
    """A child's page, asking and answering by the POST fallback, with a clock to move on."""

    def __init__(self, student, game, clock):
        self.client, self.game, self.clock = factories.client_for(student), game, clock

    def send(self, **message):
        sent = self.client.post(
            f"/games/{self.game.pk}/move", {"waiting": message}, "application/json"
        )
        return dict(re.findall(r'data-([\w-]+)="([^"]*)"', sent.text))

    def wait(self, seconds):
        self.clock.shift(timedelta(seconds=seconds))

    def ask(self):
        """The next question, once the rest before it is over."""
        reply = self.send()
        if reply["state"] == "resting":
            self.wait(int(reply["rest"]) / 1000)
            reply = self.send()
        return reply

    def answer(self, offered, *, right=True, ms=3000):
        question = read(offered["card"])
        fitting = (n for n in question.allowed_answers if (n in question.right_answers) == right)
        self.wait(ms / 1000)
        return self.send(ticket=offered["ticket"], given=max(fitting), time=ms - 1)


@pytest.fixture
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def page_of(clock):
    return lambda student, game: Waiter(student, game, clock)


@pytest.fixture
def his(page_of, game, ben):
    """Ben, who holds 121 and 49, while Ada plays on 48."""
    return page_of(ben, game)
