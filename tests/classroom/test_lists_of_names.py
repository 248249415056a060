"""Names come in the order that a teacher expects, and no two entries look the same."""

import pytest
from django.urls import reverse

from classroom.classes import school_classes, students
from classroom.roster import ListedChild
from tests import factories
from tests.classroom.pages import url, words

CHILDREN = ["dev", "Émile", "Eve", "Łukasz", "Mia", "Zoë"]
CLASSES = ["Écureuils", "Year 9", "Year 10"]


def order_on(page, names):
    return sorted(names, key=words(page).index)


@pytest.mark.parametrize(
    "route",
    [
        *("classroom:class", "classroom:cards", "classroom:move_students"),
        *("games:new_assignment", "games:start_lesson", "games:keep_apart"),
    ],
)
def test_students_are_in_alphabetical_order(as_teacher, teacher, school_class, route):
    students.add_students(school_class, [ListedChild(f"{name}_") for name in reversed(CHILDREN)])
    school_classes.make_class(teacher, "Year 6")
    page = as_teacher.get(reverse(route, args=[school_class.pk]))
    names = [f"{name}_" for name in CHILDREN]
    assert order_on(page, names) == names


def test_classes_are_in_order_with_their_numbers_read_as_numbers(as_teacher, teacher, ada):
    for name in reversed(CLASSES):
        school_classes.make_class(teacher, name)
    copy = reverse("games:copy_assignment", args=[factories.make_assignment(ada.school_class).pk])
    for address in (url("classes"), url("move_students", ada.school_class), copy):
        assert order_on(as_teacher.get(address), CLASSES) == CLASSES


def test_teachers_are_in_alphabetical_order(school_class):
    names = ["de Souza", "Émond", "Zed"]
    admin, *_ = [factories.make_teacher(name=name, is_admin=True) for name in names]
    school_class.teachers.add(admin)
    for address in (url("school"), url("class_settings", school_class)):
        assert order_on(factories.client_for(admin).get(address), names) == names


def test_classes_with_one_name_are_told_apart_by_their_codes(as_teacher, teacher, ada):
    twins = [school_classes.make_class(teacher, "Year 6") for _ in range(2)]
    moving = words(as_teacher.get(url("move_students", ada.school_class)))
    for twin in twins:
        school_classes.archive_class(twin)
    for page in (moving, words(as_teacher.get(url("classes")))):
        assert all(f"Year 6 · {twin.spaced_code}" in page for twin in twins)


def test_namesakes_are_told_apart_before_a_move_or_an_erasure(as_teacher, teacher, school_class):
    school_classes.make_class(teacher, "Year 6")
    _, second = students.add_students(
        school_class, [ListedChild("Sam", "Smith"), ListedChild("Sam", "Smith", "77")]
    )
    moving = words(as_teacher.get(url("move_students", school_class)))
    assert "Sam Smith · Sam S. (1) Sam Smith · Sam S. (2), id 77" in moving
    erasing = words(as_teacher.get(url("erase_student", second)))
    assert "Erase Sam Smith · Sam S. (2), id 77 for good?" in erasing
