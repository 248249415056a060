from django.test import Client
from django.urls import reverse

from classroom.signing_in import joining
from tests import factories


def link_to(assignment):
    return reverse("games:assignment_link", args=[assignment.pk])


def test_a_link_leads_through_sign_in_to_that_work(teacher, school_class, student):
    wanted = factories.make_assignment(school_class, title="Sevens")
    for _ in range(8):
        factories.make_assignment(school_class)
    assert link_to(wanted) in factories.client_for(teacher).get(link_to(wanted), follow=True).text

    client = Client()
    asked = client.get(link_to(wanted), follow=True)
    assert asked.request["PATH_INFO"] == "/join"
    assert "Sevens" not in asked.text
    home = client.post("/card", {"card": joining.card_text(student)}, follow=True)
    assert home.context["tasks"][0].title == "Sevens"
    assert "Sevens" not in client.get("/play").text


def test_a_link_to_another_classs_work_says_so_and_shows_none_of_it(student):
    theirs = factories.make_assignment(factories.make_class(), title="Sevens")
    page = factories.client_for(student).get(link_to(theirs), follow=True).text
    assert "not open for you" in page
    assert "Sevens" not in page
