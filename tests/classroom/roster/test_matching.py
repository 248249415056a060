"""A corrected list, or next year's, doubles nobody."""

import pytest

from classroom import rolls
from classroom.classes import school_classes, students
from classroom.models import Student, Teacher
from classroom.roster import ListedChild
from tests.classroom.pages import without_tokens, words


def everyone():
    return [student.full_name for student in Student.objects.order_by("pk")]


@pytest.fixture
def last_year(teacher):
    return school_classes.make_class(teacher, "Year 4")


def test_a_corrected_sheet_asks_about_each_changed_name_and_counts_them(preview, accept):
    accept(preview("Chloe Dubois\nJon Carter\nEd Sun"))
    page = preview("Chloé Dubois\nJohn Carter\nAda Lovelace\nBen Okri")
    for said in ["Is this Chloe Dubois?", "Is this Jon Carter?", "2 new 2 changed 1 missing"]:
        assert said in words(page)
    assert "staying in the class: Ed Sun" in words(page)

    jon = Student.objects.get(given_name="Jon")
    done = accept(page, answer_1=f"rename {jon.pk}")
    assert "1 name was changed" in words(done)
    accept(page, answer_1=f"rename {jon.pk}")
    assert everyone() == ["Chloe Dubois", "John Carter", "Ed Sun", "Ada Lovelace", "Ben Okri"]


@pytest.mark.parametrize(
    ("stored", "listed"),
    [
        ("Łukasz Bjørn", "Lukasz Bjorn"),
        ("Ben Okri", "Benjamin Okri"),
        ("Ada L", "Ada Lovelace"),
        ("Ada Lovelace", "Lovelace Ada"),
        ("Mia Ross", "Mia Day-Ross"),
    ],
)
def test_another_spelling_is_the_same_child_unless_the_teacher_says_not(
    preview, accept, stored, listed
):
    accept(preview(stored))
    page = preview(listed)
    accept(page)
    assert everyone() == [stored]
    for _ in range(2):
        accept(page, answer_0="no 0")
    assert everyone() == [stored, listed]


def test_one_newcomer_with_a_near_name_is_asked_about_but_taken_to_be_new(preview, accept):
    accept(preview("Jon Carter\nAda Lovelace\nBen Okri"))
    page = preview("Joan Carter")
    assert "Is this Jon Carter?" in words(page)
    accept(page)
    assert len(everyone()) == 4


def test_a_twin_is_not_taken_for_a_child_who_is_in_the_list_too(preview, accept):
    accept(preview("Jon Carter"))
    assert "Is this" not in words(preview("Joan Carter\nJon Carter"))


def test_a_child_inserted_among_row_numbers_is_added_and_nobody_is_doubled(preview, accept):
    accept(preview("ID,Name\n1,Ada Lovelace\n2,Cy Twombly"))
    accept(preview("ID,Name\n1,Ada Lovelace\n2,Ben Okri\n3,Cy Twombly"))
    assert everyone() == ["Ada Lovelace", "Cy Twombly", "Ben Okri"]


def test_an_id_that_has_passed_to_another_child_does_not_swallow_them(preview, accept):
    accept(preview("ID,Name\n11,Ada Lovelace\n12,Cy Twombly"))
    accept(preview("ID,Name\n11,Ada Lovelace\n12,Ben Okri\n13,Cy Twombly"))
    assert everyone() == ["Ada Lovelace", "Cy Twombly", "Ben Okri"]
    assert Student.objects.filter(school_id="12").count() == 1


def test_next_years_list_and_then_moving_up_doubles_nobody(
    preview, accept, last_year, school_class
):
    known = [ListedChild("Ada", "Lovelace", "001"), ListedChild("Ben", "Okri")]
    children = students.add_students(last_year, known)
    page = preview("Name,ID\nAda King,001\nBen Okri,002\nCy Twombly,003")
    assert "Is this Ben Okri, of Year 4?" in words(page)
    assert "1 new 2 from your other classes" in words(page)
    assert "3 students were added" in words(accept(page))
    assert rolls.members(last_year).count() == 2

    students.move_students(children, school_class)
    assert everyone() == ["Ada Lovelace", "Ben Okri", "Cy Twombly"]
    assert sorted(school_class.students.values_list("school_id", flat=True)) == [
        "001",
        "002",
        "003",
    ]


def test_children_of_an_archived_class_are_moved_and_get_new_cards(
    preview, accept, last_year, school_class
):
    (ada,) = students.add_students(last_year, [ListedChild("Ada", "Lovelace")])
    school_classes.archive_class(last_year)
    assert "This card is out of date: Ada L." in words(accept(preview("Ada Lovelace")))
    assert list(school_class.students.all()) == [ada]


def test_a_child_of_a_class_that_the_teacher_does_not_teach_is_never_offered(preview, accept):
    theirs = school_classes.make_class(Teacher.objects.create(username="other"), "Elm")
    (ada,) = students.add_students(theirs, [ListedChild("Ada", "Lovelace", "001")])
    page = preview("Name,ID\nAda Lovelace,001")
    assert "Is this" not in words(page)
    assert "Nobody was added" in words(accept(page, answer_0=f"move {ada.pk}"))
    assert list(rolls.classes_of(ada)) == [theirs]


def test_only_a_teacher_of_the_home_class_can_rename_or_move_a_child(preview, accept, last_year):
    home = school_classes.make_class(Teacher.objects.create(username="other"), "Elm")
    (ada,) = students.add_students(home, [ListedChild("Ada", "Lovelace")])
    students.enrol(ada, last_year)
    page = preview("Ada Lovelace")
    assert "of Year 4?" in words(page)
    assert "Elm" not in without_tokens(page.text)
    for answer in ("move", "rename"):
        assert "home class" in words(accept(page, answer_0=f"{answer} {ada.pk}"))
    accept(page)
    assert rolls.classes_of(ada).count() == 3


def test_a_newcomer_who_changes_a_short_name_prompts_a_new_card(preview, accept):
    accept(preview("Harry Taylor\nAda Lovelace"))
    page = preview("Harry Tate")
    assert "Harry T. will become Harry T. (1) and will need a new card" in words(page)
    done = accept(page)
    assert "This card is out of date: Harry T. (1)" in words(done)
    assert f'cards?student={Student.objects.get(family_name="Taylor").pk}"' in done.text
