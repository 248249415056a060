import httpx
import pytest
from django.contrib.sessions.models import Session
from django.core import serializers
from django.test import Client
from django.urls import reverse

from classroom.accounts import teachers
from classroom.classes import students
from classroom.models import Action, LinkedAccount, Provider, Student, Teacher
from classroom.signing_in import joining, sessions
from tests import factories
from tests.harness.services import free_port
from tests.provider import running

SET_UP, LINK = "/school/sign-in", "/school-account/link"


@pytest.fixture(scope="module")
def provider():
    with running.Provider("http://testserver") as provider:
        provider.has_account("ada")
        yield provider


@pytest.fixture
def admin(db):
    return factories.client_for(factories.make_teacher(is_admin=True))


@pytest.fixture
def set_up(admin, provider):
    assert admin.post(SET_UP, provider.form()).status_code == 302


def through_the_provider(client, subject="ada"):
    asked = client.get(reverse("classroom:school_account")).url
    back = httpx.post(asked, data={"sub": subject}, trust_env=False, verify=False).headers[
        "location"
    ]
    return client.get(back, follow=True)


def link_child(student):
    client = Client()
    through_the_provider(client)
    asked = client.post("/card", {"card": joining.card_text(student)}, follow=True)
    client.post(LINK, {"key": asked.context["key"]})
    return client


def signed_in_as():
    client = Client()
    through_the_provider(client)
    return sessions.signed_in_student(client.session)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda p: {"issuer": "http://school.test"}, "begins with https://"),
        (lambda p: {"issuer": f"http://127.0.0.1:{free_port()}"}, "could not reach"),
        (lambda p: {"issuer": f"{p.issuer}/common"}, "No OpenID Connect provider"),
        (lambda p: {"client_secret": "wrong"}, "refused the client id or secret"),
        (lambda p: {"client_id": "wrong"}, "refused the client id or secret"),
    ],
)
def test_a_wrong_setting_is_named_and_not_saved(admin, provider, change, problem):
    assert problem in admin.post(SET_UP, provider.form(**change(provider))).text
    assert not Provider.objects.exists()


def test_the_saved_secret_is_never_shown_and_is_kept(set_up, admin, provider):
    assert provider.client_secret not in admin.get(SET_UP).text
    admin.post(SET_UP, provider.form(client_secret="", domain="other.test"))
    saved = Provider.objects.get()
    assert (saved.client_secret, saved.domain) == (provider.client_secret, "other.test")


def test_a_secret_that_has_since_ended_is_named_on_the_school_page(set_up, admin):
    Provider.objects.update(client_secret="ended")
    assert "still works" in through_the_provider(Client()).text
    assert "refused the client id or secret" in admin.get("/school").text


def test_an_account_that_nobody_has_linked_gets_in_as_nobody(set_up, provider, teacher, student):
    provider.has_account("stranger", email=teacher.username, name=teacher.name)
    client = Client()
    assert "One more step" in through_the_provider(client, "stranger").text
    client.post(LINK, {"key": "any"})
    assert client.get("/classes").status_code == client.get("/play").status_code == 302
    assert not LinkedAccount.objects.exists()


def test_a_child_links_with_their_card_and_no_address_is_stored(set_up, student):
    link_child(student)
    assert signed_in_as() == student
    rows = [*LinkedAccount.objects.all(), *Student.objects.all(), *Provider.objects.all()]
    stored = serializers.serialize("json", rows) + str(
        [s.get_decoded() for s in Session.objects.all()]
    )
    assert "ada@" not in stored


def test_the_last_persons_account_is_not_linked_unless_the_child_says_so(set_up, student):
    client = Client()
    through_the_provider(client)
    assert (
        "ada@school.test"
        in client.post("/card", {"card": joining.card_text(student)}, follow=True).text
    )
    assert client.post(LINK, {"no": "no"}, follow=True).request["PATH_INFO"] == "/play"
    assert not LinkedAccount.objects.exists()


@pytest.mark.parametrize(
    "end",
    [
        students.reset_secret,
        students.archive_student,
        students.erase_student,
        lambda student: Provider.objects.update(for_children=False),
    ],
)
def test_a_childs_link_stops_when_their_card_would(set_up, student, end):
    link_child(student)
    end(student)
    assert signed_in_as() is None


def test_whoever_finds_a_teachers_laptop_open_cannot_link_an_account(set_up, teacher):
    laptop = factories.client_for(teacher)
    asked = through_the_provider(laptop)
    laptop.post(LINK, {"key": "any"})
    assert asked.request["PATH_INFO"] == "/sign-in"
    assert laptop.get("/classes").status_code == 302
    assert not LinkedAccount.objects.exists()


def test_a_teachers_link_is_recorded_and_ends_with_their_password(set_up, teacher):
    teacher.set_password("three unrelated words")
    teacher.save()
    client = Client()
    through_the_provider(client)
    given = {"username": teacher.username, "password": "three unrelated words"}
    client.post(LINK, {"key": client.post("/sign-in", given, follow=True).context["key"]})
    assert LinkedAccount.objects.get().teacher == teacher
    assert Action.objects.filter(kind="linked_account").count() == 1

    new = dict.fromkeys(("password", "password_again"), "four other strange words")
    client.post(reverse("classroom:account"), {"current_password": given["password"], **new})
    assert not LinkedAccount.objects.exists()


def test_an_invitation_lets_a_new_account_in(set_up):
    client = Client()
    through_the_provider(client)
    password = dict.fromkeys(("password", "password_again"), "three unrelated words")
    address = reverse("classroom:invitation", args=[teachers.invite("Ms Ada").key])
    asked = client.post(address, {"name": "Ms Ada", "username": "ada", **password}, follow=True)
    client.post(LINK, {"key": asked.context["key"]})
    assert through_the_provider(Client()).context["user"] == Teacher.objects.get(username="ada")


def test_with_no_provider_nothing_is_offered_and_with_one_that_is_down_cards_work(
    admin, provider, student
):
    assert "school account" not in Client().get("/join").text + Client().get("/sign-in").text
    admin.post(SET_UP, provider.form())
    gone = f"http://127.0.0.1:{free_port()}"
    Provider.objects.update(endpoints=Provider.objects.get().endpoints | {"token_endpoint": gone})
    client = Client()
    assert "did not sign you in" in through_the_provider(client).text
    assert client.post("/card", {"card": joining.card_text(student)}).url == "/play"
    assert "could not reach the provider" in admin.get("/school").text
