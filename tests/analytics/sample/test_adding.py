import pytest
from django.urls import reverse

from analytics import tasks
from analytics.models import Mark, SampleBuild
from analytics.sample import term
from classroom.classes import school_classes, students
from classroom.models import Student
from games.models import Claim, Game
from tests import factories
from tests.rows import clear_away


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(term, "CAST", term.CAST[:2])
    monkeypatch.setattr(term, "WEEKS", 2)


@pytest.fixture
def client(teacher):
    return factories.client_for(teacher)


def add(client):
    return client.post(reverse("analytics:add_sample_class")).url


def answers():
    return list(Claim.objects.order_by("pk").values_list("question", "answer"))


def test_the_request_only_queues_the_work_and_the_page_follows_it(client):
    address = add(client)
    assert not Game.objects.exists()
    assert "<progress" in client.get(address).text
    tasks.make_sample_classes()
    assert "is ready" in client.get(address).text
    assert Mark.objects.count() == Claim.objects.count() > 0


def test_asking_twice_gives_one_class(client, teacher):
    assert add(client) == add(client)
    assert teacher.classes.count() == SampleBuild.objects.count() == 1


def test_an_interrupted_run_is_replaced_and_not_added_to(client):
    add(client)
    tasks.make_sample_classes()
    first = answers()
    SampleBuild.objects.update(status="pending")
    tasks.make_sample_classes()
    assert answers() == first
    assert Mark.objects.count() == len(first)


def test_a_failure_can_be_tried_again(client):
    address = add(client)
    SampleBuild.objects.update(status="failed")
    assert "could not be finished" in client.get(address).text
    add(client)
    tasks.make_sample_classes()
    assert SampleBuild.objects.get().ready


def test_a_student_erased_before_it_starts_is_left_out(client):
    add(client)
    students.erase_student(Student.objects.get(given_name="Amara"))
    tasks.make_sample_classes()
    assert set(Claim.objects.values_list("student__given_name", flat=True)) == {"Ben"}


def test_removing_it_leaves_nothing_and_spares_real_classes(client, teacher, student):
    add(client)
    tasks.make_sample_classes()
    school_classes.delete_class(teacher.classes.get(simulated=True))
    clear_away()
    assert list(Student.objects.all()) == [student]
    assert Game.objects.count() == Mark.objects.count() == SampleBuild.objects.count() == 0


def test_a_real_class_has_no_sample_page(client, school_class):
    assert client.get(reverse("analytics:sample_class", args=[school_class.pk])).status_code == 404
