"""`cardinal roster check`."""

from classroom import roster
from tests.classroom.roster.lists import workbook


def test_students_go_to_standard_output_and_skipped_rows_to_standard_error(tmp_path, capsys):
    file = tmp_path / "users.csv"
    file.write_bytes("Name,ID,Role\nZoë Ball,007,student\nJo Reed,9,teacher\nCy,,".encode("utf-16"))
    assert roster.check(file) == 0
    assert capsys.readouterr() == (
        "Zoë\tBall\t007\nCy\t\t\n",
        "Row 3 skipped: Jo Reed: staff or another adult (teacher)\n",
    )


def test_sheets_that_were_not_read_are_named(tmp_path, capsys):
    file = tmp_path / "year.xlsx"
    file.write_bytes(workbook(Oak=[["Name"], ["Ada"]], Elm=[["Name"], ["Ben"]]))
    assert roster.check(file) == 0
    assert capsys.readouterr() == ("Ada\t\t\n", "The sheet Oak was read, and not: Elm.\n")


def test_a_list_that_cannot_be_read_exits_1_with_the_cause(tmp_path, capsys):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.7")
    (tmp_path / "a.csv").write_bytes(b"ID,Username\n1,ada")
    for name, cause in [("a.pdf", "PDF"), ("a.csv", "ID, Username"), ("gone.csv", "Cannot read")]:
        assert roster.check(tmp_path / name) == 1
        out, err = capsys.readouterr()
        assert not out
        assert cause in err


def test_an_assumed_encoding_is_named_and_another_can_be_given(tmp_path, capsys):
    file = tmp_path / "class.csv"
    file.write_bytes("First name;Last name\nBarış;Aydın\n".encode("cp1254"))
    assert roster.check(file) == 0
    doubt = capsys.readouterr().err
    assert "read as Western European (cp1252)" in doubt
    assert "--encoding" in doubt
    assert roster.check(file, "cp1254") == 0
    assert capsys.readouterr() == ("Barış\tAydın\t\n", "")
