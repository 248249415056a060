"""Making games: who sits where, and with which cards."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from classroom import sql
from classroom.models import Student
from games.advice import adviser
from games.engine import writer
from games.engine.seats import SeatedChild
from games.engine.snapshot import Snapshot
from games.live import push
from games.models import Assignment, Game, Group, Lesson, Seat
from games.rules.protocol import BotLevel, Deck, Focus, Setup

# Enough for a lively game, and few enough that the child's turn soon comes round.
BOTS = 2


def deal(
    assignment: Assignment,
    players: Sequence[Student | BotLevel],
    *,
    lesson: Lesson | None = None,
    group: Group | None = None,
    first_seat: int | None = None,
) -> Game:
    """Start a game with these children and bots, seated in this order."""
    with sql.transaction_if_none():
        game_id = new_game(assignment, players, lesson=lesson, group=group)
        with writer.changing(game_id) as snapshot:
            writer.begin(snapshot, setup_for(snapshot, assignment, first_seat))
        if lesson:
            call_to_game(players, snapshot.game)
    return snapshot.game


def call_to_game(players: Sequence[Student | BotLevel], game: Game) -> None:
    called = [player.pk for player in players if isinstance(player, Student)]
    transaction.on_commit(lambda: push.call_to_game(called, game.pk), robust=True)


def with_bots(
    assignment: Assignment, student: Student, level: BotLevel
) -> list[Student | BotLevel]:
    """The players for a child who has no classmate to play."""
    return [student, *[level] * min(BOTS, max(assignment.entry.rules.seats) - 1)]


def first_seat_after(previous_id: int | None, seats: int) -> int | None:
    """The first turn goes round from one game to the next."""
    standing = Snapshot.load(previous_id).standing if previous_id else None
    return (standing.first_seat + 1) % seats if standing else None


def new_game(
    assignment: Assignment,
    players: Sequence[Student | BotLevel],
    *,
    lesson: Lesson | None = None,
    group: Group | None = None,
) -> int:
    """The id of a game that is waiting for its deal."""
    rules, now = assignment.entry.rules, timezone.now()
    game_id = sql.insert(
        Game,
        assignment_id=assignment.pk,
        lesson_id=lesson and lesson.pk,
        group_id=group and group.pk,
        paused=bool(lesson and lesson.paused),
        rules_name=rules.name,
        rules_version=rules.version,
        created_at=now,
    )
    for number, player in enumerate(players):
        who = {"student_id": player.pk} if isinstance(player, Student) else {"bot_level": player}
        sql.insert(Seat, game_id=game_id, number=number, seen_at=now, **who)
    return game_id


def setup_for(
    snapshot: Snapshot, assignment: Assignment, first_seat: int | None = None
) -> Setup[object]:
    rules = snapshot.rules
    if len(snapshot.seats) not in rules.seats:
        raise ValueError(f"{rules.name} cannot seat {len(snapshot.seats)} players")
    house_rules = assignment.house_rules_now()
    focus = tuple(_focus(assignment, seat.student) for seat in snapshot.seats)

    deck: Deck
    student = snapshot.seats[0].student
    if assignment.entry.asks_chosen_questions and student:
        deck = adviser().questions(student, house_rules, focus[0], assignment.taught_to(student))
    else:
        deck = tuple(assignment.deck) or rules.deck(house_rules, focus)
    return Setup(secrets.token_hex(16), house_rules, deck, focus, first_seat)


def _focus(assignment: Assignment, student: SeatedChild | None) -> Focus:
    if assignment.focus_on_needs:
        return adviser().needs(student, assignment.taught_to(student)) if student else Focus()
    return assignment.focus
