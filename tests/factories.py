"""Rows for tests to start from."""

import math
from dataclasses import replace
from itertools import count

from django.test import Client, override_settings

from classroom.models import SchoolClass, Student, Teacher, new_key
from classroom.signing_in import sessions, sharing
from games.engine import dealing, writer
from games.engine.messages import Message, Times
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.models import Assignment
from games.rules.dice import Dice
from games.rules.protocol import BotLevel

_numbers = count(1)


def make_teacher(**fields):
    number = next(_numbers)
    return Teacher.objects.create(**{"username": f"teacher{number}", "name": "Ms Reed", **fields})


def make_class(teacher=None, **fields):
    code = f"T{next(_numbers):05}"
    school_class = SchoolClass.objects.create(**{"name": "Year 5", "code": code, **fields})
    school_class.teachers.add(teacher or make_teacher())
    return school_class


def make_student(school_class, name="Ada", **fields):
    return Student.objects.create(
        **{"school_class": school_class, "given_name": name, "display_name": name, **fields}
    )


def make_assignment(school_class, rules_name="factor_match", **fields):
    return Assignment.objects.create(
        **{"school_class": school_class, "rules_name": rules_name, "title": "Practice", **fields}
    )


def client_for(person):
    """A test client signed in as a teacher, a student, or a list of students who share it."""
    client = Client()
    if isinstance(person, Teacher):
        client.force_login(person)
    elif isinstance(person, list):
        device, session = new_key(), client.session
        Student.objects.filter(pk__in=[each.pk for each in person]).update(shared_device=device)
        session.update({sessions.DEVICE_KEY: device, sharing.READY: True})
        session.save()
    else:
        session = client.session
        session[sessions.SESSION_KEY] = [person.pk, person.sign_in_number]
        session.save()
    return client


def session_cookie(person):
    return client_for(person).cookies["sessionid"].value


def make_game(*players, rules_name="factor_match", first_seat=0, **assignment_fields):
    """A dealt game of these students and bot levels, on an assignment of its own."""
    school_class = next(p.school_class for p in players if isinstance(p, Student))
    assignment = make_assignment(school_class, rules_name, **assignment_fields)
    return dealing.deal(assignment, players, first_seat=first_seat)


def rig(game, **changes):
    """Set fields of a game's state, such as the hands. The game no longer replays."""
    with writer.changing(game.pk) as snapshot:
        snapshot.set_state(replace(snapshot.state, **changes))
        snapshot.game.sequence += 1


def make_move(game, student, move=None, **times):
    """Make a move as the child: the one given, or else a strong player's."""
    snapshot = Snapshot.load(game.pk)
    seat = snapshot.seat_of(student.pk).number
    if move is None:
        view = snapshot.rules.view(snapshot.state, seat)
        dice = Dice("test", snapshot.game.sequence)
        move = to_json(snapshot.rules.bot_move(view, BotLevel.HARD, dice))
    message = Message(snapshot.prompts[seat].number, move, Times(**times))
    return writer.submit(game.pk, student.pk, message)


def let_a_bot_move(game):
    """Make the move that is due, without the pause in which children watch for it."""
    with override_settings(BOT_DELAY_SECONDS=0):
        writer.tick(game.pk)


def play_out(game, moves=math.inf):
    """Play a game among students to its end, or for so many moves."""
    snapshot = Snapshot.load(game.pk)
    last = snapshot.game.sequence + moves
    while snapshot.due and snapshot.game.sequence < last:
        snapshot = make_move(game, snapshot.seats[min(snapshot.due)].student)
    return snapshot
