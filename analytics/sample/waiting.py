"""A simulated student's waiting questions in one game, chosen and logged as live ones are."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from analytics.advice import up_to_the_moment
from analytics.learning.learn import learn
from analytics.learning.waiting import choose_waiting_question
from analytics.sample.logged import Logged, Player
from games.engine.messages import Times
from games.models import Game, Move
from games.rules.claims import Claim, Help
from games.rules.dice import Dice
from games.rules.surroundings import Surroundings
from games.simulation.timing import response_times
from games.simulation.waiting import Waiter
from games.waiting.offers import Amount, Asked, Offer


class WaitingPlayer:
    def __init__(self, game: Game, seat: int, player: Player, dice: Dice) -> None:
        self._game, self._seat, self._player, self._dice = game, seat, player, dice
        # The game is saved only at its end, so until then the chooser has a record of its own.
        self._learner = up_to_the_moment(player.student)
        self._answers = 0
        amount = Amount(game.assignment.waiting_questions)
        self._waiter = Waiter(player.child, amount, self._choose, self._seconds_over, dice)

    def take_in(self, claims: Sequence[Claim], at: datetime) -> None:
        learn(self._learner, claims, [0] * len(claims), at)

    def interrupt(self, until: datetime) -> None:
        self._waiter.interrupt(self._seconds(until))

    def wait(
        self, around: Surroundings, start: datetime, end: datetime, sequence: int
    ) -> Iterator[Logged]:
        """The answers that they give while somebody else makes one move."""
        for answer in self._waiter.wait(around, self._seconds(start), self._seconds(end)):
            claim, at = answer.claim, self._at(answer.seconds)
            if around.shows(claim.meaning):
                claim = replace(claim, help=Help.SHOWN)
            self.take_in([claim], at)
            self._answers += 1
            move = Move(
                game=self._game,
                sequence=sequence,
                seat=self._seat,
                prompt=self._answers,
                waiting=True,
                actor=Move.Actor.STUDENT,
                student=self._player.student,
                data={"card": answer.offer.question.card, "given": answer.given},
                created_at=at,
            )
            yield Logged(move, (claim,), Times(answer=round(1000 * answer.took)))

    def _choose(
        self, seconds: float, around: Surroundings, history: Sequence[Asked]
    ) -> Offer | None:
        at, focus = self._at(seconds), self._game.assignment.focus
        return choose_waiting_question(self._learner, at, around, history, focus, self._dice)

    def _seconds_over(self, claim: Claim) -> float:
        _, milliseconds = response_times(self._player.child, claim, self._dice)
        return (milliseconds or 0) / 1000

    def _seconds(self, at: datetime) -> float:
        return (at - self._game.created_at).total_seconds()

    def _at(self, seconds: float) -> datetime:
        return self._game.created_at + timedelta(seconds=seconds)
