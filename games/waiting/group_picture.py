"""The picture on the screens of the children at one game."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.engine.parts import filled
from games.engine.snapshot import Snapshot
from games.templatetags.shared_pictures import SCENES
from games.waiting.pictures import group_pieces

# A few minutes' work for a group of four.
PIECES_FOR_A_GROUP = 48
# Outside a lesson the picture lasts for one game, which should be enough to finish it.
PIECES_FOR_A_CHILD = 12


@dataclass(frozen=True)
class GroupPicture:
    pieces: int
    size: int
    # So that the next group, or the next game, begins with another scene.
    first: int

    @classmethod
    def of(cls, snapshot: Snapshot) -> "GroupPicture":
        game = snapshot.game
        if game.group_id:
            return cls(group_pieces(game), PIECES_FOR_A_GROUP, game.group_id % len(SCENES))
        children = sum(seat.student_id is not None for seat in snapshot.seats)
        return cls(group_pieces(game), PIECES_FOR_A_CHILD * children, game.pk % len(SCENES))

    def as_html(self) -> SafeString:
        # After the first, every picture goes the same way, so few drawings serve a long lesson.
        skipped = max((self.pieces - 1) // self.size - 1, 0)
        return filled(
            "games/waiting/pieces.html",
            get_language(),
            {"pieces": self.pieces},
            shown=self.pieces - skipped * self.size,
            size=self.size,
            first=(self.first + skipped) % len(SCENES),
        )
