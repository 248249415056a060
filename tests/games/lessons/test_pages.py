import re
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.lessons import controls, monitor
from games.models import KeepApart, Lesson
from tests import factories

HTMX = {"HX-Request": "true"}
HOME = "/play"


@pytest.fixture
def post(teacher, school_class):
    def posted(name, *ids, **data):
        url = reverse(f"games:{name}", args=[school_class.pk, *ids])
        return factories.client_for(teacher).post(url, data, follow=True)

    return posted


def test_a_lesson_needs_nothing_set_beforehand(post, ada, ben):
    browsers = [factories.client_for(child) for child in (ada, ben)]
    for browser in browsers:
        browser.get(HOME)
    assert "Owls" in post("start_lesson", game="factor_match", how="random").text

    lesson = Lesson.objects.get()
    game_url = reverse("games:play", args=[lesson.games.get().pk])
    assert browsers[0].get(HOME, {"offer": ""}, headers=HTMX)["HX-Redirect"] == game_url
    assert browsers[1].get(HOME).url == game_url

    post("end_lesson", lesson.pk)
    assert browsers[0].get(HOME).context["tasks"] == []


def test_seating_by_hand_keeps_the_names_that_were_chosen(post, arrive):
    a, b, *_ = arrive(5)
    post("start_lesson", game="factor_match", how="hand", **{f"group_{c.pk}": 1 for c in (a, b)})
    foxes = Lesson.objects.get().groups.get(name="Foxes")
    assert {place.student for place in foxes.places.all()} == {a, b}


@pytest.mark.parametrize(("size", "problem"), [(1, "would be alone in Owls"), (5, "seats 4")])
def test_a_group_that_cannot_play_is_refused_and_the_choices_are_kept(post, arrive, size, problem):
    places = {f"group_{child.pk}": 0 for child in arrive(6)[:size]}
    page = post("start_lesson", game="equivalence", how="hand", **places).text
    assert problem in page
    assert page.count('value="0" selected') == size
    assert not Lesson.objects.exists()


def test_a_child_who_has_warmed_up_waits_and_is_then_called(arrive, assignment):
    quick, _slow = arrive(2)
    lesson = controls.start(assignment, warm_up=True)
    factories.play_out(controls.follow(lesson, quick))
    browser = factories.client_for(quick)
    assert "You’re in Owls" in browser.get(HOME).text
    assert browser.get(HOME, headers=HTMX).status_code == 204
    controls.end_warm_up(lesson)
    assert browser.get(HOME, headers=HTMX)["HX-Redirect"].startswith("/games/")


def test_a_child_cannot_slip_out_of_a_lesson(arrive, assignment):
    child, _ = arrive(2)
    game = controls.start(assignment).games.get()
    browser = factories.client_for(child)
    browser.post(reverse("games:leave", args=[game.pk]))
    browser.post(reverse("games:start", args=[assignment.pk]))
    assert list(child.seats.values_list("game", "left")) == [(game.pk, False)]


def test_signing_everyone_out_empties_the_register(
    post, ada, school_class, django_capture_on_commit_callbacks
):
    browser = factories.client_for(ada)
    browser.get(HOME)
    assert monitor.register(school_class) == ([ada], [])
    with django_capture_on_commit_callbacks(execute=True):
        post("sign_everyone_out")
    assert browser.get(HOME).url == reverse("classroom:join")
    assert monitor.register(school_class) == ([], [ada])


def test_an_open_monitor_notices_that_the_lesson_has_ended(teacher, arrive, assignment):
    arrive(2)
    lesson = controls.start(assignment)
    controls.end(lesson)
    url = reverse("games:lesson", args=[lesson.school_class_id])
    client = factories.client_for(teacher)
    assert client.get(url, {"showing": lesson.pk}, headers=HTMX)["HX-Redirect"] == url
    assert "Last lesson" in client.get(url).text


def test_a_pair_is_added_once_in_either_order_and_removed(post, ada, ben):
    assert "two different students" in post("keep_apart", one=ada.pk, other=ada.pk).text
    post("keep_apart", one=ben.pk, other=ada.pk)
    assert "Ada and Ben" in post("keep_apart", one=ada.pk, other=ben.pk).text
    assert "Ada and Ben" not in post("forget_pair", KeepApart.objects.get().pk).text


def test_a_child_on_another_page_is_seated_and_called_but_may_then_read_the_rules(
    ada, ben, assignment, time_machine
):
    def poll_from_the_rules(child):
        browser = factories.client_for(child)
        page = browser.get(reverse("games:how_to_play", args=["factor_match"])).text
        url = re.search(r'hx-get="(/play/follow.*?)"', page)[1]
        return lambda: browser.get(url, headers=HTMX).get("HX-Redirect")

    polls = [poll_from_the_rules(child) for child in (ada, ben)]
    assert [poll() for poll in polls] == [None, None]
    game = controls.start(assignment).games.get()
    assert {poll() for poll in polls} == {reverse("games:play", args=[game.pk])}
    time_machine.move_to(timezone.now() + timedelta(seconds=5))
    assert poll_from_the_rules(ada)() is None


def test_the_projector_shows_the_shared_picture_and_nobodys_level(teacher, arrive, school_class):
    arrive(2)
    url = reverse("games:projector", args=[school_class.pk])
    lesson = controls.start(factories.make_assignment(school_class))
    page = factories.client_for(teacher).get(url).text
    assert 'id="picture"' in page
    assert "class-picture" not in page
    without = factories.make_assignment(school_class, waiting_questions="off")
    controls.start(without, replacing=lesson.pk)
    assert 'id="picture"' not in factories.client_for(teacher).get(url).text
