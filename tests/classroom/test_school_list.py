import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from classroom.models import SchoolClass, Student
from tests import factories

SCHOOL = """Forename,Surname,Reg Group,Year,UPN,Teacher
Ada,Lovelace,Oak,5,A1,Mr Okafor
Ben,Okri,oak ,5,A2,Mr Okafor
Chloe,Dubois,Elm,3,A3,
Dev,Patel,Elm,4,A4,
Eve,Stone,,4,A5,
"""


@pytest.fixture
def admin(db):
    return factories.client_for(factories.make_teacher(is_admin=True, name="Ms Head"))


def previewed(admin, text, **choices):
    return admin.post(reverse("classroom:school_list"), {"text": text, **choices})


def carried_out(admin, preview, **answers):
    data = {"list": preview.context["carried"], **answers}
    return admin.post(reverse("classroom:import_school"), data, follow=True)


def school():
    classes = SchoolClass.objects.filter(archived=False)
    return {each.name: sorted(one.full_name for one in each.students.all()) for each in classes}


def test_one_list_makes_every_class_and_the_same_list_again_changes_nothing(admin):
    okafor = factories.make_teacher(name="Mr Okafor")
    preview = previewed(admin, SCHOOL)
    assert [each.teacher for each in preview.context["classes"]] == [None, okafor]
    assert [(each.name, each.reason) for each in preview.context["found"].skipped] == [
        ("Eve Stone", "no class")
    ]
    assert not Student.objects.exists()

    assert (
        "Classes made: 2. Students added: 4"
        in carried_out(admin, preview, teacher_1=okafor.pk).text
    )
    made = {"Elm": ["Chloe Dubois", "Dev Patel"], "Oak": ["Ada Lovelace", "Ben Okri"]}
    assert school() == made
    assert list(SchoolClass.objects.values_list("year", "teachers__name")) == [
        (None, "Ms Head"),
        (5, "Mr Okafor"),
    ]
    for again in (preview, previewed(admin, SCHOOL)):
        assert "nobody new" in carried_out(admin, again).text
        assert school() == made


def test_a_corrected_list_moves_and_renames_and_doubles_nobody(admin):
    carried_out(admin, previewed(admin, SCHOOL))
    ids = set(Student.objects.values_list("pk", flat=True))
    corrected = SCHOOL.replace("Dev,Patel,Elm", "Dev,Patel,Oak").replace("Chloe", "Chloë Ann")
    preview = previewed(admin, corrected)
    elm, oak = preview.context["classes"]
    assert (elm.in_doubt, elm.missing, oak.moving, oak.in_doubt) == (1, 0, 1, 0)
    carried_out(admin, preview, answer_0_0=f"rename {elm.rows[0].student.pk}")
    assert school() == {
        "Elm": ["Chloë Ann Dubois"],
        "Oak": ["Ada Lovelace", "Ben Okri", "Dev Patel"],
    }
    assert set(Student.objects.values_list("pk", flat=True)) == ids


def test_with_no_ids_a_move_is_asked_about_and_a_near_name_takes_nobodys_place(admin):
    carried_out(admin, previewed(admin, "Name,Class\nJon Carter,4A\nAda King,4A\nBen Okri,4B"))
    preview = previewed(
        admin, "Name,Class\nJohn Carter,4A\nAda King,4A\nBen Okri,4B\nJon Carter,4B"
    )
    assert "Is this Jon Carter, of 4A?" in preview.text
    carried_out(admin, preview)
    assert school() == {"4A": ["Ada King", "John Carter"], "4B": ["Ben Okri", "Jon Carter"]}
    assert Student.objects.count() == 4


def test_namesakes_in_two_classes_stay_two_children(admin):
    text = "Name,Class\nSam Smith,4A\nSam Smith,4B\nAda King,4B\nBen Okri,4A\nEve Stone,4A"
    for _ in range(2):
        carried_out(admin, previewed(admin, text))
        assert Student.objects.filter(given_name="Sam").count() == 2
        assert [len(names) for names in school().values()] == [3, 2]


def test_ids_that_are_row_numbers_lose_and_double_nobody(admin):
    carried_out(admin, previewed(admin, "Name,Class,Student ID\nBea Jones,4A,1"))
    preview = previewed(admin, "Name,Class,Student ID\nAaron Abel,4A,1\nBea Jones,4A,2")
    assert "Bea Jones has that id already" in preview.text
    carried_out(admin, preview)
    assert school() == {"4A": ["Aaron Abel", "Bea Jones"]}


@pytest.mark.parametrize(
    ("was_in", "archived", "now_in", "is_offered"),
    [
        ("6A", True, "3A", False),
        ("6A", False, "3A", False),
        ("Oak", True, "Elm", False),
        ("3A", True, "4A", True),
    ],
)
def test_a_newcomer_is_not_taken_for_a_namesake_of_another_age(
    admin, was_in, archived, now_in, is_offered
):
    carried_out(admin, previewed(admin, f"Name,Class\nSam Smith,{was_in}"))
    SchoolClass.objects.update(archived=archived)
    preview = previewed(admin, f"Name,Class\nSam Smith,{now_in}")
    assert f"Is this Sam Smith, of {was_in}?" in preview.text
    carried_out(admin, preview)
    assert Student.objects.count() == (1 if is_offered else 2)


def test_classes_known_by_a_letter_are_told_apart_by_their_year(admin):
    carried_out(
        admin,
        previewed(
            admin, "Name,Year,Class\nAda King,Year 3,A\nBen Okri,Year 4,A\nEve Stone,Year 4,B"
        ),
    )
    assert school() == {"3A": ["Ada King"], "4A": ["Ben Okri"], "4B": ["Eve Stone"]}


def test_an_unknown_class_column_is_asked_for(admin):
    text = "First name,Last name,Pod\nAda,King,Red\nBen,Okri,Blue"
    asked = previewed(admin, text)
    assert "Which column" in asked.context["problem"]
    carried_out(admin, previewed(admin, text, class_column=2, shape=asked.context["shape"]))
    assert school() == {"Blue": ["Ben Okri"], "Red": ["Ada King"]}


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same_classes(admin):
    saved = SCHOOL.replace(",", ";").replace("\n", "\r\n").encode("utf-16")
    carried_out(admin, previewed(admin, "", file=SimpleUploadedFile("school.csv", saved)))
    assert list(school()) == ["Elm", "Oak"]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ([f"Student {n},{n % 20}X" for n in range(1801)], "1801 students"),
        ([f"Student {n},Room {n}" for n in range(151)], "151 classes"),
        ([f"Student {n},Oak" for n in range(201)], "“Oak” has 201 students"),
        (["Ada King,Year 5"], "Two classes are called"),
    ],
)
def test_a_list_that_cannot_be_used_says_why(admin, rows, problem):
    for _ in range(2):
        factories.make_class(name="Year 5")
    assert problem in previewed(admin, "\n".join(["Name,Class", *rows])).context["problem"]


def test_a_refusal_part_of_the_way_through_adds_nobody(admin):
    preview = previewed(admin, SCHOOL)
    assert "gone since the preview" in carried_out(admin, preview, answer_1_0="move 999999").text
    assert "damaged" in carried_out(admin, preview, list="x").text
    assert school() == {}
