"""Handing the games of a child's second record to their first."""

from django.db.models import Max, Q

from classroom.models import Student
from games.models import Claim, KeepApart, Move, Seat
from games.signals import games_changing_hands


def hand_over(kept: Student, duplicate: Student) -> None:
    """All but the games, which `games.history.deleting` passes on a few at a time."""
    _date_the_move(kept, duplicate)
    _hand_over_arrangements(kept, duplicate)


def _date_the_move(kept: Student, duplicate: Student) -> None:
    """A child with a record in two classes left the first when they were done playing there."""
    joined = kept.enrolments.filter(school_class=kept.school_class).aggregate(at=Max("began_at"))
    played = duplicate.moves.aggregate(at=Max("created_at"))
    if played["at"] and kept.school_class != duplicate.school_class:
        left_at = max(played["at"], joined["at"] or played["at"])
        old_home = duplicate.enrolments.filter(school_class=duplicate.school_class, on_hold=True)
        old_home.filter(ended_at__gt=left_at).update(ended_at=left_at, on_hold=False)


def hand_over_games(kept: Student, duplicate: Student, game_ids: list[int]) -> None:
    games_changing_hands.send(Student, kept=kept, duplicate=duplicate, game_ids=game_ids)
    for log in (Move.objects, Claim.with_deleted):
        log.filter(game__in=game_ids, student=duplicate).hand_to(kept)
    seats = Seat.objects.filter(game__in=game_ids, student=duplicate)
    # The two records' answers can no longer be told apart, and voided ones must not come back.
    kept.seats.filter(game__in=seats.filter(voided=True).values("game")).update(voided=True)
    # A child has one seat at a game. Where both records sat, the second seat loses its name.
    seats.filter(game__in=kept.seats.values("game")).update(student=None)
    seats.update(student=kept)


def _hand_over_arrangements(kept: Student, duplicate: Student) -> None:
    kept.assignments.add(*duplicate.assignments.all())
    both_in = Q(group__lesson__in=kept.places.values("group__lesson"))
    duplicate.places.exclude(both_in).update(student=kept)
    for other in KeepApart.kept_from(duplicate) - {kept.pk}:
        KeepApart.objects.get_or_create(one_id=min(kept.pk, other), other_id=max(kept.pk, other))
