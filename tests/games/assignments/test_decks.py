import re
from collections import Counter

import pytest
from django.urls import reverse

from games import catalogue
from games.assignments import decks
from games.engine import dealing
from games.models import Assignment
from tests import factories

CARD_GAMES = [name for name, entry in catalogue.entries().items() if entry.has_deck]
SHORT_OF_MATCHES = {"copies_skip": 40, "new_cards": "121 121 49 25 9 4"}


@pytest.fixture
def assignment(school_class):
    return factories.make_assignment(school_class)


@pytest.fixture
def send(teacher, assignment):
    url = reverse("games:edit_deck", args=[assignment.pk])
    return lambda **data: factories.client_for(teacher).post(url, data)


def test_the_editor_opens_on_the_games_own_deck(teacher, assignment):
    page = factories.client_for(teacher).get(reverse("games:edit_deck", args=[assignment.pk]))
    assert "It has 99 cards now" in page.text
    assert page.context["form"]["copies_change"].value() == 6


def test_copies_are_changed_and_cards_added_however_they_are_typed(send, assignment):
    counts = Counter(decks.cards_of(assignment))
    copies = {f"copies_{card}": n for card, n in counts.items()} | {"copies_42": 0, "copies_4": 3}
    send(**copies, new_cards="56,56; ４９  Skip")
    saved = Counter(Assignment.objects.get().deck)
    assert counts - saved == {"42": counts["42"]}
    assert saved - counts == {"4": 2, "56": 2, "49": 1, "skip": 1}


@pytest.mark.parametrize("name", CARD_GAMES)
def test_a_games_own_focused_deck_draws_no_warning(school_class, name):
    focus = {"focus_times_tables": [7], "focus_families": [9]}
    assignment = factories.make_assignment(school_class, name, **focus)
    assert decks.warnings(assignment, tuple(decks.cards_of(assignment))) == []


@pytest.mark.parametrize(
    ("copies", "new_cards", "reason"),
    [
        ({"6": 4}, "8", "there are 5, and a deal needs 31"),
        ({"6": 40}, "0", "cannot be 0"),
        ({"6": 40}, "13", "13 is in none of the times tables"),
        ({"6": 40}, "joker", "“joker” is not a card"),
        ({"6": 99, "8": 99, "9": 99}, "4", "Too many cards"),
        ({"6": -1}, "4", "greater than or equal to 0"),
        ({"skip": 40}, "49", "No play is possible"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(send, copies, new_cards, reason):
    page = send(
        **{f"copies_{card}": n for card, n in copies.items()}, new_cards=new_cards, anyway=""
    )
    assert reason in page.text
    assert f'name="new_cards" value="{new_cards}"' in page.text
    assert Assignment.objects.get().deck == []


def test_a_deck_that_plays_badly_is_saved_only_after_a_warning(send, ada, ben):
    assert "played badly" in send(**SHORT_OF_MATCHES).text
    assert Assignment.objects.get().deck == []
    send(**SHORT_OF_MATCHES, anyway="")
    assert dealing.deal(Assignment.objects.get(), [ada, ben]).setup["deck"].count("skip") == 40
    send(standard="")
    assert Assignment.objects.get().deck == []


def as_opened(page):
    return dict(re.findall(r'name="((?:initial-)?copies_\w+)" value="(\d+)"', page.text))


def test_two_teachers_changes_to_a_deck_are_both_kept(send, teacher, assignment):
    Assignment.objects.update(deck=["6"] * 20 + ["8"] * 20 + ["9", "12"])
    page = factories.client_for(teacher).get(reverse("games:edit_deck", args=[assignment.pk]))
    theirs = {"copies_6": 22, "copies_9": 0, "copies_12": 0, "new_cards": "63 63"}
    send(**as_opened(page) | theirs, anyway="")
    # Sent back once for a mistake, as it would be for a warning.
    page = send(**as_opened(page) | {"copies_8": 21, "copies_9": 3}, new_cards="joker")
    send(**as_opened(page), new_cards="81", anyway="")
    assert Counter(Assignment.objects.get().deck) == {"6": 22, "8": 21, "9": 3, "63": 2, "81": 1}


def test_the_form_says_that_a_focus_adds_no_cards_to_an_edited_deck(teacher, assignment):
    browser, url = factories.client_for(teacher), f"/assignments/{assignment.pk}/edit"
    assert "adds no cards" not in browser.get(url).text
    Assignment.objects.update(deck=["6"] * 40)
    page = browser.get(url)
    assert "adds no cards" in page.text
    rules = {
        field.html_name: field.value()
        for field in page.context["form"].house_rules["factor_match"]
        if field.value()
    }
    focus = {"game": "factor_match", "who": "class", "focus": "chosen", "times_tables": [7]}
    assert "the new focus adds no cards" in browser.post(url, rules | focus, follow=True).text
