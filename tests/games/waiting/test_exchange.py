"""A child who is waiting is asked questions, which are logged and leave the game alone."""

import json
import time

import pytest
from django.urls import reverse

from analytics.advice import up_to_the_moment
from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from classroom.classes import students
from games.assignments.progress import progress_of
from games.engine import replay, writer
from games.engine.snapshot import Snapshot
from games.history import past_games
from games.lessons import controls
from games.live import presence
from games.models import Assignment, Claim, Game, Move
from games.questions.cards import read
from games.questions.kinds import FindProduct
from games.rules.meanings import Subject
from games.waiting import pictures
from games.waiting.offers import REST, Amount, Offer
from tests import factories
from tests.analytics.exports.opening import csv_rows
from tests.rows import clear_away
from tests.sockets import attribute, open_socket, receive

PLAY_42 = {"action": "play", "card": 42, "factor": 6, "partner": 7}


@pytest.fixture
def offering(monkeypatch):
    def offer(*question, **how):
        chosen = Offer(FindProduct(*question), **how)
        monkeypatch.setattr("analytics.advice.choose_waiting_question", lambda *_: chosen)

    return offer


def stored(game):
    return Game.objects.filter(pk=game.pk).values().get()


def test_an_answer_is_a_timed_claim_and_changes_nothing_in_the_game(his, game, ben):
    before = stored(game)
    assert his.answer(his.ask(), ms=2500)["verdict"] == "right"
    assert his.answer(his.ask(), right=False)["verdict"] == "wrong"

    right, wrong = ben.claims.order_by("pk")
    assert (right.mistake, right.answer_ms, right.try_number) == ("", 2499, 1)
    assert wrong.mistake
    assert stored(game) == before


@pytest.mark.parametrize(
    ("name", "subject"),
    [("factor_match", Subject.TIMES_TABLES), ("equivalence", Subject.FRACTIONS)],
)
def test_each_game_asks_about_its_own_maths(page_of, ada, ben, name, subject):
    page = page_of(ben, factories.make_game(ada, ben, rules_name=name))
    for _ in range(8):
        page.answer(page.ask())
    assert [claim.as_judged().meaning.subject for claim in ben.claims.all()] == [subject] * 8
    assert len({claim.question for claim in ben.claims.all()}) == 8


def test_a_question_that_is_ignored_or_skipped_claims_nothing(his):
    offered = his.ask()
    assert his.ask()["card"] == offered["card"]
    assert not Move.objects.exists()

    assert his.send(ticket=offered["ticket"])["verdict"] == "skipped"
    assert his.ask()["card"] != offered["card"]
    assert not Claim.objects.exists()


def test_an_answer_sent_twice_or_from_two_tabs_is_logged_once(his, page_of, game, ben):
    other_tab = page_of(ben, game)
    first, second = his.ask(), other_tab.ask()
    his.answer(first, right=False)

    assert his.answer(first)["verdict"] == other_tab.answer(second)["verdict"] == "wrong"
    assert ben.claims.count() == 1


def test_the_childs_turn_takes_the_question_away_with_no_claim(his, game, ada, ben):
    offered = his.ask()
    factories.make_move(game, ada, PLAY_42)
    assert his.answer(offered)["state"] == his.ask()["state"] == "closed"

    factories.make_move(game, ben, {"action": "play", "card": 49, "factor": 7, "partner": 7})
    assert his.answer(offered)["state"] == "closed"
    assert not Move.objects.filter(waiting=True).exists()


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda game: writer.set_paused(game.pk, True),
        lambda game: writer.stop(game.pk),
        lambda game: Assignment.objects.update(waiting_questions=Amount.OFF),
    ],
)
def test_nothing_is_asked_or_logged_once_the_teacher_steps_in(his, game, interrupt):
    offered = his.ask()
    interrupt(game)
    assert his.answer(offered)["state"] == his.ask()["state"] == "closed"
    assert not Claim.objects.exists()


@pytest.mark.parametrize("amount", [Amount.SOME, Amount.PLENTY])
def test_there_is_a_rest_between_questions(his, amount):
    Assignment.objects.update(waiting_questions=amount)
    his.answer(his.ask())
    assert his.send() == {"state": "resting", "pieces": "1", "rest": f"{REST[amount] * 1000:.0f}"}


def test_a_ticket_cannot_be_forged_or_used_by_another_child(his, page_of, ada, game):
    ticket = his.ask()["ticket"]
    assert his.send(ticket="x" + ticket, given=4)["code"] == "malformed"
    assert his.send(ticket=ticket, given=1000)["code"] == "malformed"
    assert page_of(ada, game).send(ticket=ticket, given=4)["code"] == "not_seated"
    assert not Move.objects.exists()


def test_a_time_longer_than_the_server_saw_is_dropped(his, ben):
    his.send(ticket=his.ask()["ticket"], given=1, time=5000)
    assert ben.claims.get().answer_ms is None


def test_a_mistake_comes_back_later_as_a_second_try(his, ben):
    missed = his.ask()
    his.answer(missed, right=False)
    later = []
    while missed["card"] not in later and len(later) < 25:
        later.append((offered := his.ask())["card"])
        his.answer(offered)

    assert later.index(missed["card"]) > 2
    assert ben.claims.latest("pk").try_number == 2


def test_a_fact_played_while_the_child_was_thinking_is_no_evidence(
    page_of, offering, school_class, ada, ben
):
    cara = factories.make_student(school_class, "Cara")
    game = factories.make_game(ada, ben, cara)
    factories.rig(game, hands=(("42", "25"), ("121",), ("81",)), played=("48",))
    offering(7, 6)
    hers = page_of(cara, game)
    offered = hers.ask()
    factories.make_move(game, ada, PLAY_42)

    assert hers.answer(offered)["verdict"] == "right"
    catch_up()
    assert figures_for([cara])[0].tally("tables").tried == 0


def test_each_question_is_chosen_knowing_the_answer_before_it(his, monkeypatch):
    his.answer(his.ask(), right=False)
    seen = []
    monkeypatch.setattr(
        "analytics.advice.choose_waiting_question", lambda learner, *_: seen.append(learner)
    )
    his.ask()
    catch_up()
    his.send()

    assert seen[0].tallies["tables"].wrong == 1
    assert seen[0] == seen[-1]


def test_an_answer_is_told_how_long_to_rest(his):
    assert int(his.answer(his.ask())["rest"]) == 1000 * REST[Amount.SOME]


def test_right_answers_fill_the_groups_picture_but_tapping_at_random_does_not(his):
    assert his.answer(his.ask())["pieces"] == "1"
    assert his.answer(his.ask(), right=False)["pieces"] == "1"
    assert his.answer(his.ask(), ms=200)["pieces"] == "1"


@pytest.mark.parametrize(("voided", "counts"), [("game", False), ("Ben", False), ("Ada", True)])
def test_a_voided_answer_fills_no_piece_and_guides_no_question(page_of, ada, ben, voided, counts):
    game = factories.make_game(ada, ben)
    page = page_of(ben, game)
    page.answer(page.ask())

    if voided == "game":
        past_games.set_voided(game, True)
    else:
        past_games.set_part_voided(game, {"Ada": ada, "Ben": ben}[voided].pk, True)

    assert pictures.group_pieces(game) == counts
    assert bool(up_to_the_moment(ben).tallies) == counts


@pytest.mark.parametrize(
    ("name", "ms", "outcome"),
    [
        ("factor_match", 1100, "too_quick"),
        ("factor_match", 1300, "wrong"),
        ("equivalence", 2400, "too_quick"),
        ("equivalence", 2600, "wrong"),
    ],
)
def test_tapping_at_random_is_not_taken_for_not_knowing(page_of, ada, ben, name, ms, outcome):
    page = page_of(ben, factories.make_game(ada, ben, rules_name=name))
    page.answer(page.ask(), right=False, ms=ms)
    catch_up()
    assert ben.marks.get().outcome == outcome


def test_a_lesson_keeps_the_groups_picture_and_the_childs_questions_from_game_to_game(
    page_of, school_class, ada, ben
):
    presence.mark_seen([ada.pk, ben.pk])
    lesson = controls.start(factories.make_assignment(school_class))
    asked = []
    for _ in range(2):
        game = lesson.games.latest("pk")
        snapshot = Snapshot.load(game.pk)
        waiter = next(seat for seat in snapshot.seats if seat.number not in snapshot.due)
        page = page_of(game.seats.get(pk=waiter.pk).student, game)
        asked.append(page.answer(page.ask())["pieces"])
        controls.deal_again(lesson, game.group, game.pk)

    assert asked == ["1", "2"]
    assert pictures.class_pieces(lesson) == 2


def test_answers_are_replayed_exported_voided_and_erased_like_any_other(
    page_of, offering, teacher, school_class, ada, ben
):
    game = factories.make_game(ada, ben)
    offering(11, 12)
    page = page_of(ben, game)
    page.wait(5)
    page.send(ticket=page.ask()["ticket"], given=131)
    claim = ben.claims.get()
    ended = factories.play_out(game)
    staff, hers = factories.client_for(teacher), factories.client_for(ada)

    assert replay.steps(game)[-1].state == ended.state
    shown, replay_url = "11 × 12 = <strong>131", reverse("games:replay", args=[game.pk])
    assert shown in staff.get(replay_url, {"move": claim.move_id}).text
    assert shown in page.client.get(replay_url).text
    assert shown not in hers.get(replay_url).text

    catch_up()
    export = reverse("analytics:export_class", args=[school_class.pk])
    rows = csv_rows(staff.post(export, {"contents": "log"}).getvalue())
    (row,) = (row for row in rows if row["Kind"] == "product")
    assert (row["Student"], row["Answer"], row["Counted as"]) == ("Ben", "131", "wrong")

    past_games.set_voided(game, True)
    catch_up()
    assert figures_for([ben])[0].totals.claims == 0

    students.erase_student(ben)
    clear_away()
    assert not Move.objects.filter(waiting=True).exists()
    assert replay.steps(game)[-1].state == ended.state


def test_answering_while_a_bot_plays_the_hand_does_not_finish_the_homework(page_of, ada, ben):
    game = factories.make_game(ada, ben)
    page = page_of(ben, game)
    page.answer(page.ask())
    while due := Snapshot.load(game.pk).due:
        factories.make_move(game, ada) if 0 in due else writer.move_for(game.pk, ben.pk)

    [[progress]] = progress_of([game.assignment], [ben]).values()
    assert progress.games_finished == 0


def test_on_a_socket_the_group_hears_of_the_picture_and_never_of_the_question(
    server, school_class, ada, ben
):
    cara = factories.make_student(school_class, "Cara")
    game = factories.make_game(ada, ben, cara)
    ask = json.dumps({"waiting": {}})
    with (
        open_socket(server, game, ada) as old_page,
        open_socket(server, game, ben) as his,
        open_socket(server, game, cara) as hers,
    ):
        for socket in (old_page, his, hers):
            receive(socket)
        hers.send(ask)
        receive(hers)
        his.send(ask)
        while attribute(reply := receive(his), "state") == "resting":
            time.sleep(int(attribute(reply, "rest")) / 1000)
            his.send(ask)
        given = read(attribute(reply, "card")).right_answers[0]
        his.send(json.dumps({"waiting": {"ticket": attribute(reply, "ticket"), "given": given}}))

        assert receive(hers).startswith('<i id="pieces" data-pieces="1">')
        old_page.send("not a move")
        assert attribute(receive(old_page), "code") == "malformed"
