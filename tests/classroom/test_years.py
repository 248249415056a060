import pytest

from classroom.classes import years


@pytest.mark.parametrize(
    ("name", "year"),
    [
        ("5B", 5),
        ("Year 4 Oak", 4),
        ("Oak (Y3)", 3),
        ("Yr.6", 6),
        ("Year Four", 4),
        ("4th Grade Maths", 4),
        ("Grade 5 2025-26", 5),
        ("Class 3JS", 3),
        ("4 Oak", 4),
        ("P6", 6),
        ("10", 10),
        ("Oak", None),
        ("Room 12", None),
        ("Class 3", None),
        ("Period 2", None),
        ("3rd period", None),
        ("Year 3/4", None),
        ("Y5 & Y6", None),
        ("2026 leavers", None),
        ("7 times table club", None),
        ("45B", None),
    ],
)
def test_a_year_is_guessed_only_from_a_name_that_gives_it(name, year):
    assert years.guess(name) == year
