"""A small simulated school for `cardinal demo --school`: six classes, a set, and a term of play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from django.utils.translation import gettext as _

from analytics.background import jobs
from analytics.sample import plan
from analytics.sample.cast import CAST, Character
from analytics.sample.plan import Work
from analytics.sample.term import Term
from analytics.totals.catch_up import catch_up
from analytics.totals.todays_levels import keep_todays_levels
from classroom.classes import school_classes, students
from classroom.models import SchoolClass, Teacher
from classroom.signing_in.codes import new_class_code
from games.rules.dice import Dice
from games.rules.meanings import Subject
from games.rules.protocol import Focus
from games.simulation.child import SimulatedChild

WEEKS = 12
CLASS_SIZE = 10
# Each class, with the week in which it stops playing.
CLASSES = dict.fromkeys(("4 Ash", "4 Beech", "5 Cedar", "5 Elm", "6 Oak", "6 Rowan"), WEEKS) | {
    "5 Elm": 7
}
SET_FROM_WEEK, SET_TABLE, SET_SIZE = 5, 7, 8
SET_DAY = 3
TESTED_YEAR = 4


@dataclass(frozen=True)
class SchoolCharacter(Character):
    number: int = 0

    @property
    def school_id(self) -> str:
        return f"SIM{self.number + 101}"

    def in_week(self, week: int) -> SimulatedChild:
        return replace(super().in_week(0), progress=min(self.closes * week // (WEEKS - 4), 100))


class SchoolTerm(Term):
    """A quick check each week, on times tables and fractions by turns, and a game now and then."""

    def weekly(self, weeks: range) -> Iterator[tuple[int, Callable[[], None]]]:
        for week in weeks:
            for day in range(4 if week == 0 else 1):
                topic = Subject.FRACTIONS if (week + day) % 2 else Subject.TIMES_TABLES
                check = plan.check(_("Weekly quick check"), topic, Focus())
                yield week, partial(self._each_alone, week, day, check)
            if week % 4 == 3 and self.school_class.year == TESTED_YEAR:
                yield week, partial(self._each_alone, week, 2, *plan.TESTS)
            if week % 4 == 2:
                lesson = Work(_("Times tables lesson"), plan.TABLES_GAME)
                yield week, partial(self._lesson, week, 1, lesson, None)

    def catching_up(self, weeks: range) -> Iterator[tuple[int, Callable[[], None]]]:
        check = plan.check(_("Catching up"), Subject.TIMES_TABLES, Focus((SET_TABLE,)))
        return ((week, partial(self._each_alone, week, SET_DAY, check)) for week in weeks)


def make_sample_school(teacher: Teacher, progress: jobs.OnProgress = jobs.unwatched) -> SchoolClass:
    """Returns the first class. It and the set are this teacher's, and the rest have their own."""
    terms = []
    sessions: list[tuple[int, Callable[[], None]]] = []
    for place, (name, stops) in enumerate(CLASSES.items()):
        its_teacher = _another_teacher(place) if place else teacher
        school_class = school_classes.make_class(its_teacher, name, simulated=True)
        cast = [_character(place * CLASS_SIZE + n, school_class) for n in range(CLASS_SIZE)]
        students.add_students(school_class, [one.on_the_list for one in cast])
        terms.append(_begin(school_class, cast, 0))
        sessions += terms[-1].weekly(range(stops))

    the_set = teacher.classes.create(
        name=_("Sevens club"), code=new_class_code(), is_set=True, simulated=True
    )
    weak = [pair for term in terms[:3] for pair in term.cast.items()]
    chosen = dict([pair for pair in weak if SET_TABLE in pair[0].weak_tables][:SET_SIZE])
    for student in chosen.values():
        students.enrol(student, the_set)
    sessions += _begin(the_set, list(chosen), SET_FROM_WEEK).catching_up(
        range(SET_FROM_WEEK, WEEKS)
    )

    sessions.sort(key=lambda pair: pair[0])
    for done, (_week, session) in enumerate(sessions):
        progress(done, len(sessions))
        session()
        catch_up()
    keep_todays_levels()
    return terms[0].school_class


def _another_teacher(number: int) -> Teacher:
    teacher = Teacher(
        username=f"simulated{number}", name=_("Simulated teacher %(number)d") % {"number": number}
    )
    teacher.set_unusable_password()
    teacher.save()
    return teacher


def _character(number: int, school_class: SchoolClass) -> SchoolCharacter:
    """Younger children have more gaps. Some close theirs over the term, and some do not."""
    dice, gaps = Dice("school", number), 7 - (school_class.year or 0)
    given_name = CAST[number % len(CAST)].name.split()[0]
    family_name = CAST[(5 * number + number // len(CAST) + 3) % len(CAST)].name.split()[1]
    return SchoolCharacter(
        f"{given_name} {family_name}",
        weak_tables=tuple(
            {dice.pick((6, 7, 7, 7, 8, 8, 9, 12)) for _ in range(dice.below(gaps + 1))}
        ),
        weak_families=tuple({dice.pick((3, 4, 6, 8, 8)) for _ in range(dice.below(gaps + 1))}),
        closes=dice.pick((0, 40, 100, 100)),
        slowness=80 + dice.below(60),
        number=number,
    )


def _begin(school_class: SchoolClass, cast: Sequence[Character], week: int) -> SchoolTerm:
    term = SchoolTerm(school_class, cast, WEEKS)
    term.enrol_from(week)
    return term
