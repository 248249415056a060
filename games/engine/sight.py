"""All that a game is given with which to draw one seat's board: never its row or its state."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.safestring import SafeString

from games.engine.parts import draw

if TYPE_CHECKING:
    from games.engine.players import Player
    from games.engine.support import Support


class Sight(NamedTuple):
    rules_name: str
    language: str
    view: Any
    turn: int
    me: int
    players: Sequence["Player"]
    my_turn: bool
    replay: bool = False
    # A guide and a replay have none.
    support: "Support | None" = None


def by_template(sight: Sight) -> SafeString:
    """The game's `board.html`, which is given each of these fields."""
    return draw(f"games/{sight.rules_name}/board.html", sight._asdict())
