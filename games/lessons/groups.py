"""Keeping every child in a lesson at a game: their group's, a warm-up, or one against bots."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from django.db.models import QuerySet

from classroom.models import Student
from games.engine import dealing, writer
from games.lessons import seating, whereabouts
from games.lessons.whereabouts import game_of
from games.live import presence
from games.models import Game, Group, KeepApart, Lesson, Place, Seat
from games.rules.protocol import BotLevel


def largest_group(lesson: Lesson) -> int:
    """One more than was chosen if the game has the seats, so that a latecomer upsets nobody."""
    return min(max(lesson.assignment.entry.rules.seats), lesson.group_size + 1)


def add_group(lesson: Lesson, student_ids: Iterable[int] = ()) -> Group:
    group = lesson.groups.create(name=seating.group_name(lesson.groups.count()))
    Place.objects.bulk_create(Place(group=group, student_id=pk) for pk in student_ids)
    return group


def call_away(lesson: Lesson, student_ids: Collection[int]) -> None:
    """Take these children out of any other class's lesson. A child is in one at a time."""
    places = Place.objects.filter(student__in=student_ids, group__lesson__ended_at=None)
    for place in places.exclude(group__lesson=lesson).select_related("group__lesson", "student"):
        if game := game_of(place.group.lesson, place.student):
            writer.leave(game.pk, place.student_id)
        place.delete()


def seats_in_play(lesson: Lesson) -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__lesson=lesson, game__ended_at=None, student__isnull=False, left=False
    )


def settle(lesson: Lesson, student: Student) -> Game | None:
    """The child's game, dealt now if need be.

    None while their group finishes the warm-up, or plays a game on the device that they share.
    """
    if game := game_of(lesson, student):
        return game
    sharers = sharing_with(lesson, student)
    group = gather(lesson, sharers) if sharers else _group_for(lesson, student)
    latest = whereabouts.latest_game(group)
    if not latest and lesson.warm_up:
        warm_ups = Seat.objects.filter(game__lesson=lesson, game__assignment=lesson.warm_up)
        # A quick check is one child's own work, so there is none on a shared device.
        if not (student.shared_device or warm_ups.filter(student=student).exists()):
            return dealing.deal(lesson.warm_up, [student], lesson=lesson)
        if warm_ups.filter(game__ended_at=None, student__in=presence.present_in(group)).exists():
            return None
    if not latest or latest.over:
        _deal(group, after=latest)
    game = game_of(lesson, student)
    if game or sharers:
        return game
    players = dealing.with_bots(lesson.assignment, student, BotLevel.EASY)
    return dealing.deal(lesson.assignment, players, lesson=lesson)


def sharing_with(lesson: Lesson, student: Student) -> list[Student]:
    """This child and the others of the lesson at their device. Empty if there are no others."""
    if not student.shared_device:
        return []
    sharers = list(presence.present_at(lesson).filter(shared_device=student.shared_device))
    return sharers if student in sharers and len(sharers) > 1 else []


def gather(lesson: Lesson, sharers: Sequence[Student]) -> Group:
    """Put the children at one device in one group: one that two of them are in, or a new one."""
    places = Place.objects.filter(group__lesson=lesson, student__in=sharers)
    counts = Counter(place.group for place in places.select_related("group"))
    group, there = counts.most_common(1)[0] if counts else (None, 0)
    if group is None or there < 2:
        group = add_group(lesson)
    newcomers = [each for each in sharers if not group.places.filter(student=each).exists()]
    places.filter(student__in=newcomers).delete()
    others = group.places.exclude(student__in=sharers).select_related("student")
    is_too_big = len(others) + len(sharers) > max(lesson.assignment.entry.rules.seats)
    turned_out = [place.student for place in others] if is_too_big else []
    group.places.filter(student__in=turned_out).delete()
    Place.objects.bulk_create(Place(group=group, student=each) for each in newcomers)

    elsewhere = seats_in_play(lesson).filter(student__in=sharers).exclude(game__group=group)
    for seat in [*elsewhere, *seats_in_play(lesson).filter(student__in=turned_out)]:
        assert seat.student_id
        writer.leave(seat.game_id, seat.student_id)
    # Nobody loses anything by a fresh deal before the first move.
    for game in group.games.filter(ended_at=None, moves=None) if newcomers else ():
        writer.stop(game.pk)
    return group


def _deal(group: Group, after: Game | None) -> None:
    """Deal to those who are here and free, if that is enough. A game against bots gives way."""
    lesson = group.lesson
    members = presence.present_in(group)
    elsewhere = whereabouts.playing(lesson, members)
    against_bots = {
        each.student_id: each.game_id
        for each in elsewhere
        if each.group_id is None and each.assignment_id == lesson.assignment_id
    }
    busy = {each.student_id for each in elsewhere} - set(against_bots)
    players = [member for member in members if member.pk not in busy]
    if len(players) not in lesson.assignment.entry.rules.seats:
        return
    for game_id in against_bots.values():
        writer.stop(game_id)
    first_seat = dealing.first_seat_after(after.pk if after else None, len(players))
    dealing.deal(lesson.assignment, players, lesson=lesson, group=group, first_seat=first_seat)


def _group_for(lesson: Lesson, student: Student) -> Group:
    """The child's group. A latecomer is given one, and so is a child whose group has gone."""
    group = whereabouts.group_of(lesson, student)
    if group and any(each != student for each in presence.present_in(group)):
        return group
    # Children whom the teacher seated by hand may be yet to arrive. They get one game's grace.
    played = lesson.games.filter(assignment=lesson.assignment, seats__student=student)
    if group and group.places.count() > 1 and not (group.games.exists() or played.exists()):
        return group
    return find_company(lesson, student, group)


def find_company(lesson: Lesson, student: Student, alone_in: Group | None = None) -> Group:
    apart = KeepApart.pairs_in(lesson.school_class_id)
    # Those who share a device are not lent, and nobody is sent to join them.
    here = set(presence.present_at(lesson).filter(shared_device="").values_list("pk", flat=True))
    members = {
        group: [place.student_id for place in group.places.all()]
        for group in lesson.groups.prefetch_related("places")
        if group != alone_in
    }

    def friends_in(group: Group) -> list[int]:
        return [pk for pk in members[group] if frozenset({pk, student.pk}) not in apart]

    with_room = [
        group
        for group, ids in members.items()
        if here.intersection(ids) and len(ids) < largest_group(lesson) and friends_in(group) == ids
    ]
    count = {group: len(here.intersection(ids)) for group, ids in members.items()}
    lenders = [group for group in members if count[group] > 2 and friends_in(group)]
    # Or a class that signs in one by one would end up in threes when it was meant to be in pairs.
    if lesson.group_size < seating.GROUP_SIZE and any(
        count[group] > lesson.group_size for group in lenders
    ):
        with_room = [group for group in with_room if count[group] < lesson.group_size]
    if with_room:
        group = min(with_room, key=count.__getitem__)
        Place.objects.filter(group__lesson=lesson, student=student).delete()
        group.places.create(student=student)
        return group

    # No group can take them, so the largest lends a child, who first finishes their game.
    group = alone_in or add_group(lesson, [student.pk])
    lenders.sort(key=lambda each: len(members[each]))
    spare = [pk for lender in lenders for pk in friends_in(lender) if pk in here]
    if spare and group.places.count() < largest_group(lesson):
        Place.objects.filter(group__lesson=lesson, student=spare[-1]).update(group=group)
    return group
