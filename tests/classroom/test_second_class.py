"""A class list can keep a child in two classes, so a teacher can see that and undo it."""

import pytest

from classroom import rolls
from classroom.classes import school_classes, students
from classroom.roster import ListedChild
from tests.classroom.pages import give_secret, url, who_is_playing, words


@pytest.fixture
def last_year(teacher):
    return school_classes.make_class(teacher, "Year 4")


@pytest.fixture
def cara(last_year, preview, accept):
    """Put in both classes by a list whose preview was accepted as it was offered."""
    (child,) = students.add_students(last_year, [ListedChild("Cara", "Diaz")])
    accept(preview("Cara Diaz"))
    assert rolls.classes_of(child).count() == 2
    return child


def test_a_teacher_takes_a_child_out_of_a_second_class(as_teacher, school_class, last_year, cara):
    address = url("withdraw_student", school_class, cara)
    assert address in as_teacher.get(url("class", school_class)).text
    assert "They stay in Year 4" in words(as_teacher.get(address))

    for _click in range(2):
        assert as_teacher.post(address, follow=True).status_code == 200
    assert list(rolls.classes_of(cara)) == [last_year]
    assert who_is_playing(give_secret(cara).client) == cara


def test_nobody_is_taken_out_of_their_home_class_that_way(as_teacher, last_year, cara):
    page = as_teacher.post(url("withdraw_student", last_year, cara), follow=True)
    assert "That is their home class" in words(page)
    assert rolls.classes_of(cara).count() == 2


def test_both_classes_hear_that_archiving_a_home_class_signs_a_child_out_of_the_other(
    as_teacher, school_class, last_year, cara, ada
):
    assert "another class" not in words(as_teacher.get(url("archive_class", school_class)))
    asked = words(as_teacher.get(url("archive_class", last_year)))
    assert "Cara Diaz is in a set or another class too, and could not sign in there either" in asked

    as_teacher.post(url("archive_class", last_year))
    assert who_is_playing(give_secret(cara).client) is None
    page = words(as_teacher.get(url("class", school_class)))
    assert "Cannot sign in: Year 4 is archived" in page
