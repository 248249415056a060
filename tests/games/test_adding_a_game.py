"""A game is one package and one line of the catalogue, and its rules can change by version."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from django.core import checks
from django.urls import reverse

from analytics.reports.figures import figures_for
from analytics.totals.catch_up import catch_up
from games import catalogue
from games.engine import dealing, replay
from games.engine.snapshot import Snapshot
from games.models import Assignment, Game
from games.questions.claim_kinds import PRODUCT
from games.rules.claims import ClaimKind
from games.rules.meanings import Subject
from games.rules.verdicts import OwnMistake, every_mistake
from tests import factories
from tests.analytics.exports.opening import csv_rows
from tests.games.squares import rules as squares

ROOT = Path(__file__).parents[2]


def read_the_catalogue_again():
    for remembered in (catalogue.entries, catalogue.rules, catalogue.claim_kinds, every_mistake):
        remembered.cache_clear()


def release(*versions):
    squares.VERSIONS[:] = versions
    read_the_catalogue_again()


@pytest.fixture
def with_squares(settings, monkeypatch):
    """What a start with that one more line would give."""
    monkeypatch.setattr(catalogue, "PACKAGES", [*catalogue.PACKAGES, "tests.games.squares"])
    settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, "tests.games.squares"]
    release(squares.FIRST)
    yield
    release(squares.FIRST)


def faults():
    return " ".join(fault.msg for fault in checks.run_checks(tags=["games"]))


def say(game, student, number):
    return factories.make_move(game, student, {"said": number})


def test_a_new_game_is_assigned_played_logged_reported_and_exported(
    with_squares, teacher, school_class, ada
):
    hers, staff = factories.client_for(ada), factories.client_for(teacher)
    assert not faults()

    new = reverse("games:new_assignment", args=[school_class.pk])
    assert "Largest card" in staff.get(new).text
    staff.post(new, {"game": "squares", "who": "class", "focus": "none", "squares-largest": 8})
    assignment = Assignment.objects.get()
    assert "Square the top card." in hers.get(reverse("games:home")).text

    page = hers.post(reverse("games:start", args=[assignment.pk]), follow=True)
    assert "What is 6 squared?" in page.text
    game = Game.objects.get()
    move = reverse("games:move", args=[game.pk])
    hers.post(move, {"prompt": 1, "move": {"said": 12}}, "application/json")
    factories.let_a_bot_move(game)
    assert say(game, ada, 64).game.status == Game.Status.FINISHED
    assert [claim.detail for claim in ada.claims.order_by("pk")] == [
        {"root": 6, "said": 12},
        {"root": 8, "said": 64},
    ]

    catch_up()
    (figures,) = figures_for([ada])
    counts = {topic: (one.right, one.tried) for topic, one in figures.totals.tallies.items()}
    assert counts == {
        "tables": (1, 2),
        **dict.fromkeys(["table:6", "fact:6x6"], (0, 1)),
        **dict.fromkeys(["table:8", "fact:8x8"], (1, 1)),
    }
    listed = staff.get(reverse("analytics:claims", args=[school_class.pk]), {"game": "squares"})
    assert "6 squared is 12" in listed.text
    assert "Adds instead of multiplying" in listed.text
    report = staff.get(reverse("analytics:class_report", args=[school_class.pk]))
    assert [one.name for one in report.context["tables"].mistakes] == ["Not the square"]
    assert "6 squared is 12" in staff.get(reverse("games:replay", args=[game.pk])).text
    for name in ("analytics:class_report", "analytics:lesson_starter", "games:history"):
        assert staff.get(reverse(name, args=[school_class.pk])).status_code == 200

    export = reverse("analytics:export_class", args=[school_class.pk])
    first, _ = csv_rows(staff.post(export, {"contents": "log"}).getvalue())
    assert (first["Game"], first["Kind"], first["Question"]) == ("squares", "square", "6²")
    assert first["Counted towards"] == "fact:6x6 table:6 tables"


def test_a_stored_game_goes_on_and_replays_by_the_rules_that_it_began_under(with_squares, ada, ben):
    old = factories.make_game(ada, ben, rules_name="squares")
    say(old, ada, 1)

    release(squares.FIRST, squares.SECOND)
    new = dealing.deal(old.assignment, [ada, ben])

    assert (old.rules_version, new.rules_version) == (1, 2)
    assert say(old, ben, 1).state.pile == ("8", "9")
    assert say(new, ada, 1).state.pile == ("6", "7", "8", "9")
    for game in Game.objects.all():
        assert replay.steps(game)[-1].state == Snapshot.load(game.pk).state


def test_a_version_that_stored_games_may_need_cannot_be_dropped(with_squares):
    release(squares.SECOND)
    assert "squares must keep every version" in faults()


def test_a_kind_of_claim_cannot_be_made_without_a_meaning():
    with pytest.raises(TypeError, match="means"):
        ClaimKind(name="cube", detail=squares.SquareDetail, phrase="", usual_times=(None, None))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"means": None}, "'square' has no meaning"),
        ({"detail": dict}, "no typed detail"),
        ({"phrase": "games/squares/cube.html"}, "needs the template games/squares/cube.html"),
        ({"name": PRODUCT.name}, "Two kinds of claim are called 'product'"),
        ({"name": "a_name_too_long_for_the_log"}, "too long a name"),
    ],
)
def test_a_half_made_kind_of_claim_is_named_at_start_up(with_squares, change, fault):
    release(replace(squares.FIRST, claim_kinds=(replace(squares.SQUARE, **change),)))
    assert fault in faults()


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("cubed", "needs words for the mistake 'cubed'"),
        ("wrong_fact", "Two mistakes are called 'wrong_fact'"),
        ("a_name_too_long_for_the_log", "too long a name for a mistake"),
    ],
)
def test_a_half_made_mistake_is_named_at_start_up(with_squares, name, fault):
    release(replace(squares.FIRST, own_mistakes=(OwnMistake(name, Subject.TIMES_TABLES),)))
    assert fault in faults()


@pytest.mark.parametrize("name", catalogue.entries())
def test_no_code_outside_a_games_own_folders_names_it(name):
    # "Equivalence" is also a word of the maths, so look for the name where a program would use it.
    naming = re.compile(rf"""games[./]{name}\b|["'=/]{name}["'/.]|load .*\b{name}\b""")
    allowed = {ROOT / "games" / "catalogue.py", ROOT / "games" / "rules" / f"{name}.py"}
    found = [
        path.relative_to(ROOT)
        for folder in ("analytics", "cardinal", "classroom", "games", "static", "templates")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css")
        and path not in allowed
        and not {name, name.replace("_", "-")} & set(path.relative_to(ROOT).parts)
        and naming.search(path.read_text(encoding="utf-8"))
    ]
    assert found == []
