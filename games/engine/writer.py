"""The one writer. Sockets, the POST fallback, bots, timers and teachers all change games here."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import msgspec
from django.db import transaction
from django.template.loader import render_to_string

from classroom import sql
from classroom.languages import in_language
from games.engine import log, support, timers
from games.engine.messages import UNTIMED, Message, Times
from games.engine.refusals import MoveRefused
from games.engine.seats import Seated
from games.engine.snapshot import Prompt, Snapshot, StandInMove
from games.engine.stored import from_json, to_json
from games.live import push
from games.models import Game, Move, Seat
from games.rules.dice import Dice
from games.rules.protocol import BotLevel, IllegalMove, Setup

# Enough for a long turn of drawing, and the turns before it.
STAND_IN_MOVES_KEPT = 30


@contextmanager
def changing(game_id: int) -> Iterator[Snapshot]:
    """Lock and load a game, and store it as the block ends. Boards are sent after the commit.

    It commits as it ends, unless it is inside another transaction, as a socket's move is on SQLite.
    Nothing is then undone by a refusal, so whatever refuses must do so before it writes.
    """
    with sql.transaction_if_none():
        snapshot = Snapshot.load(game_id, lock=True)
        game = snapshot.game
        sequence, state = game.sequence, snapshot.state
        yield snapshot

        if timers.update_warnings(snapshot) and game.sequence == sequence:
            game.sequence += 1
        game.due_at = timers.next_due(snapshot)
        sql.update(
            Game,
            game_id,
            sequence=game.sequence,
            status=game.status,
            paused=game.paused,
            due_at=game.due_at,
            ended_at=game.ended_at,
            prompts=to_json(snapshot.prompts),
            **({} if snapshot.state is state else {"state": to_json(snapshot.state)}),
        )
        if game.sequence != sequence:
            transaction.on_commit(lambda: push.boards(snapshot), robust=True)


def begin(snapshot: Snapshot, setup: Setup[Any]) -> None:
    """Deal the cards, inside `changing`."""
    game = snapshot.game
    game.setup = to_json(setup)
    sql.update(Game, game.pk, setup=game.setup)
    snapshot.set_state(snapshot.rules.start(setup))
    snapshot.prompts = [Prompt(1, snapshot.now) for _ in snapshot.seats]
    game.status = Game.Status.PLAYING
    game.sequence += 1


def submit(game_id: int, student_id: int, message: Message) -> Snapshot:
    """Apply a child's message, or raise `MoveRefused` and change nothing."""
    with changing(game_id) as snapshot:
        seat = snapshot.seat_of(student_id)
        _check_may_move(snapshot, seat, message.prompt)
        prompt = snapshot.prompts[seat.number]
        if message.move is None:
            snapshot.prompts[seat.number] = _still_working(snapshot, prompt, message)
            return snapshot

        move = _read_move(snapshot, message.move)
        times = message.times.within((snapshot.now - prompt.since).total_seconds())
        try:
            _apply(snapshot, seat, move, Move.Actor.STUDENT, times)
        except IllegalMove as illegal:
            template = f"games/{snapshot.rules.name}/illegal.html"
            with in_language(seat.language):
                reason = render_to_string(template, {"code": illegal.code})
            raise MoveRefused(illegal.code, reason) from None
    return snapshot


def tick(game_id: int) -> None:
    """Make the bot's move if one is due. Safe to run twice, or from two servers at once."""
    with changing(game_id) as snapshot:
        # A restart gives a child who had been warned their time again.
        if timers.update_warnings(snapshot):
            snapshot.game.sequence += 1
        next_move = timers.next_bot_move(snapshot)
        if next_move and next_move[0] <= snapshot.now:
            _move_by_bot(snapshot, snapshot.seats[next_move[1]])


def move_for(game_id: int, student_id: int) -> None:
    """At the teacher's word, have a bot take this child's turn."""
    with changing(game_id) as snapshot:
        seat = snapshot.seat_of(student_id)
        _check_may_move(snapshot, seat)
        _move_by_bot(snapshot, seat)


def set_paused(game_id: int, paused: bool) -> None:
    with changing(game_id) as snapshot:
        game = snapshot.game
        if game.over or game.paused == paused:
            return
        game.paused = paused
        game.sequence += 1
        snapshot.prompts = [replace(prompt, since=snapshot.now) for prompt in snapshot.prompts]


def stop(game_id: int) -> None:
    """End a game early, with no winner."""
    with changing(game_id) as snapshot:
        if not snapshot.game.over:
            snapshot.game.sequence += 1
            _end(snapshot, Game.Status.STOPPED)


def leave(game_id: int, student_id: int) -> None:
    """Give up a seat for good. A bot plays out the hand while any child remains."""
    with changing(game_id) as snapshot:
        seat = snapshot.seat_of(student_id)
        if snapshot.game.over:
            return
        snapshot.game.sequence += 1
        if snapshot.game.status == Game.Status.WAITING:
            Seat.objects.filter(pk=seat.pk).delete()
        else:
            Seat.objects.filter(pk=seat.pk).update(left=True)
        snapshot.read_seats_again()
        if not any(other.has_child for other in snapshot.seats):
            _end(snapshot, Game.Status.STOPPED)


def hand_to_bot(game_id: int, student_id: int, level: BotLevel) -> None:
    """Give a bot the seat of a child who never came to the game, as if it had been dealt so."""
    with changing(game_id) as snapshot:
        seat = snapshot.seat_of(student_id)
        Seat.objects.filter(pk=seat.pk).update(student=None, bot_level=level)
        snapshot.read_seats_again()
        snapshot.game.sequence += 1
        if not (snapshot.game.over or any(other.has_child for other in snapshot.seats)):
            _end(snapshot, Game.Status.STOPPED)


def _check_may_move(snapshot: Snapshot, seat: Seated, prompt: int | None = None) -> None:
    game = snapshot.game
    if game.status == Game.Status.WAITING:
        raise MoveRefused("not_started")
    if game.over:
        raise MoveRefused("over")
    if game.paused:
        raise MoveRefused("paused")
    if prompt is not None and prompt != snapshot.prompts[seat.number].number:
        raise MoveRefused("stale")
    if seat.number not in snapshot.due:
        raise MoveRefused("out_of_turn")


def _read_move(snapshot: Snapshot, data: dict[str, Any]) -> Any:
    try:
        return from_json(data, snapshot.rules.move_type)
    except msgspec.ValidationError:
        raise MoveRefused("malformed") from None


def _still_working(snapshot: Snapshot, prompt: Prompt, message: Message) -> Prompt:
    return replace(
        prompt,
        active_at=snapshot.now,
        extended_at=snapshot.now if message.more_time else prompt.extended_at,
        draft=to_json(_read_move(snapshot, message.draft)) if message.draft else prompt.draft,
    )


def _move_by_bot(snapshot: Snapshot, seat: Seated) -> None:
    rules = snapshot.rules
    view = rules.view(snapshot.state, seat.number)
    dice = Dice("bot", snapshot.game.created_at, snapshot.game.sequence)
    if seat.bot_level:
        _apply(snapshot, seat, rules.bot_move(view, BotLevel(seat.bot_level), dice), Move.Actor.BOT)
        return
    draft, move = snapshot.prompts[seat.number].draft, None
    if draft and rules.move_from_draft:
        move = rules.move_from_draft(view, _read_move(snapshot, draft))
    _apply(snapshot, seat, move or rules.stand_in_move(view, dice), Move.Actor.STAND_IN)


def _apply(
    snapshot: Snapshot, seat: Seated, move: Any, actor: Move.Actor, times: Times = UNTIMED
) -> None:
    game, before, data = snapshot.game, snapshot.standing, to_json(move)
    assert before
    outcome = snapshot.rules.apply(snapshot.state, seat.number, move)
    after = snapshot.set_state(outcome.state)
    game.sequence += 1
    answered = snapshot.prompts[seat.number].number
    log.add(snapshot, seat, data, outcome.claims, times, prompt=answered, actor=actor)

    # The mover, and anyone whose turn has come, gets a new prompt. The old numbers are now stale.
    same_turn = after.turn == before.turn
    asked_anew = after.due - before.due if same_turn else after.due
    for number in asked_anew | {seat.number}:
        snapshot.prompts[number] = snapshot.prompts[number].following(snapshot.now)
    prompt = snapshot.prompts[seat.number]
    if actor == Move.Actor.STAND_IN and seat.has_child:
        cards = after.cards_left[seat.number] - before.cards_left[seat.number]
        snapshot.prompts[seat.number] = replace(
            prompt,
            # A child who is away takes the seat back as soon as they return, even in mid-turn.
            taken_over=same_turn and timers.is_here(seat, snapshot.now),
            stood_in=(*prompt.stood_in, StandInMove(data, cards))[-STAND_IN_MOVES_KEPT:],
            stood_in_until=game.sequence,
        )
    else:
        missed = support.plays_missed(prompt.plays_missed, outcome.claims) if seat.has_child else 0
        snapshot.prompts[seat.number] = Prompt(prompt.number, snapshot.now, plays_missed=missed)

    if after.over:
        _end(snapshot, Game.Status.FINISHED)
        for number in after.winners:
            sql.update(Seat, snapshot.seats[number].pk, won=True)


def _end(snapshot: Snapshot, status: Game.Status) -> None:
    snapshot.game.status = status
    snapshot.game.paused = False
    snapshot.game.ended_at = snapshot.now
