"""What changes a collection, besides play."""

import msgspec
from django.db import transaction

from classroom.models import Student
from games.collection import counting, ladder
from games.collection.prizes import Kind, Prize
from games.models import Collection


@transaction.atomic
def use(student: Student, prize: Prize) -> bool:
    """Put a prize to use, picking it first if need be. False if they have no pick left for it."""
    collection = _held(student)
    if not collection.has(prize):
        if not collection.picks:
            return False
        collection.prizes.append(prize.key)
    setattr(collection, prize.kind, prize.key)
    collection.save(update_fields=["prizes", prize.kind])
    return True


def mute(student: Student, *, muted: bool) -> None:
    Collection.objects.update_or_create(student=student, defaults={"muted": muted})


def merge(kept: Student, duplicate: Student) -> None:
    """Before their claims change hands, so that each is counted once."""
    counting.count_all(kept)
    counting.count_all(duplicate)
    with transaction.atomic():
        ours, theirs = _held(kept), _held(duplicate)
        ours.earnings.absorb(theirs.earnings)
        ours.earned = msgspec.to_builtins(ours.earnings)
        ours.counted_to = max(ours.counted_to, theirs.counted_to)
        for name, level in theirs.bots_beaten.items():
            if level not in ladder.beaten(ours, name):
                ours.bots_beaten[name] = level
        ours.prizes = list(dict.fromkeys(ours.prizes + theirs.prizes))
        for kind in Kind:
            setattr(ours, kind, getattr(ours, kind) or getattr(theirs, kind))
        ours.muted |= theirs.muted
        ours.save()
        theirs.delete()


def _held(student: Student) -> Collection:
    return Collection.objects.select_for_update().get_or_create(student=student)[0]
