"""Rows for tests to start from."""

from itertools import count

from django.test import Client

from classroom import sessions
from classroom.models import SchoolClass, Student, Teacher
from games.models import Assignment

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
    """A test client signed in as a teacher or a student."""
    client = Client()
    if isinstance(person, Teacher):
        client.force_login(person)
    else:
        session = client.session
        session[sessions.SESSION_KEY] = [person.pk, person.sign_in_number]
        session.save()
    return client


def session_cookie(person):
    return client_for(person).cookies["sessionid"].value
