"""One child's part in a game can be voided without the others'."""

import pytest
from django.core.management import call_command
from django.urls import reverse

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from classroom.classes import merging, school_classes, students
from games.assignments.progress import progress_of
from games.engine import replay, writer
from games.engine.snapshot import Snapshot
from games.models import Game
from tests import factories
from tests.analytics.exports.opening import csv_rows
from tests.classroom.pages import without_tokens


@pytest.fixture
def played(ada, ben):
    """Each has made one right call."""
    game = factories.make_game(ada, ben, house_rules={"complete_the_fact": False}, deck=["42"] * 40)
    factories.make_move(game, ada, {"action": "play", "card": 42, "factor": 6})
    factories.make_move(game, ben, {"action": "play", "card": 42, "factor": 7})
    writer.stop(game.pk)
    catch_up()
    return game


def press(teacher, route, game, student=None):
    url = reverse(f"games:{route}", args=[game.pk])
    data = {"part": student.pk} if student else {}
    return factories.client_for(teacher).post(url, data, follow=True)


def counted(*children):
    catch_up()
    return [figures.totals.claims for figures in figures_for(children)]


def test_reports_goals_exports_and_a_rebuild_agree(played, teacher, school_class, ada, ben):
    def everywhere():
        claims = counted(ada, ben)
        goals = progress_of([played.assignment], [ada, ben])[played.assignment_id]
        export = reverse("analytics:export_class", args=[school_class.pk])
        log = csv_rows(factories.client_for(teacher).post(export, {"contents": "log"}).getvalue())
        call_command("rebuild")
        assert [each.right_answers for each in goals] == claims == counted(ada, ben)
        assert [int(row["Voided"] == "No") for row in log] == claims
        assert [int(row["Right answer"] == "Yes") for row in log] == claims
        return claims

    assert everywhere() == [1, 1]
    for _double_click in range(2):
        assert "Ada’s part is void" in press(teacher, "void", played, ada).text
    assert everywhere() == [0, 1]
    assert "part is void" not in press(teacher, "restore", played, ada).text
    assert everywhere() == [1, 1]


def test_only_that_child_loses_sight_of_the_game(played, teacher, ada, ben):
    press(teacher, "void", played, ada)
    url = reverse("games:replay", args=[played.pk])
    for child, sees in ((ada, False), (ben, True)):
        client = factories.client_for(child)
        assert (client.get(url).status_code == 200) == sees
        assert (url in client.get(reverse("games:my_games")).text) == sees
        report = reverse("analytics:student_games", args=[child.pk])
        assert (">Voided<" in factories.client_for(teacher).get(report).text) != sees


def test_a_game_under_way_goes_on_with_a_bot_in_that_seat(teacher, ada, ben):
    game = factories.make_game(ada, ben)
    press(teacher, "void", game, ada)
    factories.let_a_bot_move(game)
    snapshot = Snapshot.load(game.pk)
    assert [seat.has_child for seat in snapshot.seats] == [False, True]
    assert game.moves.get().actor == "stand_in"
    assert replay.steps(Game.objects.get())[-1].state == snapshot.state


def test_restoring_the_game_leaves_a_voided_part_void(played, teacher, ada, ben):
    press(teacher, "void", played, ada)
    press(teacher, "void", played)
    assert counted(ada, ben) == [0, 0]
    assert "still void" in press(teacher, "restore", played).text
    assert counted(ada, ben) == [0, 1]


def test_a_child_who_did_not_play_voids_nothing(played, teacher, school_class, ada, ben):
    cy = factories.make_student(school_class, "Cy")
    for route in ("void", "restore"):
        assert "no longer part of this game" in press(teacher, route, played, cy).text
    assert counted(ada, ben) == [1, 1]


def test_merging_two_records_at_one_game_brings_no_voided_answer_back(played, teacher, ada, ben):
    press(teacher, "void", played, ben)
    merging.merge_students(ada, ben)
    assert counted(ada) == [0]


def test_after_its_class_is_deleted_each_teacher_voids_their_own(
    played, teacher, school_class, ada, ben
):
    press(teacher, "void", played)
    hers, his = factories.make_teacher(), factories.make_teacher()
    students.move_students([ada], factories.make_class(hers))
    students.move_students([ben], factories.make_class(his))
    assert press(hers, "restore", played, ada).status_code == 404
    school_classes.delete_class(school_class)

    assert "Void Ada’s part" in press(hers, "restore", played, ada).text
    assert counted(ada, ben) == [1, 0]
    press(his, "restore", played, ben)
    assert "Choose one of your students" in press(hers, "void", played).text
    assert "Ben" not in without_tokens(press(hers, "void", played, ben).text)
    assert counted(ada, ben) == [1, 1]
    assert "Ada’s part is void" in press(hers, "void", played, ada).text
    assert counted(ada, ben) == [0, 1]
    assert press(factories.make_teacher(), "void", played, ben).status_code == 404
