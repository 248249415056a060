"""Deleting a class, a child, an assignment or a game, without keeping anyone waiting.

One short transaction marks the thing as deleted, and its model's manager then hides it. `hide`
takes what belongs to it out of view before the teacher's page answers. `clear_away` removes the
rows in the background. Both go by the marks alone, so a restart or a restored backup carries on.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from classroom.batches import Steps, ids_of, remove
from classroom.locks import lock_classes
from classroom.models import SchoolClass, Student
from games.collection import counting
from games.engine import writer
from games.history import merging
from games.models import Assignment, Game, KeepApart, Lesson, Move, Place, Seat
from games.signals import history_changed

# A game's row is large. Merging also rewrites its part of the log, so it takes fewer.
GAMES_A_STEP = 100
GAMES_MERGED_A_STEP = 10


def hide() -> Steps:
    for duplicate in Student.with_deleted.filter(deleted=True, merged_into__deleted=False):
        yield from _pass_on_games(duplicate)
    if erased := _erased():
        yield from _unseat(erased)
        yield from remove(Place.objects.filter(student__in=erased))
    if gone := _marked(Student.with_deleted.all()):
        yield from remove(KeepApart.objects.filter(Q(one__in=gone) | Q(other__in=gone)))
    if assignments := _marked(Assignment.with_deleted.all()):
        Lesson.objects.filter(practice__in=assignments).update(practice=None)
        yield from delete_games(Game.objects.filter(assignment__in=assignments))
        yield from delete_lessons(Lesson.objects.filter(assignment__in=assignments))


def clear_away() -> Steps:
    # Listed first, because one that is marked later may not have been through `hide`.
    students = _marked(Student.with_deleted.all())
    assignments = _marked(Assignment.with_deleted.all())
    yield from hide()
    yield from remove(Game.with_deleted.filter(deleted=True))
    # An erased child's other moves stay, linked to nobody, so that the game replays.
    yield from remove(Move.objects.filter(student__in=students, waiting=True))
    yield from remove(Student.with_deleted.filter(pk__in=students, seats=None))
    yield from remove(Assignment.with_deleted.filter(pk__in=assignments))

    # A deleted class's rows stay only for as long as they hold somebody's game.
    classes = _marked(SchoolClass.with_deleted.all())
    yield from delete_lessons(Lesson.objects.filter(school_class__in=classes))
    yield from remove(Assignment.with_deleted.filter(school_class__in=classes, games=None))
    yield from remove(
        SchoolClass.with_deleted.filter(pk__in=classes, assignments=None, students=None)
    )


def delete_games(games: QuerySet[Game]) -> Steps:
    yield from counting.count_before_deleting(games)
    for game_ids in ids_of(games, GAMES_A_STEP):
        with _holding(game_ids):
            _mark_deleted(game_ids)
        yield


def delete_lessons(lessons: QuerySet[Lesson]) -> Steps:
    """Games that have not been deleted outlive them, such as a warm-up."""
    for lesson_ids in ids_of(lessons):
        for game_ids in ids_of(Game.objects.filter(lesson__in=lesson_ids), GAMES_A_STEP):
            with _holding(game_ids):
                Game.objects.filter(pk__in=game_ids).update(lesson=None, group=None)
            yield
        yield from remove(Lesson.objects.filter(pk__in=lesson_ids))


def _marked(rows: QuerySet[Student] | QuerySet[Assignment] | QuerySet[SchoolClass]) -> list[int]:
    return list(rows.filter(deleted=True).order_by().values_list("pk", flat=True))


def _erased() -> list[int]:
    """Those whose games pass to nobody."""
    return _marked(Student.with_deleted.exclude(merged_into__deleted=False))


@contextmanager
def _holding(game_ids: list[int]) -> Iterator[None]:
    games = Game.with_deleted.filter(pk__in=game_ids)
    class_ids = set(games.values_list("assignment__school_class", flat=True))
    with transaction.atomic():
        lock_classes(class_ids)
        list(games.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        yield


def _pass_on_games(duplicate: Student) -> Steps:
    theirs = Game.objects.filter(seats__student=duplicate)
    for game_ids in ids_of(theirs, GAMES_MERGED_A_STEP):
        with _holding(game_ids):
            # The record that was kept may since have been merged or erased in its turn.
            kept = Student.objects.filter(duplicates=duplicate).first()
            if kept is None:
                return
            merging.hand_over_games(kept, duplicate, game_ids)
        yield


def _unseat(erased: list[int]) -> Steps:
    """A game outlives a child only so that the other children in it can replay it."""
    for game_ids in ids_of(Game.objects.filter(seats__student__in=erased), GAMES_A_STEP):
        with _holding(game_ids):
            seats = Seat.objects.filter(game__in=game_ids)
            theirs = seats.filter(student__in=erased)
            # A click that was on its way may have seated them after they were erased.
            for seat in theirs.filter(left=False, game__ended_at=None):
                assert seat.student_id
                writer.leave(seat.game_id, seat.student_id)
            theirs.update(student=None)
            shared = seats.exclude(student=None).values_list("game", flat=True)
            _mark_deleted(list(set(game_ids) - set(shared)))
        yield


def _mark_deleted(game_ids: list[int]) -> None:
    """With no child in its seats, and void, a game is out of reach of every join as well."""
    games = Game.objects.filter(pk__in=game_ids)
    for game_id in games.filter(ended_at=None).values_list("pk", flat=True):
        writer.stop(game_id)
    games.update(deleted=True, voided=True, lesson=None, group=None)
    seats = Seat.objects.filter(game__in=game_ids, student__isnull=False)
    if student_ids := set(seats.values_list("student", flat=True)):
        seats.update(student=None)
        history_changed.send(Game, student_ids=student_ids)
