"""Offering a waiting child a question, and logging their answer.

An offer writes nothing. The browser holds it as a signed ticket and sends that back with the
answer, so a question that is ignored, or cut short by the child's turn, leaves no trace.
"""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.core import signing
from django.db import transaction

from classroom import sql
from games.advice import adviser
from games.engine import log
from games.engine.messages import Times, WaitingMessage
from games.engine.refusals import MoveRefused
from games.engine.seats import Seated
from games.engine.snapshot import Snapshot
from games.engine.support import Support
from games.live import push
from games.models import Assignment, Game
from games.questions.cards import read
from games.questions.kinds import Question
from games.rules.claims import Claim, Help
from games.rules.dice import Dice
from games.rules.surroundings import Surroundings
from games.waiting import sittings
from games.waiting.group_picture import GroupPicture
from games.waiting.offers import REST_AFTER_A_TURN, Amount, Asked, rest_seconds
from games.waiting.replies import Answered, Closed, Offered, Reply, Resting

# With nothing fit to ask now, the next card may change that.
LOOK_AGAIN_SECONDS = 5.0
# A rest that seems longer than this means that the clock has been put back.
LONGEST_REST_SECONDS = 60


class Ticket(NamedTuple):
    seat_id: int
    # Counts this seat's waiting answers, so that each is logged once.
    number: int
    # The seat's prompt in the game. It changes when their turn comes, which voids the ticket.
    prompt: int
    card: str
    again: bool
    offered_at: float

    def signed(self) -> str:
        return signing.Signer(salt="waiting").sign_object(self)

    @classmethod
    def read(cls, signed: str, seat: Seated) -> "Ticket":
        try:
            ticket = cls(*signing.Signer(salt="waiting").unsign_object(signed))
        except signing.BadSignature:
            raise MoveRefused("malformed") from None
        if ticket.seat_id != seat.pk:
            raise MoveRefused("not_seated")
        return ticket


def respond(game_id: int, student_id: int, message: WaitingMessage) -> Reply:
    """Raises `MoveRefused` only for a message that no page of ours would send."""
    if message.ticket is None:
        return _offer(Snapshot.load(game_id), student_id)
    with sql.transaction_if_none():
        snapshot = Snapshot.load(game_id, lock=True)
        return _answer(snapshot, student_id, message, message.ticket)


def _offer(snapshot: Snapshot, student_id: int) -> Reply:
    seat, game = snapshot.seat_of(student_id), snapshot.game
    picture, around = GroupPicture.of(snapshot), _surroundings(snapshot, seat)
    if around is None:
        return Closed(picture)

    sitting, prompt = sittings.of(seat, game), snapshot.prompts[seat.number]
    ready_at = prompt.since + timedelta(seconds=REST_AFTER_A_TURN)
    if sitting.last_answered_at:
        rest = timedelta(seconds=_rest(snapshot, around))
        ready_at = max(ready_at, sitting.last_answered_at + rest)
    if 0 < (early := (ready_at - snapshot.now).total_seconds()) <= LONGEST_REST_SECONDS:
        return Resting(picture, early)

    assert seat.student
    number = sitting.in_this_game + 1
    # A reload, or a second tab, is offered the same question.
    dice = Dice("waiting", game.created_at, seat.number, number, prompt.number)
    focus, taught = Assignment.focus_and_taught(game.assignment_id, seat.student)
    offer = adviser().waiting_question(seat.student, around, sitting.history, focus, dice, taught)
    if offer is None:
        return Resting(picture, LOOK_AGAIN_SECONDS)
    now = snapshot.now.timestamp()
    ticket = Ticket(seat.pk, number, prompt.number, offer.question.card, offer.again, now)
    return Offered(picture, offer, ticket.signed())


def _answer(snapshot: Snapshot, student_id: int, message: WaitingMessage, signed: str) -> Reply:
    seat, game = snapshot.seat_of(student_id), snapshot.game
    ticket = Ticket.read(signed, seat)
    assert seat.student
    support = Support(seat.student, game)
    if logged := sittings.already_answered(seat, ticket.number):
        return Answered(GroupPicture.of(snapshot), 0, logged, support)

    around = _surroundings(snapshot, seat)
    if around is None or ticket.prompt != snapshot.prompts[seat.number].number:
        return Closed(GroupPicture.of(snapshot))
    question, given = read(ticket.card), message.given
    if given is not None and given not in question.allowed_answers:
        raise MoveRefused("malformed")

    made = [] if given is None else [_claim(question, given, ticket, around)]
    times = Times(answer=message.time).within(snapshot.now.timestamp() - ticket.offered_at)
    data = {"card": ticket.card, "given": given}
    log.add(snapshot, seat, data, made, times, prompt=ticket.number, waiting=True)
    picture = GroupPicture.of(snapshot)
    if given in question.right_answers:
        transaction.on_commit(lambda: push.picture(snapshot, picture.as_html), robust=True)
    return Answered(picture, _rest(snapshot, around), Asked(question, given), support)


def _rest(snapshot: Snapshot, around: Surroundings) -> float:
    return rest_seconds(Amount(snapshot.waiting_questions), is_next=around.is_next)


def _claim(question: Question, given: int, ticket: Ticket, around: Surroundings) -> Claim:
    claim = question.claim(given)
    # Somebody may have played this very fact while the child was thinking.
    shown = around.shows(claim.meaning)
    return replace(claim, try_number=1 + ticket.again, help=Help.SHOWN if shown else Help.NONE)


def _surroundings(snapshot: Snapshot, seat: Seated) -> Surroundings | None:
    """None unless this child is waiting, in a game that asks questions."""
    game, rules = snapshot.game, snapshot.rules
    playing = game.status == Game.Status.PLAYING and not game.paused
    if not (playing and snapshot.asks_while_waiting) or seat.number in snapshot.due:
        return None
    # The screen is needed for the next child's turn.
    if seat.shared_device:
        return None
    assert rules.surroundings
    return rules.surroundings(rules.view(snapshot.state, seat.number))
