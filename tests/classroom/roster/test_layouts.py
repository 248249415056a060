"""Which columns and rows of a list are the children."""

import pytest

from classroom.roster import reading
from classroom.roster.sheets import Columns
from tests.classroom.roster.lists import ADA_AND_BEN, children, names, read, skipped

EXPORTS = {
    "School Data Sync": """SIS ID,School SIS ID,First Name,Last Name,Password,Student Number
001,9,Ada,Lovelace,hunter2,71
002,9,Ben,Okri,hunter2,72""",
    "School Data Sync, UK": """ID,School DfE Number,First Name,Last Name,Student Number
001,9,Ada,Lovelace,71
002,9,Ben,Okri,72""",
    "OneRoster": """sourcedId,status,role,username,givenName,familyName,identifier
001,,student,ada,Ada,Lovelace,71
900,,teacher,reed,Jo,Reed,
901,,guardian,byron,Anne,Byron,
003,tobedeleted,student,cy,Cy,Twombly,73
002,active,Student,ben,Ben,Okri,72""",
    "Clever": """School_id,Student_id,Student_number,Last_name,Middle_name,First_name,DOB
9,001,71,Lovelace,King,Ada,12/10/2015
9,002,72,Okri,,Ben,03/15/2015""",
    "Moodle": """id,username,firstname,lastname,email,idnumber,role1
5,ada,Ada,Lovelace,a@example.org,001,student
6,reed,Jo,Reed,r@example.org,,editingteacher
7,ben,Ben,Okri,b@example.org,002,""",
    "Kolibri": """Username (USERNAME),Full name (FULL_NAME),User type (USER_TYPE),Id (IDENTIFIER)
ada,Ada Lovelace,LEARNER,001
reed,Jo Reed,CLASS_COACH,
ben,Ben Okri,LEARNER,002""",
    "Kolibri in Swahili": """Jina kamili (FULL_NAME),Aina (USER_TYPE),Kitambulisho (IDENTIFIER)
Ada Lovelace,LEARNER,001
Jo Reed,ADMIN,
Ben Okri,LEARNER,002""",
    "UK": "Adno,SURNAME,FORENAME,Reg,upn\n71,Lovelace,Ada,5R,001\n72,Okri,Ben,5R,002",
    "Name beside Surname": "Name,Surname,ID\nAda,Lovelace,001\nBen,Okri,002",
    "Name that repeats Surname": "Name,Surname,ID\nAda Lovelace,Lovelace,001\nBen Okri,Okri,002",
    "family name first": "Surname Forename,UPN\nLovelace Ada,001\nOkri Ben,002",
    "French": "Nom;Prénom;ID\nLovelace;Ada;001\nOkri;Ben;002",
    "wordy": "Pupil’s first name *,Last name (legal),Student ID\nAda,Lovelace,001\nBen,Okri,002",
    "commas without quotes": "Name,ID\nLovelace, Ada,001\nOkri, Ben,002",
    "no headings": "Ada,Lovelace,001\nBen,Okri,002",
    "no headings, more columns": (
        "1\t001\tAda\tLovelace\tF\t10/12/2015\tStudent\n"
        "2\t900\tJo\tReed\tF\t01/02/1980\tTeacher\n"
        "3\t002\tBen\tOkri\tM\t15/03/2015\tStudent"
    ),
    "no headings, whole names": "Ada Lovelace\t001\nBen Okri\t002",
    "unknown headings": "Etunimi,Sukunimi,Tunnus\nAda,Lovelace,001\nBen,Okri,002",
    "whole names and usernames": "Ada Lovelace,alovelace,001\nBen Okri,bokri,002",
    "a form above": "Teacher:,Reed,5R\nStudent,Quiz,UPN\nAda Lovelace,4,001\nBen Okri,5,002",
    "few preferred names": (
        "Preferred Forename,Legal Forename,Surname,UPN\n,Ada,Lovelace,001\nB,Ben,Okri,002"
    ),
    "ids after names": "Ada Lovelace 001\nBen Okri (002)",
}


@pytest.mark.parametrize("export", EXPORTS)
def test_each_export_gives_its_students_and_their_ids(export):
    assert children(EXPORTS[export]) == ADA_AND_BEN


def test_adults_and_leavers_are_reported_by_row():
    assert skipped(EXPORTS["OneRoster"]) == {
        3: "staff or another adult (teacher)",
        4: "staff or another adult (guardian)",
        5: "has left (tobedeleted)",
    }


def test_a_gradebooks_dates_and_points_are_not_children():
    text = """Last Name,First Name,Email Address,Fractions quiz
Date,,,12 Sep 2025
Points,,,20
Class average,,,17
Points,Ada,a@example.org,18"""
    assert names(text) == [("Ada", "Points")]
    assert list(skipped(text)) == [2, 3, 4]


@pytest.mark.parametrize(
    ("line", "given", "family"),
    [
        ("Ada Lovelace", "Ada", "Lovelace"),
        ("Lovelace, Ada", "Ada", "Lovelace"),
        ("LOVELACE Ada", "Ada", "LOVELACE"),
        ("AJ Smith", "AJ", "Smith"),
        ("Mary Jane Watson", "Mary Jane", "Watson"),
        ("Ludwig van der Berg", "Ludwig", "van der Berg"),
        ("Martin King, Jr.", "Martin", "King Jr."),
        ("Suharto", "Suharto", ""),
        ("李小龙", "李小龙", ""),
        ("محمد علي", "محمد", "علي"),
        ("12. Ada Lovelace", "Ada", "Lovelace"),
        ("• Ada Lovelace", "Ada", "Lovelace"),
        ("Ada Lovelace <ada@example.org>", "Ada", "Lovelace"),
        ("Ada Lovelace 10/12/2015 F", "Ada", "Lovelace"),
        ("Page Turner", "Page", "Turner"),
        ("Student 12", "Student 12", ""),
        ("<b>Zoë</b>", "<b>Zoë</b>", ""),
        ("=SUM(A1)", "=SUM(A1)", ""),
    ],
)
def test_a_pasted_line_is_one_child(line, given, family):
    assert names(f"Ben Okri\n{line}\nCy Twombly")[1] == (given, family)


@pytest.mark.parametrize(
    "top", ["Name", "NAMES", "Students\nName", "Year 5 Oak", "Ms Reed’s class"]
)
def test_a_heading_or_title_over_pasted_names_is_not_a_child(top):
    assert names(f"{top}\nLovelace, Ada\nBen Okri") == [("Ada", "Lovelace"), ("Ben", "Okri")]


def test_children_whose_names_are_like_headings_lose_nobody():
    text = "Ada\tLovelace\nBen\tLast\nCy\tChild\nNom\tChai"
    assert len(names(text)) == 4


def test_a_row_that_was_only_guessed_to_be_headings_is_reported():
    assert skipped(EXPORTS["unknown headings"]) == {1: "read as headings"}


def test_given_names_of_two_words_keep_their_family_names():
    people = [("María José", "García López"), ("Ana Luz", "Vega"), ("Juan Pablo", "Díaz Mora")]
    assert names("\n".join(map("\t".join, people))) == people


def test_one_line_of_names_is_several_children():
    assert names("Ada, Ben Okri, Cy") == [("Ada", ""), ("Ben", "Okri"), ("Cy", "")]


def test_one_word_names_in_either_column():
    assert names("First,Last\nSuharto,\n,Sukarno\nAdele,-") == [
        ("Suharto", ""),
        ("Sukarno", ""),
        ("Adele", ""),
    ]


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        (",,003", "no name"),
        (f"{'x' * 101},Long,003", "the name is longer than 100 characters"),
        ("#N/A,#N/A,003", "not a name"),
        ("cy@example.org,,003", "not a name"),
        ("Cy,01/02/2015,003", "not a name"),
        ("Cy,Twombly, Jr,003", "has more cells than the others"),
        ("Ada,Lovelace,001", "repeats row 2"),
        ("First,Last,ID", "read as headings"),
    ],
)
def test_one_bad_row_is_reported_and_the_rest_are_read(row, reason):
    text = f"First,Last,ID\nAda,Lovelace,001\n{row}\nBen,Okri,002"
    assert children(text) == ADA_AND_BEN
    assert skipped(text)[3].startswith(reason)


def test_the_teacher_is_told_when_classmates_would_see_a_family_name():
    entries = read("First,Last\n,Lovelace\nBen Okri,\nCy,").entries
    assert ["classmates will see" in entry.note for entry in entries] == [True, True, False]


def test_a_name_may_have_100_characters():
    assert names("x" * 100) == [("x" * 100, "")]


def test_namesakes_are_two_children():
    assert len(children("Sam Smith\nSam Smith")) == 2
    assert len(children("Name,ID\nSam Smith,1\nSam Smith,2")) == 2


@pytest.mark.parametrize("written", ["007", '"007"', '="007"', "'007", "007.0"])
def test_an_id_keeps_its_leading_zeros(written):
    assert children(f"Name,ID\nAda,{written}") == [("Ada", "", "007")]


@pytest.mark.parametrize(
    ("school_id", "why"),
    [("1.23E+11", "rounded"), ("ben@example.org", "e-mail"), ("1", "row 2 has the same")],
)
def test_a_child_whose_id_cannot_be_trusted_is_read_without_it(school_id, why):
    entry = read(f"Name,ID\nAda,1\nBen,{school_id}").entries[1]
    assert (entry.child.given_name, entry.child.school_id) == ("Ben", "")
    assert why in entry.note


def test_the_schools_own_id_is_not_each_childs():
    assert children("Name,School ID\nAda,9\nBen,9") == [("Ada", "", ""), ("Ben", "", "")]


@pytest.mark.parametrize(
    "text",
    [
        EXPORTS["no headings"],
        EXPORTS["unknown headings"],
        "Lovelace, Ada\nOkri, Ben",
        "Name,Name\nAda,Ben",
        "First name,Sukunimi\nAda,Lovelace",
    ],
)
def test_a_guess_is_never_silent(text):
    assert read(text).layout.doubt


def test_known_layouts_raise_no_doubt():
    assert not read(EXPORTS["Clever"]).layout.doubt
    assert not read("Ada Lovelace\nBen Okri").layout.doubt


def test_with_no_column_of_names_the_columns_are_listed_and_one_can_be_chosen():
    found = read("SIS ID,Username,Password,Birthdate,role\n1,ada,pw,1/2/2015,student\n2,jo,,,staff")
    assert found.problem.endswith("SIS ID, Username, Password, Birthdate, role.")
    assert found.layout.choices() == {0: "SIS ID", 1: "Username", 4: "role"}
    chosen = reading.read(found.layout.choosing(Columns(name=1, school_id=0)))
    assert [(child.given_name, child.school_id) for child in chosen.children] == [("ada", "1")]


@pytest.mark.parametrize("text", ["Lovelace,Ada", "Ada, Lovelace", "Lovelace Ada"])
def test_the_teacher_can_swap_given_and_family_names(text):
    layout = read(text).layout
    swapped = layout.choosing(Columns(0, layout.columns.family, family_first=True))
    assert [child.full_name for child in reading.read(swapped).children] == ["Ada Lovelace"]


def test_headings_alone_are_not_a_list():
    assert "no students below" in read("First name,Last name\n").problem


@pytest.mark.parametrize(
    "text",
    [
        "Child, Julia\nOkri, Ben\nLee, Sam",
        "Last,Ada\nOkri,Ben",
        "Ismail,Khan,student\nBen,Okri,student",
        "Ismail\tStreet\nBen\tOkri",
    ],
)
def test_a_first_child_whose_name_is_like_a_heading_is_not_lost(text):
    assert len(names(text)) == len(text.splitlines())
    assert all(family for _, family in names(text))


def test_a_given_name_that_happens_to_contain_the_family_name_does_not_replace_it():
    assert names("Name,Last initial\nAlice,L\nSam,S") == [("Alice", "L"), ("Sam", "S")]
    assert names("Name,Last initial\nAlice Li,L\nSam Sun,S") == [("Alice", "Li"), ("Sam", "Sun")]
    assert names("Name,Surname\n李小龙,李") == [("李小龙", "")]


def test_headings_may_begin_with_the_class():
    assert names("Class name,Student\nOak,Ada Lovelace") == [("Ada", "Lovelace")]


@pytest.mark.parametrize("title", ["Maple Class", "5B", "Y6"])
def test_a_class_name_above_a_plain_list_is_not_a_child(title):
    assert skipped(f"{title}\nAda Lovelace\nBen Okri") == {1: "a title or a total, not a student"}


def test_whole_names_with_commas_between_them_can_run_over_several_lines():
    found = read("Ada Lovelace, Ben Okri, Cy Twombly,\nDi Ross, Ed Sun")
    assert [child.given_name for child in found.children] == ["Ada", "Ben", "Cy", "Di", "Ed"]
    assert found.layout.doubt
    assert len(names("Ada May, Lovelace, Oak Tree\nBen Jo, Okri, Oak Tree")) == 2
