"""Ready-made decks, the tables taught so far, and checks that ease and stretch."""

import pytest
from django.urls import reverse

from analytics.totals.catch_up import catch_up
from games.advice import adviser
from games.engine.snapshot import Snapshot
from games.factor_match.rules.cards import numbers
from games.questions.cards import is_spare, read
from games.questions.difficulty import is_taught
from games.rules.teaching_order import taught_by
from tests import factories
from tests.analytics.answers import facts, take_check

FIRST = [2, 5, 10]


@pytest.fixture
def beginner(teacher, school_class, student):
    address = reverse("games:tables_taught", args=[school_class.pk])
    factories.client_for(teacher).post(address, {"tables_taught": FIRST})
    school_class.refresh_from_db()
    return student


def test_a_focus_on_the_first_tables_deals_no_card_outside_them(student):
    game = factories.make_game(student, "easy", focus_times_tables=FIRST)
    assert set(numbers(game.setup["deck"])) <= {table * n for table in FIRST for n in range(2, 13)}


@pytest.mark.parametrize("name", ["factor_match", "equivalence"])
@pytest.mark.parametrize(
    ("taught", "chosen", "dealt"),
    [
        ([], {}, "standard"),
        (FIRST, {}, "first"),
        ([*FIRST, 3, 4, 8, 6], {}, "second"),
        (FIRST, {"deck": "standard"}, "standard"),
    ],
)
def test_the_deck_suits_the_class_unless_the_teacher_chose_one(
    student, name, taught, chosen, dealt
):
    student.school_class.tables_taught = taught
    game = factories.make_game(student, "easy", rules_name=name, house_rules=chosen)
    assert game.setup["house_rules"]["deck"] == dealt


def test_a_quick_check_keeps_to_the_tables_taught(beginner):
    game = factories.make_game(beginner, rules_name="quick_check")
    assert all(is_taught(read(card), taught_by(FIRST)) for card in game.setup["deck"])


def test_advice_leaves_out_a_table_that_has_not_been_taught(student):
    take_check(student, facts(7, right=False))
    catch_up()
    assert 7 in adviser().needs(student).times_tables
    assert 7 not in adviser().needs(student, taught_by(FIRST)).times_tables


def answered(student, *, right):
    game = factories.make_game(
        student, rules_name="quick_check", house_rules={"topic": "times_tables"}
    )
    snapshot = Snapshot.load(game.pk)
    while snapshot.due:
        question = snapshot.rules.view(snapshot.state, 0).question
        given = next(
            n for n in question.allowed_answers if n > 1 and (n in question.right_answers) == right
        )
        snapshot = factories.make_move(game, student, {"action": "answer", "given": given})
    return snapshot.state


def test_a_check_that_goes_badly_eases_and_is_no_longer(student):
    state = answered(student, right=False)
    assert len(state.given) == 20
    assert all(map(is_spare, state.questions[2:]))
    assert not state.stretched


def test_a_check_that_goes_well_stretches(student):
    state = answered(student, right=True)
    assert not any(map(is_spare, state.questions))
    assert state.stretched == tuple(range(6, 20))
