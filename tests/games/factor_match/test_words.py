"""What Factor Match tells a child about a move, and how a teacher reads the same claim."""

import re
from dataclasses import replace

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.engine import boards
from games.engine.sight import Sight
from games.engine.snapshot import Snapshot
from games.factor_match.board import talk
from games.factor_match.form import HouseRulesForm
from games.factor_match.rules import RULES, HouseRules, Move
from games.templatetags.cards import claim_text
from tests import factories
from tests.games.factor_match.rules.positions import call, position


def words(html):
    return " ".join(strip_tags(html).split())


def judged(top, move):
    """`top` is the target, or the table that a Change has named, as "×7"."""
    hand = f"{move.card or 42} 121"
    if top.startswith("×"):
        return RULES.apply(position(hand, "25", played="change", named=int(top[1:])), 0, move)
    return RULES.apply(position(hand, "25", played=top), 0, move)


def told(top, move):
    view = replace(RULES.view(judged(top, move).state, 0), last=None)
    return words(talk(Sight(RULES.name, "en-gb", view, turn=1, me=0, players=[], my_turn=False)))


@pytest.mark.parametrize(
    ("top", "move", "reason"),
    [
        ("48", call(42, 6), "6 × 7 = 42"),
        ("48", Move("play", 42, 6, 8), "Good match! Here is the fact: 6 × 7 = 42"),
        ("48", call(42, 1), "1 goes into every number"),
        ("48", call(12, 2), "2 × 24 = 48 is true, but here the 2 times table stops at 2 × 12."),
        ("12", call(42, 3), "3 × 14 = 42 is true"),
        (
            "48",
            call(42, 7),
            "7 × 6 = 42, but 48 is not in the 7 times table. It jumps from 42 to 49",
        ),
        (
            "48",
            call(42, 8),
            "8 × 6 = 48, but 42 is not in the 8 times table. It jumps from 40 to 48",
        ),
        ("48", call(42, 5), "42 and 48 are not in the 5 times table."),
        ("48", call(48, 5), "Not quite. 48 is not in the 5 times table."),
        ("×7", call(48, 7), "Not quite. 48 is not in the 7 times table."),
        ("×2", call(48, 2), "2 × 24 = 48 is true"),
        ("48", Move("draw"), "Look again!"),
    ],
)
def test_a_child_is_told_exactly_why(top, move, reason):
    assert reason in told(top, move)


@pytest.mark.parametrize("move", [call(4, 12), call(81, 4)])
def test_the_jump_is_not_shown_before_the_start_of_a_table_or_after_its_end(move):
    assert told("48", move).endswith("times table.")


@pytest.mark.parametrize(
    ("top", "move", "phrase"),
    [
        ("48", call(42, 1), "Played 42 on 48 and called 1 (1 does not count)"),
        ("48", call(42, 2), "Played 42 on 48 and called 2 (a factor of both, but past 2 × 12)"),
        ("48", call(42, 7), "Played 42 on 48 and called 7 (48 is not in the 7 times table)"),
        ("48", call(42, 8), "Played 42 on 48 and called 8 (42 is not in the 8 times table)"),
        ("48", call(42, 5), "Played 42 on 48 and called 5 (neither is in the 5 times table)"),
        ("48", call(42, 6), "6 × 7 = 42"),
        ("48", Move("play", 42, 6, 8), "6 × 8 = 42 (should be 6 × 7)"),
        ("×7", call(48, 7), "Played 48 on a Change to 7 (48 is not in the 7 times table)"),
        ("×2", call(48, 2), "Played 48 on a Change to 2 (a multiple, but past 2 × 12)"),
        ("48", Move("draw"), "Asked to draw on 48 (could have played 42)"),
        ("×7", Move("draw"), "Asked to draw on a Change to 7 (could have played 42)"),
    ],
)
def test_a_teacher_reads_what_was_claimed_and_what_was_wrong(top, move, phrase):
    assert words(claim_text(judged(top, move).claims[-1])) == phrase


def test_open_plays_are_listed_card_by_card():
    plays = [[24, 4], [24, 6], [24, 8], [42, 6]]
    html = render_to_string("games/factor_match/open_plays.html", {"plays": plays})
    assert words(html) == "24 for 4, 6 or 8; 42 for 6"


def board(game, seat):
    snapshot = Snapshot.load(game.pk)
    return boards.render(snapshot, snapshot.seats[seat])


def test_a_card_that_matches_is_drawn_just_like_one_that_does_not(game):
    cards = re.findall(r"<button[^>]* data-card=.*?</button>", board(game, 0))
    assert len(cards) == 3
    assert len({re.sub(r"\d+", "", card) for card in cards}) == 1


def test_the_others_hear_of_a_play_but_not_of_its_wrong_fact(game, ada):
    factories.make_move(game, ada, {"action": "play", "card": 42, "factor": 6, "partner": 8})
    assert "Here is the fact" in board(game, 0)
    assert "Ada played 42 and called 6." in words(board(game, 1))
    assert 'id="verdict"' not in board(game, 1)


def test_a_name_in_the_news_stays_text(school_class, ben):
    zoe = factories.make_student(school_class, "<b>Zoë</b>")
    game = factories.make_game(zoe, ben)
    factories.rig(game, hands=(("42", "skip", "9"), ("49",)), played=("48",))
    move = {"action": "play", "card": 42, "factor": 6, "partner": 7, "along_with": "skip"}
    factories.make_move(game, zoe, move)
    assert "&lt;b&gt;Zoë&lt;/b&gt; played" in board(game, 1)
    assert "Skip! You miss a turn." in board(game, 1)
    assert "<b>Zoë" not in board(game, 1)
    assert "Skip! Ben misses a turn." in board(game, 0)


def test_the_form_starts_at_the_usual_rules_and_gives_the_ones_ticked():
    offered = {field.name: field.initial for field in HouseRulesForm()}
    # The deck is left open, to suit the class.
    assert offered == vars(HouseRules()) | {"deck": ""}
    form = HouseRulesForm({"wrong_call_costs_a_card": "on", "deck": "standard"})
    assert form.is_valid()
    assert HouseRules(**form.cleaned_data) == HouseRules(False, True)


@pytest.mark.parametrize(
    ("others", "hand", "said"),
    [
        (1, ("reverse", "42", "9"), "With two players, Reverse changes nothing."),
        (2, ("reverse", "42", "9"), "Reverse! Play goes the other way."),
        (2, ("reverse", "42"), None),
    ],
)
def test_reverse_is_said_to_do_what_it_does(ada, school_class, others, hand, said):
    game = factories.make_game(ada, *(factories.make_student(school_class) for _ in range(others)))
    factories.rig(game, hands=(hand, *[("49",)] * others), played=("48",))
    move = {"action": "play", "card": 42, "factor": 6, "partner": 7, "along_with": "reverse"}
    factories.make_move(game, ada, move)
    for seat in (0, 1):
        told = re.findall(r"(?:With two players, Reverse|Reverse!)[^.]*\.", board(game, seat))
        assert told == ([said] if said else [])
