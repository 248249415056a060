"""Two teachers who share every class, and their children, all pressing things at random."""

import re
from collections import Counter
from contextlib import suppress
from itertools import count

from django.core.exceptions import ObjectDoesNotExist
from django.db import transaction
from django.urls import reverse

from classroom.classes import students
from classroom.limits import Refused
from classroom.models import SchoolClass, Student
from games.engine.snapshot import Snapshot
from games.engine.stored import to_json
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Game, Group, Lesson, Seat
from games.questions.cards import read
from games.rules.dice import Dice
from games.rules.protocol import BotLevel
from tests import factories

GAMES = ("factor_match", "equivalence", "quick_check")
_numbers = count()


def add_class(teachers):
    school_class = factories.make_class(teachers[0], name=f"Class {next(_numbers)}")
    school_class.teachers.set(teachers)
    for _ in range(4):
        factories.make_student(school_class, f"Child {next(_numbers)}", secret="a b c")
    work = [factories.make_assignment(school_class, name) for name in GAMES]
    presence.mark_seen(school_class.students.values_list("pk", flat=True))
    controls.start(work[0])


class NothingToChoose(Exception):
    pass


class Person:
    """Chooses from the database as it stands, which may change before the request arrives."""

    def __init__(self, random):
        self.random = random
        self.to_do = []
        self.done = Counter()
        self.failures = []

    def act(self):
        # Dealt from a shuffled pack, so that a short day has every action in it.
        self.to_do = self.to_do or self.random.sample(self.ACTIONS, len(self.ACTIONS))
        name = self.to_do.pop()
        with suppress(NothingToChoose):
            getattr(self, name)()

    def any(self, rows):
        if found := list(rows):
            return self.random.choice(found)
        raise NothingToChoose

    def get(self, route, *rows):
        return self._ask("get", route, rows)

    def post(self, route, *rows, **form):
        return self._ask("post", route, rows, data=form)

    def _ask(self, method, route, rows, **options):
        url = reverse(route, args=[getattr(row, "pk", row) for row in rows])
        # Django's client would raise another thread's error as its own.
        self.client.raise_request_exception = False
        response = getattr(self.client, method)(url, **options)
        self.done[route] += response.status_code < 400
        if response.status_code >= 500:
            self.failures.append(f"{method} {url}: {response.status_code}")
        return response


class Teacher(Person):
    ACTIONS = (
        *("start_lesson", "steer_lesson", "void") * 2,
        *("merge", "move", "erase", "archive_child", "archive_class", "share_a_child"),
        *("delete_assignment", "close_assignment", "delete_class", "sign_everyone_out", "look"),
    )

    def __init__(self, random, teacher, staff):
        super().__init__(random)
        self.client, self.staff = factories.client_for(teacher), staff

    def a_class(self):
        return self.any(SchoolClass.objects.all())

    def a_child(self):
        return self.any(Student.objects.all())

    def start_lesson(self):
        assignment = self.any(Assignment.objects.filter(listed=True))
        running = Lesson.objects.filter(school_class=assignment.school_class_id, ended_at=None)
        self.post(
            "games:start_lesson",
            assignment.school_class_id,
            game=assignment.pk,
            how="random",
            warm_up=self.random.choice(["", "", "on"]),
            replacing=running.values_list("pk", flat=True).first() or "",
        )

    def steer_lesson(self):
        group = self.any(Group.objects.filter(lesson__ended_at=None).select_related("lesson"))
        lesson = group.lesson.school_class_id, group.lesson
        child = self.any(Student.objects.filter(school_class=group.lesson.school_class_id))
        route, *rest = self.random.choice(
            [
                *(["games:resume"], ["games:end_warm_up"], ["games:end_lesson"], ["games:pause"]),
                ["games:deal_again", group, 2**30],
                ["games:move_child", child, group],
                ["games:move_for", child],
            ]
        )
        self.post(route, *lesson, *rest)
        if route == "games:pause":
            self.post("games:resume", *lesson)

    def void(self):
        game = self.any(Game.objects.order_by("-pk").values_list("pk", flat=True)[:6])
        self.post(self.random.choice(["games:void", "games:void", "games:restore"]), game)

    def look(self):
        for route in ("games:lesson", "games:history", "analytics:class_report"):
            self.get(route, self.a_class())
        self.get("games:replay", self.any(Game.objects.values_list("pk", flat=True)))
        self.get("analytics:student_report", self.a_child())

    def merge(self):
        self.post("classroom:merge_student", self.a_child(), other=self.a_child().pk)

    def move(self):
        child, to = self.a_child(), self.a_class()
        self.post(
            "classroom:move_students", child.school_class_id, students=child.pk, destination=to.pk
        )

    def share_a_child(self):
        with suppress(Refused, ObjectDoesNotExist):
            students.enrol(self.a_child(), self.a_class())

    def erase(self):
        self.post("classroom:erase_student", self.a_child())

    def archive_child(self):
        child = self.a_child()
        self.post("classroom:archive_student", child)
        self.post("classroom:restore_student", child)

    def archive_class(self):
        school_class = self.a_class()
        self.post("classroom:archive_class", school_class)
        self.post("classroom:restore_class", school_class)

    def sign_everyone_out(self):
        self.post("games:sign_everyone_out", self.a_class())

    def close_assignment(self):
        assignment = self.any(Assignment.objects.filter(listed=True))
        self.post("games:close_assignment", assignment)
        self.post("games:reopen_assignment", assignment)

    def delete_assignment(self):
        self.post("games:delete_assignment", self.any(Assignment.objects.filter(listed=True)))

    def delete_class(self):
        self.post("classroom:delete_class", self.a_class())
        with transaction.atomic():
            add_class(self.staff)


class Children(Person):
    """One device, which passes from child to child."""

    ACTIONS = (*("play", "answer_while_waiting") * 4, "play", "find_a_game", "find_a_game", "leave")

    def __init__(self, random):
        super().__init__(random)
        self.clients = {}

    def sign_in(self, student):
        session = student.pk, student.sign_in_number
        if session not in self.clients:
            self.clients[session] = factories.client_for(student)
        self.client = self.clients[session]

    def a_seat(self):
        seats = Seat.objects.filter(game__ended_at=None, student__isnull=False, left=False)
        seat = self.any(seats.select_related("student"))
        self.sign_in(seat.student)
        return seat

    def send(self, seat, message):
        options = {"data": message, "content_type": "application/json"}
        return self._ask("post", "games:move", [seat.game_id], **options)

    def find_a_game(self):
        student = self.any(Student.objects.all())
        self.sign_in(student)
        self.get("games:home")
        work = self.any(Assignment.objects.filter(school_class=student.school_class_id))
        self.post("games:start", work, **self.random.choice([{}, {"classmates": "yes"}]))
        with suppress(NothingToChoose):
            self.post("games:again", self.any(student.seats.values_list("game", flat=True)))

    def play(self):
        seat = self.a_seat()
        if self.random.random() < 0.3:
            self.get("games:board", seat.game_id)
        try:
            snapshot = Snapshot.load(seat.game_id)
        except Game.DoesNotExist:
            return
        if snapshot.state is None:
            self.post("games:start_room", seat.game_id)
            return
        seat = self.any(snapshot.seats[n] for n in snapshot.due if snapshot.seats[n].has_child)
        self.sign_in(self.any(Student.objects.filter(pk=seat.student_id)))
        view, dice = snapshot.rules.view(snapshot.state, seat.number), Dice(self.random.random())
        move = to_json(snapshot.rules.bot_move(view, BotLevel.EASY, dice))
        sent = self.send(seat, {"prompt": snapshot.prompts[seat.number].number, "move": move})
        self.done["moves"] += sent.status_code == 200

    def answer_while_waiting(self):
        seat = self.a_seat()
        reply = self.send(seat, {"waiting": {}})
        offer = dict(re.findall(r'data-([\w-]+)="([^"]*)"', reply.text))
        if "ticket" in offer:
            given = self.random.choice(list(read(offer["card"]).allowed_answers))
            sent = self.send(seat, {"waiting": {"ticket": offer["ticket"], "given": given}})
            self.done["waiting answers"] += 'data-state="answered"' in sent.text

    def leave(self):
        self.post("games:leave", self.a_seat().game_id)
