"""With nothing set, a child can still play, and the teacher's lists stay as they were."""

import re

import pytest
from django.urls import reverse

from analytics.models import Mark
from analytics.totals.catch_up import catch_up
from games import catalogue
from games.assignments.progress import Status, progress_of
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Game
from games.rules.protocol import Focus
from tests import factories
from tests.analytics.answers import facts, take_check
from tests.factories import client_for

HOME = "/play"


def play(child, name="factor_match", **data):
    return client_for(child).post(reverse("games:free_play", args=[name]), data).url


def address_of(game):
    return reverse("games:play", args=[game.pk])


def turn_off(teacher, school_class):
    client_for(teacher).post(reverse("games:play_settings", args=[school_class.pk]))


@pytest.mark.parametrize("name", catalogue.entries())
def test_any_game_starts_in_one_tap_and_a_second_tap_finds_the_same_game(ada, name):
    assert reverse("games:free_play", args=[name]) in client_for(ada).get(HOME).text
    assert play(ada, name, level="hard") == play(ada, name, level="hard")
    game = Game.objects.get(rules_name=name, status=Game.Status.PLAYING)
    assert {seat.bot_level for seat in game.seats.filter(student=None)} <= {"hard"}
    assert f'href="{address_of(game)}"' in client_for(ada).get(HOME).text


def test_a_game_that_is_new_to_a_child_offers_its_guide(ada, game):
    home = client_for(ada).get(HOME).text
    assert reverse("games:guide", args=["equivalence"]) in home
    assert reverse("games:guide", args=["factor_match"]) not in home


def test_homework_comes_first_and_free_play_never_becomes_a_task(ada, school_class):
    factories.make_assignment(school_class, title="Sevens")
    play(ada, level="easy")
    home = client_for(ada).get(HOME).text
    assert re.findall(r'<h2 id="task-\d+">(.*?)</h2>', home) == ["Sevens"]
    assert home.index("Sevens") < home.index("Free play")


def test_classmates_are_invited_and_can_play_again(ada, ben):
    play(ada)
    room = Game.objects.get()
    assert "wants to play Factor Match (free play)" in client_for(ben).get(HOME).text
    join = reverse("games:start", args=[room.assignment_id])
    assert client_for(ben).post(join, {"classmates": "yes"}).url == address_of(room)
    client_for(ada).post(reverse("games:start_room", args=[room.pk]))
    factories.play_out(room)
    again = client_for(ada).post(reverse("games:again", args=[room.pk])).url
    assert again == address_of(Game.objects.get(status=Game.Status.PLAYING))


def test_it_counts_in_reports_but_toward_no_goal(ada, school_class):
    homework = factories.make_assignment(school_class, "quick_check", goal=1)
    play(ada, "quick_check")
    factories.play_out(Game.objects.get())
    catch_up()
    assert Mark.objects.filter(student=ada).count() == 20
    [progress] = progress_of([homework], [ada])[homework.pk]
    assert (progress.status, progress.right_answers) == (Status.NOT_STARTED, 0)


def test_no_list_of_assignments_has_it(ada, teacher, school_class):
    play(ada, "quick_check")
    factories.play_out(Game.objects.get())
    catch_up()

    def page(name):
        return client_for(teacher).get(reverse(name, args=[school_class.pk])).text

    for name in [
        "games:assignments",
        "games:lesson",
        "analytics:class_report",
        "analytics:progress",
    ]:
        assert "(free play)" not in page(name), name
    # Once, as the game that was played, and not again in the filter.
    assert page("games:history").count("(free play)") == 1
    edit = reverse("games:edit_assignment", args=[Assignment.objects.get().pk])
    assert client_for(teacher).get(edit).status_code == 404


def test_it_gives_way_to_a_lesson(ada, ben, school_class):
    free_game = play(ada, level="easy")
    presence.mark_seen([ada.pk, ben.pk])
    lesson = controls.start(controls.plain_game(school_class, catalogue.entries()["factor_match"]))
    assert not lesson.assignment.free_play
    assert client_for(ada).get(free_game).url == address_of(lesson.games.get())
    assert play(ben, "equivalence", level="easy") == HOME
    assert not Game.objects.filter(rules_name="equivalence").exists()


def test_turning_it_off_ends_its_games_and_starts_no_more(ada, ben, teacher, school_class, game):
    play(ada, level="easy")
    free = Assignment.objects.get(free_play=True)
    turn_off(teacher, school_class)
    assert "Free play" not in client_for(ben).get(HOME).text
    assert play(ben, level="easy") == HOME
    assert client_for(ben).post(reverse("games:start", args=[free.pk])).url == HOME
    assert list(Game.objects.filter(ended_at=None)) == [game]


def test_another_class_cannot_join_in(ada):
    play(ada)
    outsider = factories.make_student(factories.make_class())
    join = reverse("games:start", args=[Assignment.objects.get().pk])
    assert client_for(outsider).post(join, {"classmates": "yes"}).status_code == 404


def test_try_next_deals_that_practice_in_one_tap(ada, teacher, school_class):
    take_check(ada, facts(7, right=False))
    catch_up()
    client, my_progress = client_for(ada), reverse("analytics:my_progress")
    assert 'value="table:7"' in client.get(my_progress).text
    went_to = client.post(reverse("analytics:try_next"), {"topic": "table:7"}).url
    game = Game.objects.get(assignment__free_play=True)
    assert (went_to, game.status) == (address_of(game), Game.Status.PLAYING)
    assert game.assignment.focus == Focus(times_tables=(7,))

    assert client.post(reverse("analytics:try_next"), {"topic": "table:99"}).url == my_progress
    turn_off(teacher, school_class)
    assert 'value="table:7"' not in client.get(my_progress).text


@pytest.mark.parametrize("topic", ["family:1", "family:3", "family:36", "patterns", "adding"])
def test_every_kind_of_fraction_work_can_be_tried(ada, topic):
    went_to = client_for(ada).post(reverse("analytics:try_next"), {"topic": topic}).url
    assert went_to == address_of(Game.objects.get(status=Game.Status.PLAYING))
