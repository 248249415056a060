"""Acting out the plan: six weeks of lessons and homework that end on the last school day."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from django.utils import timezone

from analytics.learning.chooser import choose_check
from analytics.learning.mastery import Mastery
from analytics.learning.record import Learner
from analytics.models import Record
from analytics.sample import plan
from analytics.sample.cast import CAST, WEEKS, Character
from analytics.sample.games import play_and_log
from analytics.sample.logged import Player
from analytics.sample.plan import Work
from classroom import rolls
from classroom.models import School, SchoolClass
from games.engine.stored import to_json
from games.lessons.controls import plain_game
from games.lessons.seating import GROUP_SIZE, group_name
from games.models import Assignment, Game, Lesson, Place
from games.right_answers import RIGHT_ANSWER
from games.rules.dice import Dice
from games.rules.meanings import (
    Subject,
)
from games.rules.protocol import BotLevel, Focus, Setup
from games.waiting.offers import USUAL_AMOUNT, Amount

DAYS_A_WEEK = 5
LESSON_STARTS = time(9, 30)
HOMEWORK_DAY = 2
HOMEWORK_STARTS = time(16)
MOST_HOMEWORK_GAMES = 2
# Percentages of the class.
ABSENT = 4
SKIP_HOMEWORK = 12
YET_TO_START = 45


class Term:
    """The same children make the same moves each time: only the dates differ."""

    def __init__(
        self, school_class: SchoolClass, cast: Sequence[Character] = (), weeks: int = 0
    ) -> None:
        cast, weeks = cast or CAST, weeks or WEEKS
        self.school_class = school_class
        self.zone = ZoneInfo(School.load().time_zone)
        self.today = timezone.localdate(timezone=self.zone)
        earlier = (self.today - timedelta(days=days) for days in range(7 * weeks, 0, -1))
        self.school_days = [day for day in earlier if day.weekday() < DAYS_A_WEEK]
        students = {student.school_id: student for student in rolls.members(school_class)}
        self.cast = {one: students[one.school_id] for one in cast if one.school_id in students}

    def enrol_from(self, week: int) -> None:
        self.school_class.enrolments.update(began_at=self._at(week, 0, time.min))

    def sessions(self) -> Iterator[Callable[[], None]]:
        """Each lesson and each evening of homework, in order. Each builds on the reports so far."""
        for week in range(WEEKS):
            days = {HOMEWORK_DAY: partial(self._homework, week)}
            for turn, (day, work, topic) in enumerate(plan.LESSONS):
                warms_up = turn == week % len(plan.LESSONS) and week < plan.WARM_UP_WEEKS
                warm_up = topic if warms_up else None
                days[day] = partial(self._lesson, week, day, work, warm_up)
            if week == WEEKS - 1:
                days[0] = partial(self._each_alone, week, 0, *plan.TESTS)
            yield from (days[day] for day in sorted(days))
        yield self._set_this_weeks_work

    def _lesson(self, week: int, day: int, work: Work, warm_up: Subject | None) -> None:
        dice, start = Dice("lesson", week, day), self._at(week, day, LESSON_STARTS)
        assignments = self.school_class.assignments
        assignment = assignments.filter(title=str(work.title)).first() or self._assign(work, start)
        assignment.waiting_questions = (
            USUAL_AMOUNT if week >= plan.WAITING_FROM_WEEK else Amount.OFF
        )
        assignment.save(update_fields=["waiting_questions"])
        lesson = Lesson.objects.create(
            school_class=self.school_class, assignment=assignment, started_at=start, ended_at=start
        )
        present = dice.shuffled(one for one in self._on_roll(week) if not dice.percent(ABSENT))
        ends = [start]
        if warm_up:
            check = plan.check("", warm_up, Focus())
            plain = plain_game(self.school_class, check.game)
            for one in present:
                game = Game(assignment=plain, lesson=lesson)
                ends.append(self._play(check, week, [one], game, start))

        dealt_at, groups = max(ends), -(-len(present) // GROUP_SIZE)
        for number in range(groups):
            group, members = lesson.groups.create(name=group_name(number)), present[number::groups]
            Place.objects.bulk_create(Place(group=group, student=self.cast[one]) for one in members)
            game = Game(assignment=assignment, lesson=lesson, group=group)
            ends.append(self._play(work, week, members, game, dealt_at))
        lesson.ended_at = max(ends)
        lesson.save(update_fields=["ended_at"])

    def _homework(self, week: int) -> None:
        work, still_open = plan.HOMEWORK[week], week == WEEKS - 1
        set_at = self._at(week, HOMEWORK_DAY, LESSON_STARTS)
        due_on = self.today + timedelta(days=3) if still_open else self._day(week + 1, 0)
        assignment = self._assign(work, set_at, due_on, closed=not still_open)
        asked = self._on_roll(week)
        if work.for_weak_table:
            asked = [one for one in asked if work.for_weak_table in one.weak_tables]
            assignment.students.set(self.cast[one] for one in asked)

        dice = Dice("homework", week)
        for one in asked:
            if dice.percent(YET_TO_START if still_open else SKIP_HOMEWORK):
                continue
            at = self._at(week, HOMEWORK_DAY, HOMEWORK_STARTS) + timedelta(minutes=dice.below(180))
            right = self.cast[one].claims.filter(RIGHT_ANSWER, game__assignment=assignment)
            for _ in range(1 if still_open else MOST_HOMEWORK_GAMES):
                if right.count() < (work.goal or 1):
                    at = self._play(work, week, [one], Game(assignment=assignment), at)

    def _each_alone(self, week: int, day: int, *works: Work) -> None:
        dice, at = Dice(self.school_class.name, week, day), self._at(week, day, LESSON_STARTS)
        for work in works:
            assignment = self._assign(work, at)
            for one in self._on_roll(week):
                if not dice.percent(ABSENT):
                    self._play(work, week, [one], Game(assignment=assignment), at)

    def _set_this_weeks_work(self) -> None:
        for work in plan.JUST_SET:
            self._assign(work, timezone.now(), self.today + timedelta(weeks=1), closed=False)

    def _assign(
        self, work: Work, at: datetime, due_on: date | None = None, *, closed: bool = True
    ) -> Assignment:
        focus = work.focus or Focus()
        return self.school_class.assignments.create(
            title=str(work.title),
            rules_name=work.game.rules.name,
            house_rules=to_json(work.house_rules),
            focus_times_tables=list(focus.times_tables),
            focus_families=list(focus.families),
            focus_on_needs=work.focus is None,
            whole_class=not work.for_weak_table,
            goal=work.goal,
            opens_on=at.astimezone(self.zone).date() if due_on else None,
            due_on=due_on,
            closed=closed,
            created_at=at,
        )

    def _play(
        self, work: Work, week: int, members: Sequence[Character], game: Game, at: datetime
    ) -> datetime:
        """Play one game, with a bot if the rules need one more, and return when it ended."""
        rules = work.game.rules
        players: list[Player | BotLevel] = [
            Player(self.cast[one], one.in_week(week)) for one in members
        ]
        focus = [work.focus or Mastery(self._learner(one), at).needs() for one in members]
        if len(players) not in rules.seats:
            players.append(BotLevel.EASY)
            focus.append(work.focus or Focus())

        seed = f"{rules.name}/{week}/{at.astimezone(self.zone).time()}/{work.house_rules}"
        seed = Dice(seed, members[0].name).below(16**12).to_bytes(6).hex()
        if work.game.asks_chosen_questions:
            learner = self._learner(members[0])
            deck = choose_check(learner, at, work.house_rules, focus[0], Dice(seed))
        else:
            deck = rules.deck(work.house_rules, focus)
        game.created_at = at
        return play_and_log(game, rules, Setup(seed, work.house_rules, deck, tuple(focus)), players)

    def _learner(self, one: Character) -> Learner:
        record = Record.objects.filter(student=self.cast[one]).first()
        return record.unpack().learner if record and record.current else Learner()

    def _on_roll(self, week: int) -> list[Character]:
        return [one for one in self.cast if one.first_week <= week]

    def _day(self, week: int, day: int) -> date:
        return self.school_days[DAYS_A_WEEK * week + day]

    def _at(self, week: int, day: int, clock: time) -> datetime:
        return datetime.combine(self._day(week, day), clock, self.zone)
