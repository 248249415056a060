import re
from collections import Counter

import pytest
from django.urls import reverse

from games.equivalence import rules as equivalence
from tests import factories


def printed(teacher, assignment):
    page = factories.client_for(teacher).get(reverse("games:paper", args=[assignment.pk]))
    faces = re.findall(r"<li\b[^>]*>(.*?)</li>", page.text, re.DOTALL)
    return Counter(re.sub(r"<[^>]+>", " ", face).split()[0] for face in faces)


def test_factor_match_prints_its_99_cards(teacher, school_class):
    cards = printed(teacher, factories.make_assignment(school_class))

    assert (cards.total(), cards["Change"], cards["Reverse"], cards["Skip"]) == (99, 6, 3, 3)


def test_the_equivalence_game_prints_its_standard_deck(teacher, school_class):
    cards = printed(teacher, factories.make_assignment(school_class, "equivalence"))

    assert cards == Counter(map(str, equivalence.standard_deck()))


def test_a_focused_deck_prints_more_of_its_table(teacher, school_class):
    def sevens(**fields):
        cards = printed(teacher, factories.make_assignment(school_class, **fields))
        return sum(cards[str(7 * partner)] for partner in range(2, 13))

    assert sevens(focus_times_tables=[7]) > sevens()


@pytest.mark.parametrize("name", ["factor_match", "equivalence"])
def test_a_teachers_own_card_list_is_what_prints(teacher, school_class, name):
    assignment = factories.make_assignment(school_class, name, deck=["6", "12", "12"] * 20)

    assert printed(teacher, assignment) == {"6": 20, "12": 40}


@pytest.mark.parametrize("page", ["games:lesson", "games:new_assignment"])
def test_the_rules_are_at_hand_where_a_teacher_chooses_a_game(teacher, school_class, page):
    factories.make_student(school_class)
    shown = factories.client_for(teacher).get(reverse(page, args=[school_class.pk]))

    assert re.findall(r'href="/how-to-play/(\w+)"', shown.text) == ["factor_match", "equivalence"]
