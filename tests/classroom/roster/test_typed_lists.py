"""Lists as teachers type them: with notes, numbers, groups and adults among the names."""

from dataclasses import replace

import pytest

from classroom.roster import reading
from tests.classroom.roster.lists import children, names, read, skipped

ADA, BEN, CY, DI = ("Ada", "Lovelace"), ("Ben", "Okri"), ("Cy", "Twombly"), ("Di", "Ross")


def doubts(source):
    return {entry.row: entry.note for entry in read(source).entries if entry.note}


NOTES = [
    *[" 4C", " Y5", " Year 5", " 12", " - SEN", " – needs glasses", "- New", "—left"],
    *[" (EAL)", "(Benny)", " [new]", " SEN", "-SEN", ", Dyslexic", ": front row", " *", " / PP"],
    *[" sits at the front", ", hearing aid", " 10/12/2015 M", " (EAL, PP)", " - " + "very " * 30],
]


@pytest.mark.parametrize("note", NOTES)
def test_a_note_after_a_name_is_left_out_and_the_row_is_marked(note):
    text = f"Ada Lovelace\nBen Okri{note}\nCy Twombly\nDi Ross"
    assert children(text) == [(*name, "") for name in (ADA, BEN, CY, DI)]
    assert doubts(text) == {2: "Text beside the name was left out."}


@pytest.mark.parametrize(
    "text",
    [
        "First,Last\nAda (Addy),Lovelace\nBen,Okri - SEN",
        "Lovelace, Ada (EAL)\nOkri, Ben 4C",
        "Ada Lovelace\tEAL\nBen Okri\tdyslexia",
        "Ada Lovelace\tHearing aid\nBen Okri\tNew starter",
        "Ada Lovelace Class B\nBen Okri 4C",
        "Ada Lovelace F\nBen Okri M",
        "Ada Lovelace, 4C\nBen Okri, 4D",
    ],
)
def test_a_note_is_left_out_however_the_names_are_laid_out(text):
    assert names(text) == [ADA, BEN]


@pytest.mark.parametrize(
    "name",
    [
        ("Anne-Marie", "O'Neil-Smith"),
        ("Ali", "bin Omar"),
        ("Luc", "d'Arcy"),
        ("Omar", "al-Masri"),
        ("J.", "Smith"),
        ("Ana", "Sen"),
        ("Inés", "OLMOS VEGA"),
        ("Drew", "Frau"),
        ("Nom", "De"),
        ("ada", "lovelace"),
    ],
)
def test_no_part_of_a_name_is_taken_for_a_note(name):
    assert names(f"{' '.join(name)}\nBen Okri") == [name, BEN]


@pytest.mark.parametrize(
    "mark",
    [
        "{}- ",
        "{}-",
        "{} – ",
        "{}: ",
        "({}) ",
        "[{}] ",
        "#{} ",
        "No. {} ",
        "0{}.- ",
        "a) ",
        "b. ",
        "☐ ",
        "-",
    ],
)
def test_numbering_is_dropped(mark):
    text = f"{mark.format(1)}Ada Lovelace\n{mark.format(2)}Ben Okri"
    assert (names(text), doubts(text)) == ([ADA, BEN], {})


def test_capital_family_names_give_one_order_to_the_whole_list():
    text = "LOVELACE Ada\nNG Ben\nMcKAY Cy\nvan DAM Di\nLE GOFF Anne Marie\nSun Ed"
    assert names(text) == [
        ("Ada", "LOVELACE"),
        ("Ben", "NG"),
        ("Cy", "McKAY"),
        ("Di", "van DAM"),
        ("Anne Marie", "LE GOFF"),
        ("Ed", "Sun"),
    ]
    assert list(doubts(text)) == [6]


@pytest.mark.parametrize(
    "text",
    [
        "Name of the pupil\nAda Lovelace\nBen Okri",
        "Child’s full name\nAda Lovelace\nBen Okri",
        "Nom de l'élève;Prénom de l'élève\nLovelace;Ada\nOkri;Ben",
        "Nom et prénom\nLovelace Ada\nOkri Ben",
        "Nr.;Nachname, Vorname\n1;Lovelace, Ada\n2;Okri, Ben",
        "Name des Schülers\nAda Lovelace\nBen Okri",
        "Apellidos y nombre\nLovelace, Ada\nOkri, Ben",
        "Imię i nazwisko\nAda Lovelace\nBen Okri",
        "Name (Last, First)\tID\nLovelace, Ada\t7\nOkri, Ben\t9",
        "Nro;Etunimi;Sukunimi\n1;Ada;Lovelace\n2;Ben;Okri",
    ],
)
def test_wordy_and_foreign_headings_are_not_children(text):
    assert names(text) == [ADA, BEN]


@pytest.mark.parametrize(
    ("text", "family"),
    [
        ("Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Mora", "Ruiz Mora"),
        ("Surname,Surname,First name\nRuiz,Mora,Ana", "Ruiz Mora"),
        ("Achternaam;Tussenvoegsel;Voornaam\nBerg;van der;Ana", "van der Berg"),
    ],
)
def test_a_family_name_may_be_spread_over_columns(text, family):
    assert names(text) == [("Ana", family)]


@pytest.mark.parametrize(
    "row",
    [
        *["Boys", "GIRLS (12)", "Group B", "Red table", "Table 3", "Total 2", "Oak Primary School"],
        *["Mr Reed", "Ms. Jo Reed", "Jo Reed (teacher)", "Jo Reed - TA", "Teacher: Jo Reed"],
    ],
)
def test_groups_totals_and_adults_are_skipped_with_the_reason(row):
    text = f"Ada Lovelace\n{row}\nBen Okri"
    assert (names(text), list(skipped(text))) == ([ADA, BEN], [2])


@pytest.mark.parametrize(
    "row",
    ["Total,2,", "Summe,2,", "Boys,1,", "Mrs,Reed,", "Jo,Reed,Teacher", "Jo,Reed,Support staff"],
)
def test_totals_and_adults_are_skipped_in_columns_too(row):
    text = f"First name,Last name,Status\nAda,Lovelace,active\nBen,Okri,\n{row}"
    assert (names(text), list(skipped(text))) == ([ADA, BEN], [4])


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\tBen Okri\nCy Twombly",
        "1\tAda Lovelace\t2\tBen Okri\n3\tCy Twombly",
        "Girls\tBoys\nAda Lovelace\tBen Okri\n\tCy Twombly",
        "First,Last,,First,Last\nAda,Lovelace,,Ben,Okri\nCy,Twombly,,,",
        "Ada Lovelace, Ben Okri\nCy Twombly",
        "Ada Lovelace / Ben Okri / Cy Twombly",
        "1. Ada Lovelace 2. Ben Okri 3. Cy Twombly",
        "Ada Lovelace    Ben Okri     Cy Twombly",
        "Lovelace, Ada; Okri, Ben; Twombly, Cy",
        "Ada Lovelace <a@example.org>, Ben Okri <b@example.org>, Cy Twombly <c@example.org>",
        '"Lovelace, Ada" <a@example.org>; "Okri, Ben" <b@example.org>; Cy Twombly <c@example.org>;',
    ],
)
def test_several_children_to_a_row_are_all_read_and_the_teacher_is_told(text):
    assert names(text) == [ADA, BEN, CY]
    assert "several children" in read(text).layout.doubt


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ada\tBen\nCy\tDi", ["Ada", "Ben", "Cy", "Di"]),
        ("Ada\tLee\tBen\tOkri\nCy\tSun\tDi\tRoss", ["Ada Lee", "Ben Okri", "Cy Sun", "Di Ross"]),
        ("Ana Luz\tRuiz Mora\nJuan José\tDíaz Gil", ["Ana Luz Ruiz Mora", "Juan José Díaz Gil"]),
    ],
)
def test_the_teacher_has_the_last_word_on_how_many_children_a_row_holds(text, expected):
    layout = read(text).layout
    assert layout.doubt
    other = replace(layout.columns, family=1, several_to_a_row=not layout.columns.several_to_a_row)
    assert [child.full_name for child in reading.read(layout.choosing(other)).children] == expected


def test_a_list_of_marks_gives_each_child_once():
    rows = [f"{name},,{topic}" for name in ("Ada Lovelace", "Ben Okri") for topic in ("2s", "3s")]
    text = "\n".join(["Student,School id,Topic", *rows])
    assert (names(text), skipped(text)) == ([ADA, BEN], {3: "repeats row 2", 5: "repeats row 4"})


def test_row_numbers_are_not_ids():
    found = read("ID,Name\n1,Ada\n2,Ben\n3,Cy")
    assert [child.school_id for child in found.children] == ["", "", ""]
    assert "only counts the rows" in found.layout.doubt


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Oppilas", "may be a heading"),
        ("Oppilaan nimi", "may be a heading"),
        ("FOX Theo", "which is the family name"),
        ("Ana Ruiz Mora", "where the family name begins"),
        ("Ed Sun and Flo Day", "several children"),
        ("Ed Sun Flo Day", "several children"),
        ("Ed S@n", "unusual in a name"),
        ("Di Ross", "has this name too"),
    ],
)
def test_a_row_that_cannot_be_read_for_sure_is_marked_with_the_reason(line, reason):
    (doubt,) = doubts(f"{line}\nAda Lovelace\nBen Okri\nDi Ross").values()
    assert reason in doubt


def test_words_that_may_be_a_note_in_a_column_of_names_are_marked():
    assert doubts("First,Last\nAda,Lovelace moved\nBen,van Dam") == {
        2: "This may have a note in it."
    }
