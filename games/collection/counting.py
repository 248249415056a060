"""Bringing a collection up to date with the log, apart from any move."""

from zoneinfo import ZoneInfo

import msgspec
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from classroom.batches import Steps
from classroom.models import School, Student
from games.collection import ladder
from games.engine import stand_ins
from games.models import Claim, Collection, Game, Seat
from games.right_answers import RIGHT_ANSWER, is_too_quick
from games.rules.protocol import BotLevel

# Several lessons' worth. It bounds the wait for a page, and the next page counts any more.
CLAIMS_A_STEP = 500
# A child who keeps guessing is shown the play, and so can win without knowing anything.
OWN_SHARE_OF_A_WIN = 1 / 3


def count(student: Student) -> Collection:
    """Take in the child's new claims and wins. Of two that do so at once, one is saved."""
    collection = Collection.of(student)
    counted_to, bots_beaten = collection.counted_to, dict(collection.bots_beaten)
    _add_claims(collection)
    _add_wins(collection)
    if (collection.counted_to, collection.bots_beaten) != (counted_to, bots_beaten):
        Collection.objects.get_or_create(student=student)
        Collection.objects.filter(student=student, counted_to=counted_to).update(
            counted_to=collection.counted_to,
            earned=msgspec.to_builtins(collection.earnings),
            bots_beaten=collection.bots_beaten,
        )
    return collection


def count_all(student: Student) -> Collection:
    while (collection := count(student)).counted_to < _last_claim(student):
        pass
    return collection


def count_before_deleting(games: QuerySet[Game]) -> Steps:
    """For the children who left one of these games and have not looked since."""
    seated = Student.objects.filter(pk__in=Seat.objects.filter(game__in=games).values("student"))
    uncounted = Claim.objects.filter(student=OuterRef("pk"), pk__gt=OuterRef("counted_to"))
    students = seated.annotate(counted_to=Coalesce("collection__counted_to", 0))
    for student in students.filter(Exists(uncounted)):
        count_all(student)
        yield


def _last_claim(student: Student) -> int:
    return student.claims.order_by("pk").values_list("pk", flat=True).last() or 0


def _add_claims(collection: Collection) -> None:
    # Voided games count too, or what a child has would depend on when they last looked.
    new = Claim.objects.filter(student=collection.pk, pk__gt=collection.counted_to)
    if not (rows := list(new.order_by("pk")[:CLAIMS_A_STEP])):
        return
    zone = ZoneInfo(School.load().time_zone)
    for row in rows:
        try:
            claim = row.as_judged()
        except (KeyError, ValueError):
            # The reports set such a claim aside, and say so.
            continue
        collection.earnings.add(claim, row.created_at.astimezone(zone), too_quick=is_too_quick(row))
    collection.counted_to = rows[-1].pk


def _add_wins(collection: Collection) -> None:
    won = Game.objects.filter(seats__student=collection.pk, seats__won=True, seats__left=False)
    bots = Seat.objects.filter(game__in=won, won=False).exclude(bot_level="")
    for game_id, name, level in set(bots.values_list("game", "game__rules_name", "bot_level")):
        is_new = BotLevel(level) not in ladder.beaten(collection, name)
        if is_new and _was_own_work(collection.pk, game_id):
            collection.bots_beaten[name] = level


def _was_own_work(student_id: int, game_id: int) -> bool:
    if stand_ins.wins_among([Seat.objects.get(game=game_id, student=student_id)]):
        return False
    claims = Claim.objects.filter(game=game_id, student=student_id, telling=True)
    right = claims.filter(RIGHT_ANSWER).count()
    return right > 0 and right >= claims.count() * OWN_SHARE_OF_A_WIN
