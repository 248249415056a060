"""A small school of simulated children, made by commit 430bdf5. The imports are that commit's."""

from datetime import UTC, datetime, timedelta
from itertools import islice

from analytics.catch_up import catch_up
from analytics.learning.simulation import Child as SimulatedChild
from analytics.learning.simulation import play as simulate
from games.snapshot import Snapshot
from games.stored import from_json, to_json

from classroom import classes, students, teachers
from classroom.models import Teacher
from classroom.roster import Child
from games import catalogue, dealing, history, play, presence
from games.lessons import controls
from games.models import Game, KeepApart
from games.rules.protocol import BotLevel, Setup
from tests import factories

PASSWORD = "a simulated teacher's password"
LAST_YEAR = datetime(2025, 5, 12, 9, tzinfo=UTC)
THIS_YEAR = datetime(2025, 9, 15, 9, tzinfo=UTC)


def make(clock):
    """Fill the database. Returns the ids of whoever and whatever has a story."""
    clock.move_to(LAST_YEAR)
    former, teacher = make_teacher("former"), make_teacher("teacher")
    teachers.found_school(former, "Europe/London")
    teacher.save()

    last_year = classes.make_class(former, "Last year’s Wrens")
    ada, ben, leaver = enrol(last_year, "Ada Ash", "Ben Birch", "Lee Larch")
    last_years_work = factories.make_assignment(last_year, title="Summer tables", goal=3)
    play_on(clock, dealing.deal(last_years_work, [ada, ben, leaver]))

    clock.move_to(THIS_YEAR)
    owls = classes.make_class(teacher, "Owls")
    students.move_students([ada, ben], owls)
    classes.archive_class(last_year)
    robins = classes.make_class(teacher, "Robins", secret_kind="words")
    zoe, ming = enrol(owls, "Zoë Wróbel", "明 李")
    moved, archived = enrol(robins, "Mo Maple", "Ari Alder")
    KeepApart.objects.create(one=ada, other=ben)

    clock.shift(timedelta(days=1))
    done_before_moving = factories.make_assignment(robins, title="Sixes", goal=3)
    play_on(clock, dealing.deal(done_before_moving, [moved, archived]))
    clock.shift(timedelta(days=7))
    students.move_students([moved], owls)
    students.archive_student(archived)
    enrol(robins, "Rae Rowan")
    # The last to be enrolled, so that hers is the id that a careless upgrade would use again.
    [erased] = enrol(owls, "Eve Elm")

    clock.shift(timedelta(days=1))
    tables = factories.make_assignment(owls, title="Sevens", focus_times_tables=[7])
    fractions = factories.make_assignment(
        owls, "equivalence", title="Fractions", house_rules={"scoring_method": 2}
    )
    check = factories.make_assignment(owls, "quick_check", title="Check", whole_class=False)
    check.students.add(zoe, moved)
    with_the_erased = play_on(clock, dealing.deal(tables, [zoe, erased]))
    play_on(clock, dealing.deal(fractions, [ada, moved]))
    play_on(clock, dealing.deal(check, [zoe]))
    play_a_bot(clock, dealing.deal(tables, [ming, BotLevel.HARD]), ming)
    voided = play_on(clock, dealing.deal(tables, [ben, ming]))
    catch_up()
    history.set_voided(voided, True)
    erased_id = erased.pk
    students.erase_student(erased)

    clock.shift(timedelta(days=1))
    presence.mark_seen([ada.pk, zoe.pk])
    lesson = controls.start(tables)
    unfinished = [
        lesson.games.get(),
        dealing.deal(fractions, [ben, ming]),
        dealing.deal(check, [moved]),
    ]
    for game in unfinished:
        play_on(clock, game, moves=6)
    catch_up()
    return {
        "last year's class": last_year.pk,
        "last year's assignment": last_years_work.pk,
        "class": owls.pk,
        "student": zoe.pk,
        "moved up": [ada.pk, ben.pk],
        "moved student": moved.pk,
        "class before moving": robins.pk,
        "assignment before moving": done_before_moving.pk,
        "erased student": erased_id,
        "game with the erased student": with_the_erased.pk,
        "voided game": voided.pk,
        "lesson": lesson.pk,
        "half-played games": [game.pk for game in unfinished],
    }


def make_teacher(username):
    teacher = Teacher(username=username, name=f"Simulated {username}")
    teacher.set_password(PASSWORD)
    return teacher


def enrol(school_class, *names):
    return students.add_students(school_class, [Child(*name.split()) for name in names])


def play_on(clock, game, moves=None):
    """Children who get some of their maths wrong play this many moves, or to the end."""
    rules, seats = catalogue.GAMES[game.rules_name].rules, list(game.seats.all())
    setup = from_json(Game.objects.get(pk=game.pk).setup, Setup[rules.house_rules_type])
    children = [SimulatedChild(seed=str(seat.student_id), known=75) for seat in seats]
    for turn in islice(simulate(rules, setup, children), moves):
        clock.shift(timedelta(seconds=7, microseconds=1234))
        student = seats[turn.seat].student
        factories.make_move(game, student, to_json(turn.move), find=2500, answer=1800)
    return game


def play_a_bot(clock, game, student):
    while due := Snapshot.load(game.pk).due:
        clock.shift(timedelta(seconds=7))
        if 0 in due:
            factories.make_move(game, student)
        else:
            play.tick(game.pk)
