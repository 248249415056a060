"""However a list was saved, it reads the same."""

import codecs
from datetime import date

import pytest

from classroom.roster.files import open_file
from tests.classroom.roster.lists import ADA_AND_BEN, children, names, read, skipped, workbook

ROWS = [("Forename", "Surname", "UPN"), ("Zoë", "O’Brien", "007"), ("José", "Muñoz Peña", "010")]
EXPECTED = ROWS[1:]


def saved(separator=",", line_end="\n", rows=ROWS):
    return "".join(separator.join(row) + line_end for row in rows)


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", ", "   "])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_separator_and_line_end(separator, line_end):
    assert children(saved(separator, line_end).encode()) == EXPECTED


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
)
def test_accents_and_byte_order_marks_in_any_encoding(encoding):
    assert children(saved().encode(encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("cp1250", [("Michał", "Wiśniewski"), ("Żaneta", "Dąbrowska")]),
        ("cp1251", [("Александр", "Иванов"), ("Мария", "Петрова"), ("Дмитрий", "Соколов")]),
        ("cp1254", [("Gökçe", "Aydın"), ("Barış", "Doğan")]),
        ("big5", [("美玲", "林"), ("志明", "黃")]),
        ("mac_roman", [("Zoë", "O’Brien"), ("José", "Muñoz")]),
        ("cp850", [("Renée", "Müller"), ("Inès", "Lefèvre")]),
    ],
)
def test_another_code_page_is_read_when_it_is_named_or_is_the_schools(encoding, people, settings):
    data = saved(rows=[("First name", "Last name"), *people]).encode(encoding)
    assert [(c.given_name, c.family_name) for c in read(data, encoding).children] == people
    settings.CODE_PAGE = encoding
    assert names(data) == people


def test_only_a_file_that_does_not_state_its_encoding_is_in_doubt():
    assert open_file(saved().encode("cp1252"))[0].assumed_encoding == "cp1252"
    for data in [saved().encode(), saved().encode("utf-16"), b"Ada Lovelace\nBen Okri"]:
        assert not open_file(data)[0].assumed_encoding


def test_windows_1252_names_are_never_taken_for_another_encoding():
    people = [
        ("Søren", "Bjørnstad"),
        ("Éloïse", "D’Été"),
        ("Þórður", "Guðmundsson"),
        ("Šárka", "Žák"),
    ]
    for person in people:
        assert names(saved(rows=[("First", "Last"), person]).encode("cp1252")) == [person]


def test_a_row_added_in_another_encoding():
    data = saved(rows=ROWS[:2]).encode() + saved(rows=ROWS[2:]).encode("cp1252")
    assert children(data) == EXPECTED


def test_accents_that_a_spreadsheet_garbled_are_mended():
    garbled = saved().encode().decode("cp1252")
    assert children(garbled.encode()) == EXPECTED


def test_a_letter_that_was_lost_is_pointed_out():
    (entry,) = read("Micha? Nowak").entries
    assert "letter was lost" in entry.note


@pytest.mark.parametrize("first_line", ["sep=;", '"sep=;"', "SEP=;;;"])
def test_a_sep_line(first_line):
    data = codecs.BOM_UTF8 + f"{first_line}\r\n{saved(';')}".encode()
    assert (children(data), skipped(data)) == (EXPECTED, {})


def test_titles_are_reported_and_empty_rows_are_passed_over():
    text = "Oak School,,\nYear 5; Autumn\n\n" + saved(line_end="\n,,\n") + "Total: 2\n\n\x1a"
    assert children(text) == EXPECTED
    assert skipped(text) == {
        1: "above the headings",
        2: "above the headings",
        10: "a title or a total, not a student",
    }


def test_quoted_cells_may_hold_separators_and_line_ends():
    text = 'Name,Notes,ID\n"Lovelace, Ada","likes\n""maths""",001\n"Okri, Ben",,002'
    assert children(text) == ADA_AND_BEN


def test_a_stray_quote_does_not_swallow_the_rows_below():
    assert children('First,Last,ID\n"Ada,Lovelace,001\nBen,Okri,002') == ADA_AND_BEN


def test_pasted_cells_with_odd_spaces_and_unseen_marks():
    text = "\ufeff Ada\u00a0\tLove\u200blace \t001\t\nBen\t Okri\t002\t\n"
    assert children(text) == ADA_AND_BEN


def test_an_accent_is_stored_one_way():
    assert names("Zoe\u0308 Ball") == [("Zo\u00eb", "Ball")]


def test_a_workbook_keeps_zeros_in_text_and_in_a_number_format():
    def pad(book):
        book.active["C4"].number_format = "000"

    rows = [["Year 5", date(2025, 9, 1)], ROWS[0], ["Ada", "Lovelace", "001"], ["Ben", "Okri", 2]]
    assert children(workbook(pad, Oak=rows)) == ADA_AND_BEN


def test_a_long_number_in_a_workbook_is_not_rounded():
    rows = [ROWS[0], ["Ada", "Lovelace", 123456789012.0]]
    assert children(workbook(Oak=rows)) == [("Ada", "Lovelace", "123456789012")]


def test_a_workbook_is_read_from_its_first_visible_sheet_of_names():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    old = [ROWS[0], ["Cy", "Twombly"]]
    assert children(workbook(hide, Cover=[["Oak School"]], Old=old, Empty=[], Oak=ROWS)) == EXPECTED
