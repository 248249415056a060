"""A child's collection: picking prizes, seeing them in play, and never losing any."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db import connection
from django.urls import reverse

from analytics.totals.catch_up import rebuild
from classroom import batches
from classroom.classes import merging, students
from games.assignments import actions as assignments
from games.collection import counting
from games.collection.prizes import PRIZES
from games.history import deleting
from games.lessons import controls
from games.live import presence
from games.models import Claim, Collection, Game
from games.rules.protocol import BotLevel
from tests import factories
from tests.analytics.answers import facts, set_voided, take_check
from tests.analytics.exports.opening import workbook
from tests.factories import client_for


def practise(child, table=7):
    """Eleven right answers, 40 seconds apart: six feathers, and so one prize."""
    return take_check(child, facts(table, right=True), ms=40_000)


def pick(child, key):
    return client_for(child).post(reverse("games:choose_prize"), {"prize": key}, follow=True).text


def feathers(child):
    page = client_for(child).get(reverse("games:collection")).text
    return int(re.search(r"(\d+) feathers?\b", page)[1])


def play_page(child, game):
    return client_for(child).get(reverse("games:play", args=[game.pk])).text


def test_play_earns_feathers_once_and_fills_the_grid(ada, ben):
    practise(ada)
    assert [feathers(ada), feathers(ada), feathers(ben)] == [6, 6, 0]
    assert "21 of 121 squares" in client_for(ada).get(reverse("games:collection")).text


def test_a_long_history_is_counted_in_steps_to_the_same_total(ada, monkeypatch):
    monkeypatch.setattr(counting, "CLAIMS_A_STEP", 3)
    practise(ada)
    assert counting.count_all(ada).earnings.feathers == 6


def test_one_pick_takes_one_prize_which_can_be_put_away_and_used_again(ada):
    assert "Play some more" in pick(ada, "badge-fox")
    practise(ada)
    assert "Pick a prize" in client_for(ada).get("/play").text
    for key in ("no such thing", "badge-fox", "badge-fox", "badge-owl"):
        pick(ada, key)
    assert (Collection.of(ada).prizes, Collection.of(ada).badge) == (["badge-fox"], "badge-fox")
    pick(ada, "badge")
    assert Collection.of(ada).badge == ""
    pick(ada, "badge-fox")
    assert Collection.of(ada).badge == "badge-fox"


def test_classmates_see_a_badge_but_not_a_felt_a_back_or_feathers(ada, ben, game):
    Collection.objects.create(student=ada, badge="badge-fox", back="back-rocket", felt="felt-sea")
    hers, his = play_page(ada, game), play_page(ben, game)
    assert [key for key in PRIZES if key in hers] == ["badge-fox", "back-rocket", "felt-sea"]
    assert [key for key in PRIZES if key in his] == ["badge-fox"]


def test_every_prize_has_a_picture():
    css = Path(finders.find("css/collection/prizes.css")).read_text()
    pictures = dict(re.findall(r'\.([\w-]+) \{[^}]*url\("\.\./\.\./(.*?)"\)', css))
    assert pictures.keys() == PRIZES.keys()
    assert all(map(finders.find, pictures.values()))


def test_the_end_of_a_game_says_what_it_earned(ada):
    practise(ada)
    news = client_for(ada).get(reverse("games:collection_news"), {"had": 2}).text
    assert "+4 feathers" in news
    assert "Pick a prize!" in news
    assert "+" not in client_for(ada).get(reverse("games:collection_news"), {"had": "x"}).text


@pytest.mark.parametrize("has_looked", [True, False])
@pytest.mark.parametrize(
    "blow",
    [
        set_voided,
        lambda game: assignments.delete(game.assignment),
        lambda game: batches.take(deleting.delete_games(Game.objects.all())),
        lambda game: rebuild(),
    ],
    ids=["voided", "assignment deleted", "retention", "rebuilt"],
)
def test_nothing_is_lost_with_a_game(ada, blow, has_looked):
    game = practise(ada)
    if has_looked:
        feathers(ada)
    blow(game)
    batches.take(deleting.clear_away())
    assert feathers(ada) == 6
    assert len(Collection.of(ada).earnings.facts) == 11


def test_merged_records_keep_all_that_either_had_and_count_nothing_twice(ada, school_class):
    double = factories.make_student(school_class, "Ada")
    practise(ada, table=7)
    practise(double, table=8)
    for child, key in ((ada, "badge-fox"), (double, "felt-sea")):
        feathers(child)
        pick(child, key)
    merging.merge_students(ada, double)
    batches.take(deleting.clear_away())

    assert Claim.objects.filter(student=ada).count() == 22
    assert feathers(ada) == 13
    both = Collection.objects.get()
    assert (both.prizes, both.felt, both.picks) == (["badge-fox", "felt-sea"], "felt-sea", 0)
    assert len(both.earnings.facts) == 21


def test_a_merge_counts_old_claims_before_it_makes_other_writers_wait(
    ada, school_class, monkeypatch
):
    double = factories.make_student(school_class, "Ada")
    practise(ada)
    practise(double)
    transactions, judge = [], Claim.as_judged

    def noting(row):
        transactions.append(len(connection.atomic_blocks))
        return judge(row)

    monkeypatch.setattr(Claim, "as_judged", noting)
    merging.merge_students(ada, double)
    assert transactions == [len(connection.atomic_blocks)] * 22


def test_it_is_exported_and_erased_with_the_child(ada, teacher):
    practise(ada)
    feathers(ada)
    pick(ada, "back-pirates")
    address = reverse("analytics:export_student", args=[ada.pk])
    sheets = workbook(client_for(teacher).post(address, {"contents": "everything"}).getvalue())
    details = {row["Detail"]: row["What is stored"] for row in sheets["Details"]}
    assert (details["Feathers"], details["Prizes"]) == (6, "Pirate ship")

    students.erase_student(ada)
    batches.take(deleting.clear_away())
    assert not Collection.objects.exists()


@pytest.mark.parametrize(("wrong_tries", "beaten"), [(0, {"factor_match": "medium"}), (5, {})])
def test_a_bot_is_beaten_by_a_childs_own_work(ada, wrong_tries, beaten):
    game = factories.make_game(ada, BotLevel.MEDIUM)
    factories.rig(game, hands=(("42",), ("121", "49")), played=("48",))
    for _ in range(wrong_tries):
        factories.make_move(game, ada, {"action": "play", "card": 42, "factor": 5})
    factories.make_move(game, ada, {"action": "play", "card": 42, "factor": 6, "partner": 7})
    assert game.seats.get(student=ada).won

    home = client_for(ada).get("/play").text
    assert Collection.of(ada).bots_beaten == beaten
    assert re.search(r'to-beat"\s+name="level"\s+value="(\w+)', home)[1] == (
        "hard" if beaten else "easy"
    )


def test_sounds_are_off_in_a_lesson_unless_the_teacher_allows_them(ada, ben, game, teacher):
    assert "sounds.js" in play_page(ada, game)
    presence.mark_seen([ada.pk, ben.pk])
    in_lesson = controls.start(game.assignment).games.get()
    assert "sounds.js" not in play_page(ada, in_lesson)
    address = reverse("games:play_settings", args=[ada.school_class_id])
    client_for(teacher).post(address, {"sounds_in_lessons": "on"})
    assert "sounds.js" in play_page(ada, in_lesson)
