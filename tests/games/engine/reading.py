from django.utils.html import strip_tags

from games.engine import boards
from games.engine.snapshot import Snapshot


def screen(game, child):
    """The words on this child's board."""
    snapshot = Snapshot.load(game.pk)
    return " ".join(strip_tags(boards.render(snapshot, snapshot.seat_of(child.pk))).split())
