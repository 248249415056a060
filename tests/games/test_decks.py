import pytest
from django.urls import reverse

from games import catalogue, dealing, decks
from games.models import Assignment
from games.rules.protocol import Focus
from tests import factories

CARD_GAMES = [entry.rules for entry in catalogue.GAMES.values() if not entry.solo]
SHORT_OF_MATCHES = "121×2, 49, 25, 9, 4, skip×40"


@pytest.fixture
def assignment(school_class):
    return factories.make_assignment(school_class)


@pytest.fixture
def send(teacher, assignment):
    url = reverse("games:edit_deck", args=[assignment.pk])
    return lambda **data: factories.client_for(teacher).post(url, data)


def test_a_list_is_read_however_it_is_typed():
    typed = "4,6 x 2;\r\n 8*2\t９ Change X2, skip×1, 12×0"
    assert decks.from_text(typed) == ("4", "6", "6", "8", "8", "9", "change", "change", "skip")


@pytest.mark.parametrize("rules", CARD_GAMES, ids=lambda rules: rules.name)
@pytest.mark.parametrize("focus", [Focus(), Focus((7,), (9,))])
def test_a_games_own_deck_reads_back_and_draws_no_warning(rules, focus):
    house_rules = rules.house_rules_type()
    deck = rules.deck(house_rules, [focus] * 4)
    typed = decks.from_text(decks.as_text(deck))
    assert sorted(typed) == sorted(deck)
    assert decks.warnings(rules, house_rules, typed) == []


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("6×5", "there are 5, and a deal needs 31"),
        ("6×40, 0", "cannot be 0"),
        ("6×40, 13", "13 is in none of the times tables"),
        ("6×40, joker", "“joker” is not a card"),
        ("6×40, ×", "“×” is not a card"),
        ("6×99, 8×99, 9×99", "Too many cards"),
        ("6×" + "9" * 500, "most copies of 6"),
        ("skip×40, 49", "No play is possible"),
    ],
)
def test_a_deck_that_cannot_be_played_is_refused_with_the_reason(send, cards, reason):
    page = send(cards=cards, anyway="").text
    assert reason in page
    assert f"{cards}</textarea>" in page
    assert Assignment.objects.get().deck == []


def test_a_deck_that_plays_badly_is_saved_only_after_a_warning(send, ada, ben):
    assert "played badly" in send(cards=SHORT_OF_MATCHES).text
    assert Assignment.objects.get().deck == []
    send(cards=SHORT_OF_MATCHES, anyway="")
    assert dealing.deal(Assignment.objects.get(), [ada, ben]).setup["deck"].count("skip") == 40
    send(standard="")
    assert Assignment.objects.get().deck == []
