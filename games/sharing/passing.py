"""Whose page a shared device opens on, and whether it opens covered."""

from dataclasses import dataclass

from classroom.models import Student
from games.engine.seats import Seated
from games.engine.snapshot import Snapshot


@dataclass(frozen=True)
class Opening:
    seat: Seated
    student: Student
    open_hands: bool
    covered: bool
    # Those who signed in on the device after the deal.
    waiting: list[Student]

    @property
    def waits_to_be_passed(self) -> bool:
        """A child who needs longer over the last words of their turn says when they have done."""
        return self.student.no_timers or self.student.read_aloud


def opening(snapshot: Snapshot, seat: Seated, named: str) -> Opening:
    """The page of whoever is due. Their cards show only if it was their page that was asked for."""
    seat = snapshot.holder(seat) or seat
    children = Student.objects.filter(shared_device=seat.shared_device)
    seated = {each.student_id for each in snapshot.seats if each.has_child}
    open_hands = snapshot.game.assignment.school_class.open_hands
    return Opening(
        seat=seat,
        student=Student.objects.get(seats=seat.pk),
        open_hands=open_hands,
        covered=not (open_hands or snapshot.game.over or named == str(seat.student_id)),
        waiting=list(children.exclude(pk__in=seated)),
    )
