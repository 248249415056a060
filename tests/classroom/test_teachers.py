"""Teachers' accounts, and the school's admin."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from classroom.accounts import first_run, teachers
from classroom.models import Invitation, School, Teacher
from tests import factories
from tests.classroom.pages import give_secret, is_teacher, url, who_is_playing, words

PASSWORD = "three unrelated words"
NEW_PASSWORD = dict.fromkeys(["password", "password_again"], "four more odd words")
ACCOUNT = {"name": "Mr Okafor", "username": " Okafor", "time_zone": "Africa/Lagos", **NEW_PASSWORD}


@pytest.fixture(scope="module")
def hashed():
    return make_password(PASSWORD)


@pytest.fixture
def teacher(db, hashed):
    return factories.make_teacher(username="reed", password=hashed)


@pytest.fixture
def admin(db):
    return factories.make_teacher(name="Head", is_admin=True)


@pytest.fixture
def as_admin(admin):
    return factories.client_for(admin)


def sign_in(password=PASSWORD, username="reed", client=None, query=""):
    data = {"username": username, "password": password}
    return (client or Client()).post(url("teacher_sign_in") + query, data)


def test_the_first_run_link_makes_one_admin_and_then_is_spent(db, client):
    link = first_run.link_path()
    assert client.post(url("first_run", "guess"), ACCOUNT).status_code == 404
    client.post(link, ACCOUNT)
    made = Teacher.objects.get()
    assert (made.username, made.is_admin, is_teacher(client)) == ("okafor", True, True)
    assert made.password.startswith("argon2$argon2id$")
    assert School.load().time_zone == "Africa/Lagos"
    assert Client().post(link, ACCOUNT | {"username": "late"}).status_code == 404
    assert first_run.link_path() is None


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "short"}, "at least 10 characters"),
        ({"password": "password123"}, "too common"),
        ({"password_again": "something else"}, "not the same"),
        ({"time_zone": "Mars/Olympus"}, "valid choice"),
    ],
)
def test_a_refused_account_says_why_and_keeps_what_was_typed(db, client, change, cause):
    page = client.post(first_run.link_path(), ACCOUNT | change)
    assert cause in words(page)
    assert 'value="Mr Okafor"' in page.text
    assert not Teacher.objects.exists()


def test_an_invitation_makes_one_teacher_who_is_no_admin(as_admin, client):
    page = as_admin.post(url("school"), {"name": "Mr Okafor"}, follow=True)
    link = re.search(r'/invitation/[^"]+', page.text)[0]
    client.post(link, ACCOUNT)
    assert is_teacher(client)
    assert client.get(url("school")).status_code == 403
    assert Client().post(link, ACCOUNT | {"username": "again"}).status_code == 404


def test_a_username_that_is_taken_does_not_spend_the_invitation(teacher, client):
    link = url("invitation", teachers.invite("Mr Okafor").key)
    assert "has that username" in words(client.post(link, ACCOUNT | {"username": "REED"}))
    assert Invitation.objects.exists()


def test_an_invitation_ends_after_a_week_or_when_withdrawn(as_admin, client):
    invitation = teachers.invite("Mr Okafor")
    link = url("invitation", invitation.key)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert client.get(link).status_code == 404
    assert client.get(link).status_code == 200
    as_admin.post(url("withdraw_invitation", invitation))
    assert client.get(link).status_code == 404


def test_a_username_ignores_case_and_a_trailing_space(teacher):
    assert is_teacher(sign_in(username="Reed ").client)


def test_a_wrong_password_and_an_unknown_username_get_one_answer(teacher):
    assert words(sign_in("wrong")) == words(sign_in(username="nobody"))


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/account", "/account"), ("//example.org", "/classes"), ("https://example.org", "/classes")],
)
def test_signing_in_leads_only_to_our_own_pages(teacher, wanted, reached):
    assert sign_in(query=f"?next={wanted}").url == reached


def test_guessing_is_throttled_but_cannot_lock_a_teacher_out_of_their_own_browser(teacher):
    own = sign_in().client
    own.post(url("sign_out"))
    assert [sign_in("wrong").status_code for _ in range(5)] == [200] * 5
    assert sign_in().status_code == 429
    assert is_teacher(sign_in(client=own).client)


def test_a_teacher_on_a_childs_device_signs_the_child_out(ada):
    assert who_is_playing(sign_in(client=give_secret(ada).client).client) is None


def test_only_one_password_is_hashed_at_a_time(monkeypatch):
    together = threading.Barrier(2)

    def meet_another(*arguments):
        try:
            together.wait(timeout=0.3)
        except threading.BrokenBarrierError:
            return "alone"
        return "together"

    monkeypatch.setattr(Argon2PasswordHasher, "encode", meet_another)
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(make_password, ["one", "two"])) == ["alone", "alone"]


def test_an_admins_reset_link_works_once_and_signs_out_other_devices(as_admin, teacher, as_teacher):
    link = re.search(r'/reset/[^"]+', as_admin.post(url("reset_link", teacher)).text)[0]
    assert is_teacher(Client().post(link, NEW_PASSWORD).client)
    assert not is_teacher(as_teacher)
    assert Client().get(link).status_code == 404
    assert is_teacher(sign_in(NEW_PASSWORD["password"]).client)


def test_a_command_gives_a_reset_link_or_lists_the_usernames(teacher, client):
    output = StringIO()
    call_command("reset_password", "Reed", stdout=output)
    assert "reed" in words(client.get(re.search(r"/reset/\S+", output.getvalue())[0]))
    with pytest.raises(CommandError, match="The usernames are: reed"):
        call_command("reset_password", "read")


def test_changing_a_password_needs_the_current_one(as_teacher, teacher):
    elsewhere = factories.client_for(teacher)
    page = as_teacher.post(url("account"), NEW_PASSWORD | {"current_password": "wrong"})
    assert "not your current password" in words(page)
    as_teacher.post(url("account"), NEW_PASSWORD | {"current_password": PASSWORD})
    assert (is_teacher(as_teacher), is_teacher(elsewhere)) == (True, False)


def test_the_school_always_has_an_admin(as_admin, admin, teacher):
    page = as_admin.post(url("set_admin", admin), {"admin": "no"}, follow=True)
    assert "needs an admin" in words(page)
    as_admin.post(url("set_admin", teacher), {"admin": "yes"})
    as_admin.post(url("set_admin", admin), {"admin": "no"})
    assert list(Teacher.objects.filter(is_admin=True)) == [teacher]


def test_a_removed_teachers_classes_go_to_a_colleague(as_admin, admin, as_teacher, teacher, ada):
    assert as_admin.get(url("student", ada)).status_code == 404
    as_admin.post(url("remove_teacher", teacher), {"teacher": admin.pk})
    assert not is_teacher(as_teacher)
    assert as_admin.get(url("student", ada)).status_code == 200


def test_a_co_teacher_sees_the_class_until_taken_off_it(as_teacher, as_admin, admin, school_class):
    as_teacher.post(url("class_settings", school_class), {"teacher": admin.pk})
    assert as_admin.get(url("class", school_class)).status_code == 200
    as_teacher.post(url("remove_co_teacher", school_class, admin))
    assert as_admin.get(url("class", school_class)).status_code == 404


def test_a_class_always_has_a_teacher(as_teacher, teacher, school_class):
    page = as_teacher.post(url("remove_co_teacher", school_class, teacher), follow=True)
    assert "A class needs a teacher" in words(page)
    assert school_class.teachers.exists()


def test_pages_show_dates_in_the_schools_time_zone(admin):
    with time_machine.travel("2030-03-01 20:00+00:00"):
        browser = factories.client_for(admin)
        teachers.invite("Mr Okafor")
        assert "until 8 Mar" in words(browser.get(url("school")))
        page = browser.post(url("school"), {"time_zone": "Pacific/Auckland"}, follow=True)
        assert "until 9 Mar" in words(page)


def test_keeping_games_for_less_time_asks_first_and_for_longer_does_not(as_admin):
    settings = {"time_zone": "UTC", "retention_months": 12}
    assert "Delete games older than 12 months?" in words(as_admin.post(url("school"), settings))
    assert School.load().retention_months is None
    as_admin.post(url("school"), settings | {"sure": "True"})
    assert School.load().retention_months == 12
    as_admin.post(url("school"), settings | {"retention_months": 24})
    assert School.load().retention_months == 24
