from datetime import timedelta

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from classroom.models import Student
from classroom.signing_in import joining, sessions
from games.engine import dealing
from tests import factories
from tests.classroom.pages import without_tokens


def sharers():
    return list(Student.objects.exclude(shared_device=""))


def test_two_to_four_classmates_share_and_anyone_else_is_told_why_not(tablet, children):
    ada, *others, eve = children
    tablet.sign_in(ada, ada)
    assert "all here" not in tablet.all_here().text
    stranger = factories.make_student(factories.make_class(), "Zed")
    assert "same class" in tablet.sign_in(stranger).text
    assert "This device is full" in tablet.sign_in(*others, eve).text
    assert sharers() == [ada, *others]
    assert "Hello, Ada, Ben, Cy, Dee!" in tablet.all_here().text


def test_a_wrong_secret_adds_nobody(tablet, children, school_class):
    tablet.sign_in(children[0])
    names = tablet.post(reverse("classroom:join"), {"code": school_class.code}, follow=True).text
    assert "Player 2, tap your name" in names
    assert "Ada" not in without_tokens(names)
    Student.objects.update(secret="red fox")
    tablet.post(reverse("classroom:join_secret", args=[children[1].pk]), {"secret": "blue owl"})
    assert sharers() == children[:1]


def test_it_opens_nothing_of_a_childs_own_even_when_one_child_is_left(tablet, children):
    ada = children[0]
    check = dealing.deal(factories.make_assignment(ada.school_class, "quick_check"), [ada])
    tablet.sign_in(ada)
    for name in ("analytics:my_progress", "games:my_games", "games:collection", "games:home"):
        answer = tablet.get(reverse(name), {"as": ada.pk}, headers={"X-Student": str(ada.pk)})
        assert answer.url == reverse("games:together")
    assert tablet.page(check, ada).status_code == 404


def test_a_child_is_on_a_shared_device_or_their_own_but_never_both(tablet, children):
    ada, ben = children[:2]
    her_own = factories.client_for(ada)
    tablet.sign_in(ada, ben)
    assert her_own.get(reverse("games:home")).url == reverse("classroom:join")

    his_own = Client()
    home = his_own.post(reverse("classroom:card"), {"card": joining.card_text(ben)}, follow=True)
    assert "Hello, Ben!" in home.text
    assert sharers() == [ada]
    assert "Ben" not in without_tokens(tablet.get(reverse("games:sharers")).text)


def test_signing_out_takes_everyone_off(tablet, children):
    tablet.sign_in(*children[:2])
    tablet.post(reverse("classroom:sign_out"))
    assert sharers() == []


def test_once_the_teacher_has_signed_everyone_out_it_is_one_childs_again(tablet, children):
    tablet.sign_in(*children[:2])
    sessions.sign_out_everywhere(child.pk for child in children)
    assert tablet.get(reverse("games:together")).url == reverse("classroom:join")
    card = {"card": joining.card_text(children[2])}
    assert "Hello, Cy!" in tablet.post(reverse("classroom:card"), card, follow=True).text


def test_a_device_that_is_left_alone_signs_itself_out(tablet, children, time_machine):
    tablet.sign_in(*children[:2])
    time_machine.move_to(timezone.now() + timedelta(seconds=sessions.IDLE_SECONDS + 1))
    assert tablet.get(reverse("games:sharers")).url == reverse("classroom:join")
