"""The ladder of help that the card games share, climbed by asking or by wrong tries."""

from enum import IntEnum

from games.rules.claims import Help
from games.rules.protocol import HINT_AFTER, SHOW_AFTER, IllegalMove

# The `action` of the move that asks for the next rung.
ASKING = "hint"


class Rung(IntEnum):
    NONE = 0
    NUDGE = 1
    PICTURE = 2
    PLAY = 3

    @property
    def help(self) -> Help:
        """How a claim that is made on this rung is logged."""
        if self is Rung.PLAY:
            return Help.SHOWN
        return Help.HINT if self else Help.NONE

    def after(self, wrong_tries: int) -> "Rung":
        """This rung, or the one that so many wrong tries bring unasked, if that is higher."""
        if wrong_tries >= SHOW_AFTER:
            return Rung.PLAY
        return max(self, Rung.NUDGE) if wrong_tries >= HINT_AFTER else self

    def is_top(self, *, has_play: bool) -> bool:
        """With no play to lead to, a nudge says so, and that is all there is to say."""
        return self >= (Rung.PLAY if has_play else Rung.NUDGE)

    def climbed(self, *, has_play: bool) -> "Rung":
        # Each move restarts the idle clock, so asking for ever would hold up the group.
        if self.is_top(has_play=has_play):
            raise IllegalMove("no_more_hints")
        return Rung(self + 1)
