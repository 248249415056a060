import pytest
from django.urls import reverse

from games.lessons import controls
from games.models import Lesson
from tests import factories


def sizes(lesson):
    return sorted(group.places.count() for group in lesson.groups.all())


@pytest.fixture
def start(teacher, school_class):
    def started(**data):
        url = reverse("games:start_lesson", args=[school_class.pk])
        return factories.client_for(teacher).post(url, {"how": "random", **data})

    return started


@pytest.mark.parametrize(("size", "expected"), [(2, [2, 2, 2, 2, 3]), (6, [5, 6]), ("", [3, 4, 4])])
def test_the_teacher_chooses_the_size_and_everyone_is_dealt_in(start, arrive, size, expected):
    arrive(11)
    start(game="factor_match", group_size=size)
    assert sorted(game.seats.count() for game in Lesson.objects.get().games.all()) == expected


def test_a_size_that_the_game_cannot_seat_is_refused(start, arrive):
    arrive(5)
    page = start(game="equivalence", group_size=5).text
    assert "This game seats 4 at most" in page
    assert "Up to 5 (Factor Match only)" in page
    assert not Lesson.objects.exists()


def test_the_size_is_remembered(start, arrive):
    arrive(2)
    start(game="factor_match", group_size=2)
    assert start().context["form"].fields["group_size"].initial == 2


@pytest.mark.parametrize(("size", "expected"), [(2, [2] * 6), (3, [3] * 4)])
def test_a_class_that_signs_in_one_by_one_ends_up_in_the_chosen_size(
    arrive, assignment, size, expected
):
    lesson = controls.start(assignment, group_size=size)
    for _ in range(12):
        controls.follow(lesson, *arrive(1))
    assert sizes(lesson) == expected


def test_each_student_adds_as_little_to_the_lesson_page_in_a_large_class(
    teacher, school_class, arrive
):
    client, url = factories.client_for(teacher), reverse("games:lesson", args=[school_class.pk])
    lengths = []
    for more in (20, 20, 140, 20):
        arrive(more)
        lengths.append(len(client.get(url).content))
    assert lengths[3] - lengths[2] < 1.1 * (lengths[1] - lengths[0])
    assert lengths[3] < 80_000
