"""Why a request changed nothing. A refusal never counts against a child."""

from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

REASONS = {
    "malformed": _("That move could not be read. Please try it again."),
    "too_big": _("That move was too long to send."),
    "too_fast": _("That was too many moves at once. Wait a moment and try again."),
    "not_seated": _("You are not playing in this game."),
    "not_started": _("The game has not started yet."),
    "over": _("This game is over."),
    "paused": _("Your teacher has paused the game."),
    "stale": _("That move came too late: the game has already moved on."),
    "out_of_turn": _("It is not your turn yet."),
    "not_saved": _("That move could not be saved. Try again, or tell your teacher."),
    "room_full": _("That game is full or has already started."),
    "too_few_players": _("Wait for a classmate to join first."),
}


class MoveRefused(Exception):
    def __init__(self, code: str, message: str = "") -> None:
        super().__init__(code)
        self.code = code
        self._message = message or REASONS[code]

    @property
    def message(self) -> str:
        """In the language of the moment at which it is read."""
        return str(self._message)

    def as_html(self) -> str:
        return render_to_string("games/play/refusal.html", {"refusal": self}).strip()
