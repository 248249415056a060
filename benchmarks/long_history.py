"""One class's log, as long as is wanted: three simulated weeks, repeated at later dates."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count

from analytics.learning.record import Learner
from analytics.sample.games import play_and_log
from analytics.sample.logged import Player
from benchmarks import term
from benchmarks.copying import Copier
from classroom.models import Student
from games.engine.stored import to_json
from games.models import Assignment, Claim, Game, Move, Seat
from games.quick_check import rules as quick_check
from games.rules.dice import Dice
from games.rules.protocol import AnyRules, Focus, Setup
from games.waiting.offers import Amount

SPELL = timedelta(weeks=3)
# Spaced so that a spell of 12,500 claims fills its three weeks.
BETWEEN_LESSONS = timedelta(days=2)
GROUP_SIZE = 3


class History:
    """For a school on SQLite with no other games. Only the log is written, not the reports."""

    def __init__(self, students: Sequence[Student], claims_a_spell: int) -> None:
        children = term.make_children(len(students), "reports")
        players = [Player(*pair) for pair in zip(students, children, strict=True)]
        for lesson in count():
            if not _lesson(players, term.START + lesson * BETWEEN_LESSONS, claims_a_spell):
                break
        self.spells = 1
        self._copier = Copier([Assignment, Game, Seat, Move, Claim])

    @property
    def ends(self) -> datetime:
        return term.START + self.spells * SPELL

    def add_a_spell(self) -> None:
        self._copier.copy(self.spells, days_later=self.spells * SPELL.days)
        self.spells += 1


def _lesson(players: Sequence[Player], at: datetime, claims: int) -> bool:
    """A quick check and then both games. False once the log holds this many claims."""
    work: list[tuple[AnyRules, object]] = [(quick_check.RULES, quick_check.HouseRules())]
    for hour, (rules, house_rules) in enumerate([*work, *term.GAMES]):
        starts = at + timedelta(hours=hour)
        assignment = players[0].student.school_class.assignments.create(
            title=rules.name,
            rules_name=rules.name,
            house_rules=to_json(house_rules),
            created_at=at,
            waiting_questions=Amount.OFF,
        )
        size = min(GROUP_SIZE, max(rules.seats))
        for first in range(0, len(players), size):
            if Claim.objects.count() >= claims:
                return False
            group, seed = players[first : first + size], f"{starts}/{first}"
            focus = (Focus(),) * len(group)
            if isinstance(house_rules, quick_check.HouseRules):
                deck = term.chosen(house_rules)(Learner(), at, Dice(seed))
            else:
                deck = rules.deck(house_rules, focus)
            game = Game(assignment=assignment, created_at=starts)
            play_and_log(game, rules, Setup(seed, house_rules, deck, focus), group)
    return True
