"""One simulated game: played through the real rules, and logged as a live one would be."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.db import connection, transaction

from analytics.sample.logged import Logged, Player
from analytics.sample.waiting import WaitingPlayer
from classroom import sql
from games import catalogue
from games.engine.log import claim_row
from games.engine.messages import Times
from games.engine.snapshot import Prompt
from games.engine.stored import to_json
from games.models import Claim, Game, Move, Seat
from games.rules import claims
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, BotLevel, Setup
from games.simulation.child import SimulatedChild
from games.simulation.timing import response_times
from games.simulation.waiting import surroundings_of

BETWEEN_MOVES = timedelta(seconds=1.6)


def play_and_log(
    game: Game, rules: AnyRules, setup: Setup[Any], players: Sequence[Player | BotLevel]
) -> datetime:
    """Play an unsaved game from its `created_at`, save it whole, and return when it ended."""
    dice, state, now = Dice(setup.seed, "players"), rules.start(setup), game.created_at
    standing = rules.standing(state)
    prompts = [Prompt(1, now) for _ in players]
    game.rules_name, game.rules_version, game.sequence = rules.name, rules.version, 1
    waiting = {
        seat: WaitingPlayer(game, seat, player, Dice(setup.seed, "waiting", seat))
        for seat, player in enumerate(players)
        if isinstance(player, Player) and game.asks_while_waiting
    }
    log: list[Logged] = []
    while standing.due:
        seat = min(standing.due)
        player, view = players[seat], rules.view(state, seat)
        if isinstance(player, Player):
            move = rules.simulated_move(player.child, view, dice)
        else:
            move = rules.bot_move(view, player, dice)
        outcome = rules.apply(state, seat, move)
        made = outcome.claims if isinstance(player, Player) else ()
        times = _times(player.child, made, dice) if isinstance(player, Player) else Times()
        began, now = now, max(now, _answered_at(prompts[seat], times))
        for number, one in waiting.items():
            if around := surroundings_of(rules, state, number, standing.due):
                log += one.wait(around, began, now, game.sequence)
            else:
                one.interrupt(now)
        if seat in waiting:
            waiting[seat].take_in(made, now)
        game.sequence += 1
        row = Move(
            game=game,
            sequence=game.sequence,
            seat=seat,
            prompt=prompts[seat].number,
            actor=Move.Actor.STUDENT if isinstance(player, Player) else Move.Actor.BOT,
            student=player.student if isinstance(player, Player) else None,
            data=to_json(move),
            created_at=now,
        )
        log.append(Logged(row, made, times))

        state, before, standing = outcome.state, standing, rules.standing(outcome.state)
        asked_anew = standing.due - before.due if standing.turn == before.turn else standing.due
        for number in asked_anew | {seat}:
            prompts[number] = Prompt(prompts[number].number + 1, now)

    game.status, game.ended_at = Game.Status.FINISHED, now
    game.setup, game.state, game.prompts = to_json(setup), to_json(state), to_json(prompts)
    seats = [
        Seat(game=game, number=number, won=number in standing.winners, seen_at=now, **_who(player))
        for number, player in enumerate(players)
    ]
    _save(game, seats, sorted(log, key=lambda logged: logged.move.created_at))
    return now


def _who(player: Player | BotLevel) -> dict[str, Any]:
    return {"student": player.student} if isinstance(player, Player) else {"bot_level": player}


def _times(child: SimulatedChild, made: Sequence[claims.Claim], dice: Dice) -> Times:
    """What the child's browser would have measured: a second claim is a completed fact."""
    if not made:
        return Times()
    find, answer = response_times(child, made[0], dice)
    completed = catalogue.claim_kinds()[made[-1].kind].follows_another
    return Times(find, answer, response_times(child, made[-1], dice)[1] if completed else None)


def _answered_at(prompt: Prompt, times: Times) -> datetime:
    thinking = sum(part or 0 for part in (times.find, times.answer, times.recall))
    return prompt.since + timedelta(milliseconds=thinking) + BETWEEN_MOVES


@transaction.atomic
def _save(game: Game, seats: list[Seat], log: list[Logged]) -> None:
    game.save()
    Seat.objects.bulk_create(seats)
    Move.objects.bulk_create(logged.move for logged in log)
    rows = [claim_row(claim, move, times) for move, made, times in log for claim in made]
    with connection.cursor() as cursor:
        cursor.executemany(*sql.for_inserting(Claim, rows))
