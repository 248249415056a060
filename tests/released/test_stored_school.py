"""A school that the release stored opens whole, from its database or from its backup."""

import pytest
from django.db.models import F
from django.test import Client

from analytics.models import Mark
from analytics.totals.catch_up import catch_up, rebuild
from cardinal.backups import schema, tables
from classroom.models import Student
from games.engine.replay import steps
from games.engine.snapshot import Snapshot
from games.lessons import controls
from games.models import Assignment, Claim, Game, Move, Seat
from tests import factories
from tests.released import offered
from tests.released.stored import IDS, OFFERED, SCHOOL, rows, signed_in_teacher

pytestmark = pytest.mark.usefixtures("stored_school")


def test_every_claim_move_and_seat_is_there_unchanged():
    assert not schema.pending()
    for model in (Claim, Move, Seat):
        stored, fields = rows(model._meta.db_table), tables.stored_fields(model)
        now = model.objects.order_by("pk").values_list(*(fields[c].attname for c in stored[0]))
        assert list(now) == [
            tuple(fields[column].to_python(value) for column, value in row.items())
            for row in stored
        ]


def test_every_game_replays_to_where_it_stood():
    stored = {row["id"]: (row["status"], row["voided"]) for row in rows("games_game")}
    assert {game.pk: (game.status, game.voided) for game in Game.objects.all()} == stored
    for game in Game.objects.all():
        assert steps(game)[-1].state == Snapshot.load(game.pk).state


def test_stored_assignments_have_no_waiting_questions():
    assert set(Assignment.objects.values_list("waiting_questions", flat=True)) == {"off"}


def test_stored_goals_keep_the_answers_that_counted_towards_them():
    kept = Assignment.objects.filter(quick_answers_counted_until__isnull=False)
    with_goals = {row["id"] for row in rows("games_assignment") if row["goal"]}
    assert with_goals
    assert set(kept.values_list("pk", flat=True)) == with_goals


def test_a_half_played_game_of_each_kind_can_be_finished():
    games = Game.objects.filter(pk__in=IDS["half-played games"], status="playing")
    assert {game.rules_name for game in games} == {"factor_match", "equivalence", "quick_check"}
    # A live lesson calls its children away from their homework, so it goes first and then ends.
    for game in games.order_by(F("lesson").asc(nulls_last=True)):
        child = factories.client_for(game.seats.first().student)
        assert 'id="board"' in child.get(f"/games/{game.pk}").text
        end = factories.play_out(game)
        assert end.game.status == "finished"
        assert steps(end.game)[-1].state == end.state
        if game.lesson:
            controls.end(game.lesson)


def test_printed_cards_sign_in_by_their_qr_code_and_by_class_code_and_secret():
    assert IDS["moved student"] in [card["id"] for card in SCHOOL["cards"]]
    for card in SCHOOL["cards"]:
        scanning, typing = Client(), Client()
        scanned = scanning.post("/card", {"card": card["QR"]})
        typing.post("/join", {"code": card["class code"]})
        typed = typing.post(f"/join/{card['id']}", {"secret": card["secret"]})
        assert scanned.get("Location") == typed.get("Location") == "/play"
        for client in (scanning, typing):
            assert client.get("/my-progress").wsgi_request.student.pk == card["id"]


def test_each_teachers_password_works_and_their_reports_open():
    for username, paths in SCHOOL["pages"].items():
        teacher = signed_in_teacher(username)
        assert [path for path in paths if teacher.get(path).status_code != 200] == []


def test_a_rebuild_counts_every_claim_but_those_of_the_voided_game():
    claims = rows("games_claim")
    counted = {row["id"] for row in claims if row["game_id"] != IDS["voided game"]}
    assert len(counted) < len(claims)
    Mark.objects.all().delete()
    rebuild()
    assert set(Mark.objects.values_list("claim", flat=True)) == counted


def test_the_erased_child_stays_erased_and_their_id_is_given_to_nobody():
    assert set(Student.objects.values_list("pk", flat=True)) == {
        row["id"] for row in rows("classroom_student")
    }
    assert Seat.objects.filter(game=IDS["game with the erased student"], student=None).exists()
    newcomer = factories.make_student(factories.make_class())
    assert newcomer.pk > IDS["erased student"]


def test_exports_have_every_column_that_they_had():
    # An upgrade can leave children to be recounted, which a running server does at once.
    catch_up()
    now = offered.export_columns(signed_in_teacher(), IDS["class"], IDS["student"])
    for sheet, headings in OFFERED["export columns"].items():
        assert [heading for heading in now[sheet] if heading in headings] == headings, sheet
