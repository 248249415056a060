"""A lesson as the teacher sees it, in the same few queries however large the class."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Count, F
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from classroom import rolls
from classroom.models import SchoolClass, Student
from games.engine import timers
from games.engine.snapshot import Prompt
from games.engine.stored import from_json
from games.lessons import elsewhere, groups, seating
from games.live import presence
from games.models import Claim, Game, Group, KeepApart, Lesson, Place, Seat
from games.right_answers import RIGHT_ANSWER
from games.rules.verdicts import Shows, every_mistake
from games.voided import NOT_VOID

STUCK_AFTER_IDLE = timedelta(seconds=40)
STUCK_AFTER_TRYING = timedelta(minutes=2)
STUCK_AFTER_TRIES = 2
MILESTONE = 100


class Doing(models.TextChoices):
    IN_GAME = "in_game", ""
    TURN = "turn", _("Their turn")
    STUCK = "stuck", _("Stuck")
    WARM_UP = "warm_up", _("Warming up")
    BOTS = "bots", _("Playing bots")
    MOVING = "moving", _("Joins after this game")
    READY = "ready", _("Ready")
    OFFLINE = "offline", _("Offline")
    MISSED = "missed", _("Offline, their turn")
    COVERED = "covered", _("Away: a bot is playing")


@dataclass(frozen=True, kw_only=True)
class ChildNow:
    student: Student
    doing: Doing
    right_answers: int
    game_id: int | None = None
    is_due: bool = False
    cards_left: int | None = None
    wrong_tries: int = 0
    # Whatever they are `doing`, which may be stuck or offline.
    in_warm_up: bool = False

    @property
    def shares_a_device(self) -> bool:
        gone = (Doing.OFFLINE, Doing.MISSED, Doing.COVERED)
        return bool(self.student.shared_device) and self.doing not in gone

    @property
    def needs_the_teacher(self) -> bool:
        if self.doing == Doing.OFFLINE:
            return self.game_id is not None
        return self.doing in (Doing.STUCK, Doing.MISSED, Doing.COVERED)


@dataclass(frozen=True, kw_only=True)
class GroupNow:
    group: Group
    emblem: str
    children: list[ChildNow]
    games_finished: int
    # The id of its latest game; 0 before the first.
    last_game: int
    playing: bool
    is_full: bool
    has_clash: bool

    @property
    def sharing(self) -> list[Student]:
        """Those who are playing round a shared device."""
        return [child.student for child in self.children if child.shares_a_device]

    @property
    def can_deal(self) -> bool:
        """Whether a deal now would bring in anyone who is waiting for one."""
        waiting = sum(child.doing in (Doing.BOTS, Doing.READY) for child in self.children)
        return bool(self.last_game) and waiting > (0 if self.playing else 1)


@dataclass(frozen=True)
class Monitor:
    groups: list[GroupNow]
    # Those with no place in any group.
    absent: list[Student]
    right_answers: int
    in_other_lessons: list[Student]

    @property
    def children(self) -> list[ChildNow]:
        return [child for group in self.groups for child in group.children]

    @property
    def needing_the_teacher(self) -> list[ChildNow]:
        return [child for child in self.children if child.needs_the_teacher]

    @property
    def warming_up(self) -> int:
        return sum(child.in_warm_up for child in self.children)

    @property
    def out_of_reach(self) -> list[Student]:
        unreached = (Doing.OFFLINE, Doing.MISSED)
        return [child.student for child in self.children if child.doing in unreached]

    @property
    def next_milestone(self) -> int:
        """Something for the whole class to reach together."""
        return (self.right_answers // MILESTONE + 1) * MILESTONE


def register(school_class: SchoolClass) -> tuple[list[Student], list[Student]]:
    """Who is here, and who is not."""
    here = set(presence.seen_within(school_class, presence.PRESENT_FOR))
    everyone = sorted(rolls.members(school_class), key=Student.alphabetically)
    return [s for s in everyone if s in here], [s for s in everyone if s not in here]


def right_answers(lesson: Lesson) -> Counter[int]:
    claims = Claim.objects.filter(RIGHT_ANSWER, NOT_VOID, game__lesson__in=lesson.parts())
    return Counter(dict(claims.values_list("student").annotate(Count("pk"))))


def games_finished(lesson: Lesson) -> int:
    """Card games, and not warm-ups."""
    games = Game.objects.filter(lesson__in=lesson.parts(), assignment=F("lesson__assignment"))
    return games.filter(status=Game.Status.FINISHED, voided=False).count()


def recent_mistakes(lesson: Lesson) -> models.QuerySet[Claim]:
    claims = Claim.objects.filter(NOT_VOID, game__lesson__in=lesson.parts())
    gaps = [mistake for mistake, shows in every_mistake().items() if shows == Shows.GAP]
    return claims.filter(mistake__in=gaps).select_related("student").order_by("-pk")


def look_at(lesson: Lesson) -> Monitor:
    school_class = lesson.school_class
    students = {
        student.pk: student
        for student in rolls.members(school_class).annotate(last_seen=F("presence__seen_at"))
    }
    seats = {
        seat.student_id: seat
        for seat in groups.seats_in_play(lesson).prefetch_related(
            models.Prefetch("game", Game.objects.defer("setup"))
        )
    }
    places = list(Place.objects.filter(group__lesson=lesson, student__in=list(students)))
    games = list(lesson.games.order_by("pk").values_list("group", "pk", "status"))
    right, apart = right_answers(lesson), KeepApart.pairs_in(school_class.pk)
    devices: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for pk, student in students.items():
        if student.shared_device and pk in seats:
            devices[student.shared_device, seats[pk].game_id].append(seats[pk].number)

    shown = []
    for number, group in enumerate(lesson.groups.all()):
        members = [place.student_id for place in places if place.group_id == group.pk]
        its_games = {pk: status for group_id, pk, status in games if group_id == group.pk}
        children = [
            _child(students[pk], students[pk].last_seen, seats.get(pk), group, right[pk], devices)
            for pk in members
        ]
        if children:
            shown.append(
                GroupNow(
                    group=group,
                    emblem=seating.group_emblem(number),
                    children=children,
                    games_finished=list(its_games.values()).count(Game.Status.FINISHED),
                    last_game=max(its_games, default=0),
                    playing=Game.Status.PLAYING in its_games.values(),
                    is_full=len(members) >= groups.largest_group(lesson),
                    has_clash=bool(seating.clashes(members, apart)),
                )
            )
    placed = {place.student_id for place in places}
    unplaced: list[Student] = [each for pk, each in students.items() if pk not in placed]
    unplaced.sort(key=Student.alphabetically)
    lent = set(elsewhere.places(school_class).values_list("student", flat=True))
    return Monitor(
        shown,
        absent=[each for each in unplaced if each.pk not in lent],
        right_answers=right.total(),
        in_other_lessons=[each for each in unplaced if each.pk in lent],
    )


def _child(
    student: Student,
    last_seen: datetime | None,
    seat: Seat | None,
    group: Group,
    right: int,
    devices: Mapping[tuple[str, int], list[int]],
) -> ChildNow:
    """`devices` has the numbers of the seats round each shared device, at each game."""
    now = timezone.now()
    online = last_seen is not None and now - last_seen < presence.ONLINE_FOR
    if seat is None:
        doing = Doing.READY if online else Doing.OFFLINE
        return ChildNow(student=student, doing=doing, right_answers=right)

    game = seat.game
    standing = game.rules.standing(from_json(game.state, game.rules.state_type))
    is_due = seat.number in standing.due and not game.paused
    tries = standing.wrong_tries[seat.number]
    prompt = from_json(game.prompts[seat.number], Prompt)
    # A child who is given no timers is not hurried by the monitor either.
    is_slow = not student.no_timers and _is_slow(prompt, now)
    if round_the_device := devices.get((student.shared_device, game.pk)):
        # When several are due at once they queue for the device. Only the last is sure to have it.
        handed_at = max(from_json(game.prompts[n], Prompt).since for n in round_the_device)
        has_it = len(standing.due.intersection(round_the_device)) == 1
        is_slow = is_slow and has_it and _is_slow(replace(prompt, since=handed_at), now)

    if game.group_id and now >= timers.away_at(seat.seen_at, now):
        doing = Doing.COVERED
    elif not online:
        doing = Doing.MISSED if is_due and game.group_id else Doing.OFFLINE
    elif is_due and (is_slow or tries >= STUCK_AFTER_TRIES):
        doing = Doing.STUCK
    elif game.group_id is None:
        doing = Doing.WARM_UP if game.entry.played_alone else Doing.BOTS
    elif game.group_id != group.pk:
        doing = Doing.MOVING
    else:
        doing = Doing.TURN if is_due else Doing.IN_GAME
    return ChildNow(
        student=student,
        doing=doing,
        right_answers=right,
        game_id=game.pk,
        is_due=is_due,
        cards_left=standing.cards_left[seat.number],
        wrong_tries=tries,
        in_warm_up=game.entry.played_alone,
    )


def _is_slow(prompt: Prompt, now: datetime) -> bool:
    idle = now - max(prompt.since, prompt.active_at or prompt.since)
    return idle > STUCK_AFTER_IDLE or now - prompt.since > STUCK_AFTER_TRYING
