import pytest
from django.urls import reverse

from classroom import rolls
from classroom.classes import students, years
from classroom.models import SchoolClass, Student
from classroom.whole_school import year_end
from tests import factories

PAGE = "classroom:end_year"


@pytest.fixture
def admin(db):
    return factories.client_for(factories.make_teacher(is_admin=True))


@pytest.fixture
def classes(db):
    made = {}
    for name, child in (
        ("4A", "Ada"),
        ("4B", "Bea"),
        ("5A", "Cal"),
        ("6A", "Dev"),
        ("Nurture", "Eve"),
    ):
        made[name] = factories.make_class(name=name, year=years.guess(name))
        factories.make_student(made[name], child)
    return made


def as_offered(admin):
    page = admin.get(reverse(PAGE))
    filled = {field.name: field.value() for field in page.context["form"] if field.value()}
    return filled | {"last_ended": page.context["last_ended"]}


def homes():
    current = Student.objects.filter(school_class__archived=False)
    return {one.given_name: (one.school_class.name, one.school_class.year) for one in current}


def test_every_class_moves_up_with_its_cards_and_the_oldest_leaves(admin, classes):
    club = factories.make_class(name="Club", is_set=True)
    sample = factories.make_class(name="5 Sample", simulated=True)
    ada, dev = (classes[name].students.get() for name in ("4A", "6A"))
    students.enrol(dev, classes["Nurture"])
    students.enrol(ada, club)

    admin.post(reverse(PAGE), as_offered(admin))
    assert homes() == {
        "Ada": ("5A", 5),
        "Bea": ("5B", 5),
        "Cal": ("6A", 6),
        "Eve": ("Nurture", None),
    }
    moved = Student.objects.get(pk=ada.pk)
    assert (moved.school_class.code, moved.card_key) == (classes["4A"].code, ada.card_key)
    assert moved.school_class.teachers.get() == classes["5A"].teachers.get()
    assert SchoolClass.objects.get(name="5B").teachers.get() == classes["4B"].teachers.get()
    assert rolls.reported_on(SchoolClass.objects.get(pk=classes["4A"].pk)) == ([ada], [])
    assert dev not in rolls.members(classes["Nurture"])
    assert SchoolClass.objects.get(pk=club.pk).archived
    assert not SchoolClass.objects.get(pk=sample.pk).archived


def test_a_year_end_run_twice_moves_nobody_twice(admin, classes):
    posted = as_offered(admin)
    admin.post(reverse(PAGE), posted)
    once = homes()
    assert "moved up already" in admin.post(reverse(PAGE), posted, follow=True).text
    assert "already the new year’s" in admin.post(reverse(PAGE), as_offered(admin)).text
    assert homes() == once
    admin.post(reverse(PAGE), as_offered(admin) | {"again": "on"})
    assert homes()["Ada"] == ("6A", 6)


def test_classes_given_one_name_become_one(admin, classes):
    admin.post(reverse(PAGE), as_offered(admin) | {f"name_{classes['4B'].pk}": "5 a"})
    assert SchoolClass.objects.get(name="5A", archived=False).students.count() == 2


@pytest.mark.parametrize(
    ("name", "problem"), [("", "Give it a name"), ("nurture", "has that name")]
)
def test_a_name_that_cannot_be_used_changes_nothing(admin, classes, name, problem):
    before = homes()
    assert (
        problem
        in admin.post(reverse(PAGE), as_offered(admin) | {f"name_{classes['4B'].pk}": name}).text
    )
    assert homes() == before


def test_a_refusal_part_of_the_way_through_changes_nothing(admin, classes):
    Student.objects.update(school_id="1")
    before = homes()
    page = admin.post(reverse(PAGE), as_offered(admin) | {f"name_{classes['4B'].pk}": "5A"})
    assert "has the id 1" in page.text
    assert homes() == before
    assert SchoolClass.objects.get(pk=classes["4A"].pk).code == classes["4A"].code


@pytest.mark.parametrize(
    ("name", "then"),
    [
        ("5B", "6B"),
        ("Year Five Oak", "Year Six Oak"),
        ("3rd grade", "4th grade"),
        ("Y09", "Y10"),
        ("Oak", None),
        ("Year 3/4", None),
    ],
)
def test_a_name_a_year_on(name, then):
    assert years.a_year_on(name) == then


@pytest.mark.parametrize("mixed", ["Year 5/6", "Oak"])
def test_nobody_is_set_to_leave_when_a_mixed_class_may_be_the_oldest(db, mixed):
    for name in ("Year 3", "Year 4", mixed):
        factories.make_class(name=name, year=years.guess(name))
    assert [step.fate for step in year_end.proposed()] == ["up", "up", "stays"]
