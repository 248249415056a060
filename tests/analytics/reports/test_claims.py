import re

import pytest
from django.urls import reverse

from analytics.learning.topics import kind_of
from tests import factories
from tests.analytics.answers import adding_the_same, call_7_on_48, facts, take_check
from tests.analytics.reports.pages import links, outcomes, query_of, words


@pytest.fixture
def played(ada, ben):
    call_7_on_48(ada, ben)
    for rules_name in ("factor_match", "equivalence"):
        factories.play_out(factories.make_game(ada, ben, rules_name=rules_name))
    take_check(ada, facts(7, right=False, partners=[6, 8]) + adding_the_same(), ms=2000)
    take_check(ben, facts(7, right=True), ms=4000)


def test_every_cell_opens_into_exactly_the_claims_that_it_counts(read, ada, played):
    page = read("class_report", ada.school_class)
    counted = re.findall(r'aria-label="(Ada, [^"]*, (\d+) of (\d+))"', page.text)
    kinds = set()
    for label, right, tried in counted:
        (cell,) = links(page, f'"{label}"')
        listed = outcomes(read(cell))
        assert (listed.count("right"), listed.count("wrong")) == (
            int(right),
            int(tried) - int(right),
        )
        kinds.add(kind_of(query_of(cell)["topic"][0]))
    assert kinds >= {"table", "family"}


def test_a_mistake_and_a_median_open_into_their_claims(read, school_class, ada, ben):
    take_check(ada, facts(7, right=False, partners=[6, 8]), ms=9000)
    take_check(ada, facts(3, right=True, partners=[2, 3]), ms=1000)
    take_check(ben, facts(3, right=True, partners=[4, 5, 6]), ms=4000)
    page = read("class_report", school_class)
    assert "Wrong times-table fact 2 1 student" in words(page)
    assert outcomes(read(links(page, "Wrong times-table fact")[0])) == ["wrong"] * 2
    assert "Recalling a fact 4.0 s median of 5" in words(page)
    assert outcomes(read(links(page, "timing=recall")[0])) == ["right"] * 5


def test_a_long_list_comes_in_pages(read, school_class, ada, monkeypatch):
    monkeypatch.setattr("analytics.reports.views.claims.ROWS_A_PAGE", 8)
    take_check(ada, facts(7, right=True))
    assert [len(outcomes(read("claims", school_class, page=n))) for n in (1, 2, "x")] == [8, 3, 8]


@pytest.mark.parametrize(
    "query",
    [
        *({"topic": topic} for topic in ("table:13", "fact:8x7", "value:2/4", "value:1/0", "%")),
        {"student": "x"},
        {"outcome": "\0"},
        {"like": "9" * 30},
        {"in_game": "9" * 30},
        {"pattern": "luck"},
    ],
)
def test_a_link_that_makes_no_sense_says_so_and_lists_nothing(read, school_class, ada, query):
    take_check(ada, facts(7, right=True, partners=[2]))
    page = read("claims", school_class, **query)
    assert links(page, "Go back to the class report")
    assert not outcomes(page)


def test_another_class_s_claims_cannot_be_asked_for(read, school_class, ada):
    stranger = factories.make_student(factories.make_class(), "Stranger")
    game = take_check(stranger, facts(7, right=True, partners=[2]))
    for query in (
        {"student": stranger.pk},
        {"like": stranger.claims.get().pk},
        {"in_game": game.pk},
    ):
        assert "7 × 2" not in words(read("claims", school_class, **query))


def test_only_the_class_s_teachers_may_read_its_reports(school_class, ada):
    assignment = factories.make_assignment(school_class)
    routes = {
        "class_report": [school_class.pk],
        "claims": [school_class.pk],
        "progress": [school_class.pk],
        "topic_report": [school_class.pk, "table:7"],
        "student_report": [ada.pk],
        "student_games": [ada.pk],
        "assignment_effect": [assignment.pk],
    }
    colleague, child = factories.client_for(factories.make_teacher()), factories.client_for(ada)
    for route, ids in routes.items():
        address = reverse(f"analytics:{route}", args=ids)
        assert (colleague.get(address).status_code, child.get(address).status_code) == (404, 302)
