from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games import catalogue
from games.engine import dealing
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Game
from tests import factories

PLAIN = {"game": "factor_match", "who": "class", "focus": "none"}


@pytest.fixture
def client(teacher):
    return factories.client_for(teacher)


@pytest.fixture
def new_url(school_class):
    return reverse("games:new_assignment", args=[school_class.pk])


def url(name, assignment):
    return reverse(f"games:{name}", args=[assignment.pk])


def as_shown(form):
    """What a browser sends for a form that nobody has touched."""
    fields = [field for each in (form, *form.house_rules.values()) for field in each]
    return {f.html_name: f.value() for f in fields if f.value() not in (None, False)}


@pytest.mark.parametrize("name", catalogue.entries())
def test_each_game_can_be_set_as_it_is_offered_and_then_played(client, new_url, ada, name):
    client.post(new_url, as_shown(client.get(new_url, {"game": name}).context["form"]))
    assignment = Assignment.objects.get()
    assert assignment.title == assignment.entry.title
    factories.client_for(ada).post(url("start", assignment))
    game = Game.objects.get(rules_name=name, status="playing")
    usual_deck = {"deck": "standard"} if assignment.entry.ready_decks else {}
    assert game.setup["house_rules"] == assignment.house_rules | usual_deck
    assert game.setup["house_rules"].keys() == assignment.entry.house_rules_form.base_fields.keys()


def test_practise_this_fills_in_the_children_and_the_focus(client, new_url, ada, ben):
    stranger = factories.make_student(factories.make_class())
    link = {"title": "Sevens", "student": [ada.pk, stranger.pk, "x"], "times_table": [7, 99]}
    client.post(new_url, as_shown(client.get(new_url, link).context["form"]))
    assignment = Assignment.objects.get(title="Sevens", whole_class=False)
    assert list(assignment.students.all()) == [ada]
    assert dealing.deal(assignment, [ada, ben]).setup["focus"][0]["times_tables"] == (7,)


def test_a_link_about_fractions_picks_their_game_and_may_set_a_house_rule(client, new_url):
    link = {"family": 4, "scoring_method": 2, "rounds": "many"}
    client.post(new_url, as_shown(client.get(new_url, link).context["form"]))
    assignment = Assignment.objects.get(rules_name="equivalence", focus_families=[4])
    assert (assignment.house_rules["scoring_method"], assignment.house_rules["rounds"]) == (2, 2)


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"who": "chosen"}, "Tick at least one student"),
        ({"who": "chosen", "students": [0]}, "has left this class"),
        ({"focus": "chosen"}, "Tick at least one thing"),
        ({"focus": "chosen", "families": [4]}, "Tick at least one thing"),
        ({"goal": 0}, "greater than or equal to 1"),
        ({"due_on": "2001-01-01"}, "already passed"),
        ({"due_on": "next week"}, "valid date"),
        ({"opens_on": "2099-01-02", "due_on": "2099-01-01"}, "before the day that it opens"),
        ({"game": "chess"}, "valid choice"),
        ({"game": "equivalence", "equivalence-rounds": 99}, "less than or equal to 6"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(client, new_url, fields, problem):
    page = client.post(new_url, PLAIN | {"title": "<b>Zoë</b>"} | fields).text
    assert problem in page
    assert 'value="&lt;b&gt;Zoë&lt;/b&gt;"' in page
    assert not Assignment.objects.exists()


@pytest.mark.parametrize("on_the_internet", [False, True])
def test_the_form_says_when_homework_cannot_be_done_at_home(
    client, new_url, settings, on_the_internet
):
    settings.ON_THE_INTERNET = on_the_internet
    assert ("only in school" in client.get(new_url).text) != on_the_internet


def test_editing_changes_only_what_was_edited(client, school_class, ada):
    before = {
        "house_rules": {"complete_the_fact": False, "wrong_call_costs_a_card": True},
        "focus_times_tables": [6, 7],
        "due_on": timezone.localdate() - timedelta(days=3),
        "whole_class": False,
    }
    assignment = factories.make_assignment(school_class, **before)
    assignment.students.add(ada)
    edit = url("edit_assignment", assignment)
    client.post(edit, as_shown(client.get(edit).context["form"]) | {"goal": 40})
    assert Assignment.objects.filter(students=ada, goal=40).values(*before).get() == before


def test_an_assignment_keeps_its_game(client, school_class):
    assignment = factories.make_assignment(school_class, "quick_check")
    assert "valid choice" in client.post(url("edit_assignment", assignment), PLAIN).text


def test_a_copy_goes_to_the_whole_of_one_of_the_teachers_own_classes(client, teacher, school_class):
    past = timezone.localdate() - timedelta(days=1)
    original = factories.make_assignment(school_class, goal=30, whole_class=False, due_on=past)
    for destination in factories.make_class(), (mine := factories.make_class(teacher)):
        client.post(url("copy_assignment", original), {"school_class": destination.pk})
    copy = Assignment.objects.exclude(pk=original.pk).get()
    assert (copy.school_class, copy.goal, copy.whole_class, copy.due_on) == (mine, 30, True, None)


def test_closing_stops_its_games_and_can_be_undone(client, game):
    client.post(url("close_assignment", game.assignment))
    assert Assignment.objects.get().closed
    assert Game.objects.get().over
    client.post(url("reopen_assignment", game.assignment))
    assert not Assignment.objects.get().closed


def test_deleting_says_what_will_go_and_asks_first(client, game):
    assert "Its 1 game goes too" in client.get(url("delete_assignment", game.assignment)).text
    assert Game.objects.exists()
    client.post(url("delete_assignment", game.assignment))
    assert not Game.objects.exists()


def test_deleting_keeps_the_warm_ups_of_its_lessons(client, school_class, ada):
    assignment = factories.make_assignment(school_class)
    presence.mark_seen([ada.pk])
    lesson = controls.start(assignment, warm_up=True)
    factories.make_move(lesson.games.get(), ada)
    controls.end(lesson)
    client.post(url("delete_assignment", assignment))
    assert not Assignment.objects.filter(pk=assignment.pk).exists()
    assert ada.claims.count() == 1


def test_sevenths_from_the_wide_deck_can_be_practised(client, school_class):
    page = client.get(url("new_assignment", school_class), {"family": 7})
    assert page.context["form"].initial["families"] == [7]


@pytest.mark.parametrize("action", ["close_assignment", "delete_assignment"])
def test_an_assignment_stays_while_a_lesson_is_playing_it(client, school_class, action):
    assignment = factories.make_assignment(school_class)
    controls.start(assignment)
    assert "End the lesson first" in client.post(url(action, assignment), follow=True).text
    assert not Assignment.objects.get().closed
