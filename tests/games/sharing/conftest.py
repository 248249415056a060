import json
import re

import pytest
from django.test import Client
from django.urls import reverse

from classroom.models import Student
from classroom.signing_in import joining
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests import factories


class Tablet(Client):
    """A browser that children share, through the routes that they use."""

    def sign_in(self, *children):
        self.post(reverse("classroom:share_device"))
        for child in children:
            page = self.post(
                reverse("classroom:card"), {"card": joining.card_text(child)}, follow=True
            )
        return page

    def all_here(self):
        return self.post(reverse("games:sharers"), follow=True)

    def page(self, game, child=None):
        return self.get(reverse("games:play", args=[game.pk]), {"as": child.pk} if child else {})

    def move(self, game, headers=None):
        """A good move, from the page that the device opens on. Returns its maker and the reply."""
        whose = re.search(r'"X-Student": "(\d+)"', self.page(game).text)[1]
        snapshot = Snapshot.load(game.pk)
        seat = snapshot.seat_of(int(whose))
        view = snapshot.rules.view(snapshot.state, seat.number)
        move = snapshot.rules.bot_move(view, BotLevel.HARD, Dice(snapshot.game.sequence))
        prompt = snapshot.prompts[seat.number].number
        body = json.dumps({"prompt": prompt, "move": to_json(move), "times": {"answer": 0}})
        url = reverse("games:move", args=[game.pk])
        headers = {"X-Student": whose} if headers is None else headers
        return Student.objects.get(pk=whose), self.post(
            url, body, "application/json", headers=headers
        )


@pytest.fixture
def tablet(db):
    return Tablet()


@pytest.fixture
def children(school_class):
    return [factories.make_student(school_class, n) for n in ("Ada", "Ben", "Cy", "Dee", "Eve")]
