import re
from pathlib import Path

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.engine import boards
from games.engine.snapshot import Snapshot
from games.equivalence import rules as equivalence
from games.equivalence.rules import Pattern, Row
from games.equivalence.templatetags.equivalence import working
from tests import factories
from tests.games.equivalence.reading import as_read


@pytest.mark.parametrize("method", [1, 2])
def test_every_board_of_a_game_can_be_drawn_live_and_as_a_replay(school_class, method):
    students = [factories.make_student(school_class, name) for name in ("Ada", "Ben", "Cy")]
    house_rules = {"scoring_method": method}
    game = factories.make_game(*students, rules_name="equivalence", house_rules=house_rules)
    snapshot = Snapshot.load(game.pk)
    while snapshot.due:
        snapshot = factories.make_move(game, snapshot.seats[min(snapshot.due)].student)
        for seat in snapshot.seats:
            assert f'data-phase="{snapshot.state.phase}"' in boards.render(snapshot, seat)
            assert "<button" not in boards.render(snapshot, seat, replay=True)


HAND = (1, 1, 1, 2, 2, 3, 3, 4, 4, 8)
THIRDS = Row(((1, 3), (2, 3), (3, 3)), Pattern.EQUAL_STEPS, seat=1)


@pytest.fixture
def game(ada, ben):
    game = factories.make_game(ada, ben, rules_name="equivalence")
    factories.rig(game, hands=(HAND, (5, 9)), rows=(THIRDS,))
    return game


def read(snapshot, seat=0):
    return as_read(boards.render(snapshot, snapshot.seats[seat]))


@pytest.mark.parametrize(
    ("action", "fractions", "pattern", "words"),
    [
        ("string", [[1, 2]], None, "A string needs two"),
        ("run", [[1, 2], [1, 3]], "equal_steps", "A run needs three"),
        ("string", [[2, 2], [3, 3]], None, "cannot be worth 1. Fraction bars for 2/2, 3/3"),
        (
            "string",
            [[1, 2], [2, 4], [3, 8]],
            None,
            "1/2 and 3/8 are different sizes. Fraction bars",
        ),
        ("run", [[1, 2], [2, 4], [3, 4]], "equal_steps", "Not quite: 1/2 = 2/4"),
        ("run", [[1, 4], [2, 4], [3, 3]], "equal_steps", "steps are 1/4, 1/2. A number line"),
        ("run", [[1, 2], [1, 3], [2, 1]], "same_top", "these are 2/1, 2/4, 2/6"),
        ("run", [[1, 4], [1, 2], [3, 4]], "multiples", "multiply by 2, 3/2. A number line"),
        ("add", [[3, 2]], None, "goes in steps of 1/3"),
        ("add", [[1, 3]], None, "1/3 would be there twice"),
    ],
)
def test_a_wrong_claim_is_explained_to_its_maker_alone(
    game, ada, action, fractions, pattern, words
):
    move = {"action": action, "fractions": fractions, "pattern": pattern, "row": 0}
    snapshot = factories.make_move(game, ada, move)
    assert words in read(snapshot)
    assert words not in read(snapshot, seat=1)


@pytest.mark.parametrize(
    ("hand", "tries", "words"),
    [
        ((1, 2, 2, 4), 3, "Make 1/2, then another"),
        ((1, 2, 2, 4), 5, "Try the string 1/2 = 2/4"),
        ((3, 4), 3, "Make one fraction. It joins the run 1/3, 2/3, 3/3"),
        ((3, 4), 5, "Make 4/3. It joins"),
        ((1, 5, 7, 9, 10, 11), 3, "nothing to lay this time. Pick up"),
    ],
)
def test_a_hint_points_toward_a_play_and_later_shows_it(game, hand, tries, words):
    factories.rig(game, hands=(hand, (5, 9)), wrong_tries=tries)
    assert words in read(Snapshot.load(game.pk))


def test_a_name_stays_text_on_the_board(game, ada, ben):
    ada.display_name = "<i>Ada</i>"
    ada.save()
    snapshot = factories.make_move(game, ada, {"action": "string", "fractions": [[1, 2], [2, 4]]})
    board = boards.render(snapshot, snapshot.seats[1])
    assert "&lt;i&gt;Ada&lt;/i&gt; laid" in board
    assert "<i>Ada" not in board


def test_every_refusal_by_the_rules_has_words_of_its_own():
    source = "".join(path.read_text() for path in Path(equivalence.__file__).parent.glob("*.py"))
    raised = re.findall(r"IllegalMove\((.*)", source)
    codes = {code for line in raised for code in re.findall(r'"([a-z_]+)"', line)}
    reasons = {render_to_string("games/equivalence/illegal.html", {"code": code}) for code in codes}
    assert len(reasons) == len(codes) > 10


@pytest.mark.parametrize(
    ("parts", "steps"),
    [
        ([(4, 6)], ["46 ="]),
        ([(2, 3)], []),
        ([7], []),
        ([(3, 2)], ["32 ="]),
        ([(1, 5), (2, 5)], ["15 + 25 ="]),
        ([(1, 2), (1, 3), 4], ["12 + 13 + 4 =", "36 + 26 + 4 ="]),
    ],
)
def test_no_step_of_a_sum_repeats_another_or_the_total(parts, steps):
    shown = working(parts, same_bottom=True)
    assert [strip_tags(step) for step in shown.split("<br>") if step] == steps
