"""Who may see what: every route and every socket, as every role."""

from contextlib import contextmanager

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from websockets.exceptions import InvalidStatus

from games.live import routing
from games.models import Game
from tests import factories, sockets
from tests.routes import ALLOWED, ROLES, make_school, routes

PRIVATE = ("Philippa", "Quentin", "Rosalind")
WRITES = ("UPDATE", "DELETE")


@pytest.fixture
def school(db):
    return make_school()


@contextmanager
def undone_afterwards():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def visit(person, url):
    """The answers to a GET and a POST, and the SQL of any change that they made."""
    changes = []

    def watch(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        wrote = sql.startswith("INSERT") or (sql.startswith(WRITES) and context["cursor"].rowcount)
        if wrote and "django_session" not in sql:
            changes.append(sql)
        return result

    with undone_afterwards():
        client = factories.client_for(person) if person else Client()
        with connection.execute_wrapper(watch):
            responses = [client.get(url), client.post(url)]
    return responses, changes


def turned_away(response):
    doors = ["classroom:teacher_sign_in", "classroom:join"]
    # A shared device is sent back to its own Home, which leaves everyone signed in.
    if not response.wsgi_request.path.startswith("/together"):
        doors.append("games:together")
    sent_away = response.get("Location", "").split("?")[0] in map(reverse, doors)
    return sent_away or response.status_code in (403, 404, 405)


def test_every_route_says_whom_it_is_for():
    assert set(routes()) == set(ALLOWED)


@pytest.mark.parametrize("role", sorted(ROLES))
def test_each_role_gets_into_its_own_routes_and_no_others(school, role):
    faults = []
    for name, allowed in ALLOWED.items():
        responses, changes = visit(school.people[role], school.url(name))
        let_in = not all(map(turned_away, responses))
        text = "".join(response.text for response in responses if not response.streaming)
        own = getattr(school.people[role], "display_name", None)
        shows_a_child = any(child in text for child in PRIVATE if child != own)
        if allowed == ROLES:
            if shows_a_child:
                faults.append(f"{name} is public, and names a child")
        elif let_in != (role in allowed):
            faults.append(f"{name} answered {[response.status_code for response in responses]}")
        elif not let_in and (changes or shows_a_child):
            faults.append(f"{name} refused, but showed or changed something: {changes}")
    assert not faults


def test_a_teachers_own_class_in_the_address_opens_nothing_of_another(school):
    outsider = school.people["other class's teacher"]
    own_class = outsider.classes.get().pk
    nested = [name for name, wanted in routes().items() if "class_id" in wanted and wanted[1:]]
    assert "games:move_child" in nested

    for name in nested:
        responses, changes = visit(outsider, school.url(name, class_id=own_class))
        assert not any(child in each.text for each in responses for child in PRIVATE), name
        assert not changes, name


def test_an_id_too_large_for_the_database_is_simply_not_found(school):
    huge = str(10**30)
    for name, parameters in routes().items():
        for parameter in parameters:
            if isinstance(school.values[parameter], int):
                url = school.url(name, **{parameter: 987654321}).replace("987654321", huge)
                assert Client().get(url).status_code == 404, name


def test_the_only_socket_opens_for_a_seated_child_or_their_shared_device_alone(server):
    school = make_school()
    game = Game.objects.get(lesson__isnull=False)
    assert [str(route.pattern) for route in routing.urlpatterns] == ["games/<id:game_id>/socket"]

    def opens(person):
        try:
            with sockets.open_socket(server, game, person, school.people["student"]) as socket:
                return 'id="board"' in sockets.receive(socket)
        except InvalidStatus:
            return False

    assert {role for role in ROLES if opens(school.people[role])} == {"student", "shared device"}
    assert not opens(
        [school.people["classmate"], game.seats.get(student__given_name="Quentin").student]
    )
