"""Starting, steering and ending a lesson."""

import random
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom.limits import Refused
from classroom.locks import lock, lock_unarchived
from classroom.models import SchoolClass, Student
from games import catalogue
from games.advice import adviser
from games.engine import writer
from games.entry import Entry
from games.home import rooms
from games.lessons import elsewhere, groups, seating, whereabouts
from games.live import presence
from games.models import Assignment, Game, Group, KeepApart, Lesson, Move, Place, Seat
from games.waiting.offers import USUAL_AMOUNT, Amount

# A lesson that nobody ended must not catch the children who come to do their homework.
FORGOTTEN_AFTER = timedelta(hours=1)


def live_lesson(school_class: SchoolClass) -> Lesson | None:
    """The lesson that is running, if any. One that has been forgotten ends here."""
    lesson = school_class.lessons.filter(ended_at=None).select_related("assignment").first()
    return lesson and _unless_forgotten(lesson)


def _unless_forgotten(lesson: Lesson) -> Lesson | None:
    cutoff = timezone.now() - FORGOTTEN_AFTER
    if lesson.started_at > cutoff:
        return lesson
    if Move.objects.filter(game__lesson__in=lesson.parts(), created_at__gt=cutoff).exists():
        return lesson
    end(lesson)
    return None


def lesson_for(student: Student) -> Lesson | None:
    """The live lesson that has this child in a group, or else a set's, or else the newest."""
    lessons = list(filter(None, map(_unless_forgotten, whereabouts.lessons_open_to(student))))
    for lesson in lessons:
        # It came with the child, who is signed in.
        if lesson.school_class_id == student.school_class_id:
            lesson.school_class = student.school_class
    if len(lessons) > 1:
        lessons.sort(key=lambda lesson: not lesson.school_class.is_set)
        lessons.sort(key=lambda lesson: not lesson.groups.filter(places__student=student).exists())
    return lessons[0] if lessons else None


@contextmanager
def _steering(lesson: Lesson) -> Iterator[None]:
    with transaction.atomic():
        lesson.school_class = lock(lesson.school_class)
        whereabouts.read_again(lesson)
        if lesson.ended_at:
            raise Refused(_("That lesson has ended."))
        yield


def plain_game(
    school_class: SchoolClass,
    entry: Entry,
    waiting_questions: Amount = USUAL_AMOUNT,
    deck: str = "",
) -> Assignment:
    """The game with its standard rules, for a lesson that needs nothing set beforehand."""
    fields: dict[str, object] = {
        "rules_name": entry.name,
        "listed": False,
        "waiting_questions": waiting_questions,
    }
    fields["house_rules"] = {"deck": deck} if deck else {}
    found = school_class.assignments.filter(**fields, free_play=False).first()
    return found or school_class.assignments.create(title=str(entry.title), **fields)


@transaction.atomic
def start(
    assignment: Assignment,
    *,
    by_level: bool = False,
    by_hand: Sequence[Collection[int]] = (),
    group_size: int = seating.GROUP_SIZE,
    warm_up: bool = False,
    replacing: int | None = None,
) -> Lesson:
    """Seat whoever is here, after any groups made `by_hand`, and deal.

    A lesson that is running stays, unless its id is given as `replacing`: it then goes on as this.
    """
    school_class = lock_unarchived(assignment.school_class)
    if running := live_lesson(school_class):
        if running.pk != replacing:
            raise Refused(_("A lesson had just been started for this class. Here it is."))
        end(running)

    check = catalogue.for_checking()
    lesson = school_class.lessons.create(
        assignment=assignment,
        group_size=min(group_size, max(assignment.entry.rules.seats)),
        warm_up=plain_game(school_class, check) if warm_up else None,
        started_at=running.started_at if running else timezone.now(),
    )
    online = presence.seen_within(school_class, presence.PRESENT_FOR)
    kept = elsewhere.kept_from(school_class).exclude(student__in=set().union(*by_hand))
    present = list(online.exclude(pk__in=kept.values("student")))
    groups.call_away(lesson, {each.pk for each in present}.union(*by_hand))
    # Those who share a device are a group already, and `settle` makes it.
    sharers = {each.pk for each in present if groups.sharing_with(lesson, each)}
    by_hand = [[pk for pk in group if pk not in sharers] for group in by_hand]
    placed = sharers.union(*by_hand)
    others = [each.pk for each in present if each.pk not in placed]
    random.shuffle(others)
    if by_level:
        others.sort(key=adviser().levels(present).__getitem__)
    arranged = seating.arrange(others, KeepApart.pairs_in(school_class.pk), lesson.group_size)
    # So that the same animal is not always the weakest group.
    random.shuffle(arranged)
    for members in [*by_hand, *arranged]:
        groups.add_group(lesson, members)
    # One child makes no group, and must have a place before the others are dealt.
    if len(others) == 1:
        groups.find_company(lesson, Student.objects.get(pk=others[0]))
    for student in present:
        rooms.leave_rooms(student)
        groups.settle(lesson, student)
    return lesson


def follow(lesson: Lesson, student: Student) -> Game | None:
    """The game that this child should be at. None while they wait, or if the lesson is over."""
    if game := whereabouts.game_of(lesson, student):
        return game
    try:
        with _steering(lesson):
            return groups.settle(lesson, student)
    except Refused:
        return None


def follow_together(lesson: Lesson, children: Sequence[Student]) -> Game | None:
    """`follow`, for the children at one device, who may have been in several groups until now."""
    try:
        with _steering(lesson):
            present = list(presence.present_at(lesson).filter(pk__in=[c.pk for c in children]))
            if len(present) > 1:
                groups.gather(lesson, present)
            return next(filter(None, (groups.settle(lesson, child) for child in present)), None)
    except Refused:
        return None


def keep_up(lesson: Lesson, student: Student) -> Game | None:
    """`follow`, for a page that asks unbidden. After a card game, a child says when to go on."""
    seats = Seat.objects.filter(game__lesson=lesson, student=student, left=False)
    last = seats.order_by("game").values_list("game__assignment", "game__status").last()
    if last == (lesson.assignment_id, Game.Status.FINISHED):
        return None
    return follow(lesson, student)


def call_stragglers(lesson: Lesson) -> None:
    """Seat those who came back online in a homework game, and groups that have warmed up."""
    present = presence.present_at(lesson)
    for student in present.exclude(seats__game__lesson=lesson):
        follow(lesson, student)
    if lesson.warm_up_id:
        busy = groups.seats_in_play(lesson).filter(student__in=present).values("student")
        ready = lesson.groups.filter(games=None).exclude(places__student__in=busy)
        for student in present.filter(places__group__in=ready):
            keep_up(lesson, student)


def set_paused(lesson: Lesson, paused: bool) -> None:
    with _steering(lesson):
        lesson.paused = paused
        lesson.save(update_fields=["paused"])
        for game_id in _games_in_play(lesson):
            writer.set_paused(game_id, paused)
        _redraw_results(lesson)


def end_warm_up(lesson: Lesson) -> None:
    """Stop the quick checks where they are, and deal. The answers so far still count."""
    with _steering(lesson):
        for game_id in _games_in_play(lesson, assignment=lesson.warm_up):
            writer.stop(game_id)
        lesson.warm_up = None
        lesson.save(update_fields=["warm_up"])
        _settle_present(lesson, Place.objects.filter(group__lesson=lesson))


def deal_again(lesson: Lesson, group: Group, after: int) -> None:
    """End the group's game `after`, and deal to all its members. A second click does nothing."""
    with _steering(lesson):
        if not group.games.filter(pk__gt=after).exists():
            for game_id in _games_in_play(lesson, group=group):
                writer.stop(game_id)
            _settle_present(lesson, group.places.all())


def move_child(lesson: Lesson, student: Student, group: Group) -> None:
    """They leave their game at once, and play bots until the new group's next deal."""
    with _steering(lesson):
        if group.places.exclude(student=student).count() >= groups.largest_group(lesson):
            raise Refused(_("%(group)s is full. Swap two students instead.") % {"group": group})
        _reseat(lesson, {student: group})


def swap_children(lesson: Lesson, one: Student, other: Student) -> None:
    with _steering(lesson):
        first, second = (lesson.groups.filter(places__student=s).first() for s in (one, other))
        if not (first and second):
            raise Refused(_("Both students need a group before they can swap."))
        _reseat(lesson, {one: second, other: first})


@transaction.atomic
def end(lesson: Lesson) -> None:
    lock(lesson.school_class)
    # A co-teacher may have made new groups since this one was asked whether to end it.
    for part in lesson.parts().filter(ended_at=None):
        was_paused, part.paused, part.ended_at = part.paused, False, timezone.now()
        part.save(update_fields=["paused", "ended_at"])
        if was_paused:
            _redraw_results(part)
        for game_id in _games_in_play(part):
            writer.stop(game_id)


def _redraw_results(lesson: Lesson) -> None:
    """A game that is over shows its lesson's pause, to anyone who may still be looking at it."""
    seats = Seat.objects.filter(game__lesson=lesson, student__isnull=False, left=False)
    latest = seats.values("student").annotate(latest=Max("game")).values("latest")
    over = lesson.games.filter(pk__in=latest, ended_at__isnull=False)
    for game_id in over.values_list("pk", flat=True):
        with writer.changing(game_id) as snapshot:
            snapshot.game.sequence += 1


def _reseat(lesson: Lesson, destinations: dict[Student, Group]) -> None:
    for student in destinations:
        if groups.sharing_with(lesson, student):
            raise Refused(
                _("%(name)s shares a device, so cannot change group.") % {"name": student}
            )
    groups.call_away(lesson, {student.pk for student in destinations})
    for student, group in destinations.items():
        if group.places.filter(student=student).exists():
            continue
        Place.objects.filter(group__lesson=lesson, student=student).delete()
        group.places.create(student=student)
        game = whereabouts.game_of(lesson, student)
        if game and game.group_id:
            writer.leave(game.pk, student.pk)
    _settle_present(lesson, Place.objects.filter(group__lesson=lesson, student__in=destinations))


def _settle_present(lesson: Lesson, places: QuerySet[Place]) -> None:
    present = presence.present_at(lesson)
    for student in present.filter(places__in=places):
        groups.settle(lesson, student)


def _games_in_play(lesson: Lesson, **which: object) -> list[int]:
    return list(lesson.games.filter(ended_at=None, **which).values_list("pk", flat=True))
