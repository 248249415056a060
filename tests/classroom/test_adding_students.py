"""From a class list, through its preview, to students."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classroom.classes import students
from classroom.limits import MAX_LIST_BYTES
from classroom.models import Student
from classroom.roster import ListedChild
from tests.classroom.pages import url, words
from tests.classroom.roster.lists import workbook


def stored(*fields):
    return list(Student.objects.order_by("pk").values_list(*fields, flat=len(fields) == 1))


def test_a_preview_says_what_was_read_and_skipped_and_adds_nobody(preview):
    page = words(preview(b"Name,Role\nAda Lovelace,student\nJo Reed,teacher"))
    assert "1 student read, 1 row skipped" in page
    assert "Ada Lovelace Ada L." in page
    assert "Row 3 Jo Reed : staff" in page
    assert not Student.objects.exists()


def test_an_accent_a_byte_order_mark_and_a_bad_row_do_not_fail_the_import(preview, accept):
    page = accept(preview("First,Last,ID\nZoë,Ball,007\n,,8\n李,王,09".encode("utf-8-sig")))
    assert "2 students were added" in words(page)
    assert stored("given_name", "family_name", "school_id") == [
        ("Zoë", "Ball", "007"),
        ("李", "王", "09"),
    ]


def test_passwords_birth_dates_and_addresses_are_never_shown_or_stored(preview, accept):
    file = b"Name,Password,DOB,Address\nAda,hunter2,10/12/2015,4 Privet Drive"
    pages = [preview(file), *(preview(file, name=at, columns_of=0) for at in (1, 2, 3))]
    accept(pages[1])
    everything = "".join(page.text for page in pages) + str(list(Student.objects.values()))
    assert not re.search("hunter2|10/12/2015|Privet", everything)
    assert stored("given_name") == ["Ada"]


def test_a_list_with_no_column_of_names_lets_the_teacher_pick_one(preview, accept):
    file = b"SIS ID,Username\n007,ALovelace"
    assert "The columns are: SIS ID, Username" in words(preview(file))
    accept(preview(file, name=1, school_id=0, columns_of=0))
    assert stored("given_name", "school_id") == [("ALovelace", "007")]


def test_another_sheet_can_be_chosen_and_its_own_columns_are_found(preview, accept):
    file = workbook(Oak=[["Name", "ID"], ["Ada", "1"]], Elm=[["ID", "Name"], ["2", "Ben"]])
    accept(preview(file, sheet=1, name=0, school_id=1, columns_of=0))
    assert stored("given_name", "school_id") == [("Ben", "2")]


def test_another_encoding_can_be_chosen_for_a_file_that_states_none(preview, accept):
    file = "Adı;Soyadı\nBarış;Aydın".encode("cp1254")
    page = preview(file)
    assert "was read as Western European" in words(page)
    assert 'name="encoding"' in page.text
    accept(preview(file, encoding="cp1254", name=1, columns_of=0))
    assert stored("given_name", "family_name") == [("Barış", "Aydın")]


def test_a_file_in_no_expected_encoding_is_refused_with_the_choice_of_another(preview):
    page = preview("氏名\n山田　花子\n佐々木　太郎\n".encode("cp932"))
    assert "name its encoding" in page.context["problem"]
    assert 'name="encoding"' in page.text


def test_a_name_is_added_as_the_teacher_corrects_it(preview, accept):
    page = preview("Ana Ruiz Mora\nAna Ruiz Mora")
    accept(page, given_name_1="Ana", family_name_1=" Ruiz  Mora")
    assert stored("given_name", "family_name") == [("Ana Ruiz", "Mora"), ("Ana", "Ruiz Mora")]


def test_a_note_after_a_name_is_neither_shown_nor_stored(preview, accept):
    page = preview(b"Ben Okri - SEN\nAda Lovelace (dyslexia)")
    accept(page)
    assert not re.search("SEN|dyslexia", page.text)
    assert stored("display_name", "family_name") == [("Ben O.", "Okri"), ("Ada L.", "Lovelace")]


def test_importing_again_adds_nobody_twice(preview, accept):
    first = preview("Ada Lovelace\nSam Smith\nSam Smith")
    accept(first)
    assert "nobody new" in words(accept(first))
    again = preview("smith, sam\nADA LOVELACE\nSam Smith")
    assert "all in the class already" in words(again)
    accept(again)
    assert Student.objects.count() == 3


def test_two_children_with_one_name_stay_two_and_are_told_apart(preview, accept):
    accept(preview("Sam Smith\nSam Stone"))
    page = preview("Sam Smith\nSam Smith")
    assert "Another student has this name" in words(page)
    accept(page)
    assert stored("display_name") == ["Sam S. (1)", "Sam St.", "Sam S. (2)"]


def test_a_namesake_keeps_the_number_on_their_card_when_the_first_leaves(school_class):
    first, *_ = students.add_students(school_class, [ListedChild("Sam", "Smith")] * 3)
    students.erase_student(first)
    students.add_students(school_class, [ListedChild("Ada")])
    assert stored("display_name") == ["Sam S. (2)", "Sam S. (3)", "Ada"]


def test_an_id_finds_a_child_whose_name_has_changed(preview, accept, ada):
    page = preview("Name,ID\nAda King,001")
    assert "Is this Ada Lovelace (001)?" in words(page)
    accept(page)
    assert stored("family_name") == ["Lovelace"]


def test_a_later_list_fills_in_ids_and_dropped_zeros_make_no_new_child(preview, accept, ada, ben):
    accept(preview("Name,ID\nAda Lovelace,1\nBen Okri,002"))
    assert stored("school_id") == ["001", "002"]


def test_the_same_name_with_another_id_is_another_child(preview, accept, ada):
    accept(preview("Name,ID\nAda Lovelace,777"))
    assert stored("school_id") == ["001", "777"]


def test_a_class_holds_200_students(preview, accept, school_class):
    students.add_students(school_class, [ListedChild("Sam")] * 199)
    assert "That would make 201 students" in words(preview("Ada\nBen"))
    accept(preview("Ada"))
    assert Student.objects.count() == 200


def test_an_import_is_all_or_nothing(preview, accept, school_class, ben):
    page = preview("Name,ID\nBen Okri,002\nAda,1\nCy,3")
    students.add_students(school_class, [ListedChild("Sam")] * 198)
    assert "at most 200" in words(accept(page))
    assert Student.objects.count() == 199
    assert not Student.objects.exclude(school_id="").exists()


@pytest.mark.parametrize("value", ["", "[1]", '["", "", ""]', f'["{"x" * 101}"]', "[" * 5000])
def test_a_damaged_preview_adds_nobody(as_teacher, school_class, value):
    data = {"child": ['["Ada", "", ""]', value]}
    page = as_teacher.post(url("import_students", school_class), data, follow=True)
    assert "Nobody was added" in words(page)
    assert not Student.objects.exists()


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "is empty"),
        ("", "is empty"),
        (b"%PDF-1.7", "PDF"),
        (b"a" * (MAX_LIST_BYTES + 1), "5 MB"),
    ],
    ids=["empty file", "nothing pasted", "PDF", "too big"],
)
def test_a_refusal_names_its_cause(preview, source, cause):
    assert cause in preview(source).context["problem"]


def test_what_was_pasted_is_kept_and_stays_text(preview):
    page = preview("ID,Username\n1,</textarea><b>")
    assert "1,&lt;/textarea&gt;&lt;b&gt;</textarea>" in page.text


WORDS = ["Name", "First name", "Surname", "ID", "role", "student", "Ada", "Okri, Ben", "LI Wei"]
ODDITIES = ["007", "", " ", '"', ",", "Jr.", "1.", "de", "sep=;", "\0", "=1", "ZoÃ«", "a@b.c"]
cells = st.one_of(st.sampled_from(WORDS + ODDITIES), st.text(max_size=8))
tables = st.lists(st.lists(cells, max_size=5), max_size=6)
texts = st.builds(
    lambda table, separator, end: end.join(separator.join(row) for row in table),
    tables,
    st.sampled_from([",", ", ", ";", "\t", " ", "  "]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
WORKBOOK = workbook(Oak=[["Name"], ["Ada"]])
class_lists = st.one_of(
    texts,
    st.builds(
        str.encode, texts, st.sampled_from(["utf-16", "utf-16-be", "cp1252"]), st.just("ignore")
    ),
    st.binary(max_size=200),
    st.builds(
        lambda at, noise: WORKBOOK[:at] + noise + WORKBOOK[at + len(noise) :],
        st.integers(0, len(WORKBOOK)),
        st.binary(max_size=4),
    ),
)
column = st.sampled_from(["", "0", "1", "2", "x"])
choices = st.fixed_dictionaries(
    {"columns_of": st.just(0)},
    optional=dict.fromkeys(
        ["name", "family", "school_id", "family_first", "several_to_a_row", "sheet"], column
    ),
)


@settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(source=class_lists, chosen=choices)
def test_any_list_is_refused_with_a_cause_or_added_once_as_previewed(
    preview, accept, source, chosen
):
    Student.objects.all().delete()
    page = preview(source, **chosen)
    assert page.status_code == 200
    if not page.context["problem"]:
        shown = [row.entry.child for row in page.context["rows"]]
        for _ in range(2):
            accept(page)
            assert [
                ListedChild(*row) for row in stored("given_name", "family_name", "school_id")
            ] == shown
        assert len(set(stored("display_name"))) == len(shown)
