"""Who is at the other end of a socket."""

from dataclasses import dataclass, field

from classroom import sql
from classroom.signing_in import sessions, sharing
from classroom.signing_in.session_store import SessionStore
from games import catalogue

_SEAT = """
    SELECT seat.id, rules_name FROM games_seat AS seat JOIN games_game ON games_game.id = game_id
    WHERE game_id = %s AND student_id = %s AND NOT seat."left"
"""


@dataclass(frozen=True, slots=True)
class Visitor:
    session_key: str
    student_id: int
    sign_in_number: int
    game_id: int
    seat_id: int
    shared_device: str = ""
    # A change of language reaches a game when its page is next loaded.
    language: str = field(default="", compare=False)


def identify(session_key: str, game_id: int, named: str = "") -> Visitor | None:
    """A shared device has `named` the one of its children whose board it shows."""
    session = SessionStore(session_key)
    student = sessions.signed_in_student(session) or next(
        (each for each in sharing.students(session) if str(each.pk) == named), None
    )
    if not (student and (seats := sql.select(_SEAT, game_id, student.pk))):
        return None
    (seat_id, rules_name), number, shared = seats[0], student.sign_in_number, student.shared_device
    if shared and catalogue.entries()[rules_name].played_alone:
        return None
    return Visitor(session_key, student.pk, number, game_id, seat_id, shared, student.language)


def renew_session(session_key: str) -> bool:
    session = SessionStore(session_key)
    if not (sessions.signed_in_student(session) or sharing.device(session)):
        return False
    sessions.keep_alive(session)
    return True
