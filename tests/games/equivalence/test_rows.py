"""Each string and run on the table shows why it is one."""

import re

import pytest
from django.template.loader import render_to_string

from games.equivalence.rules import Pattern, Row
from games.equivalence.templatetags.equivalence_pictures import as_pairs
from tests.games.equivalence.reading import as_read


def drawn(written, pattern=None):
    row = Row(tuple(map(tuple, as_pairs(written))), pattern and Pattern(pattern), seat=0)
    words, picture = render_to_string("games/equivalence/row_cards.html", {"row": row}).split(
        "<svg"
    )
    return as_read(words), picture


def labels(picture):
    groups = re.findall(r"<g .*?</g>", picture)
    return " ".join("/".join(re.findall(r">(\d+)</text>", group)) for group in groups)


@pytest.mark.parametrize(
    ("laid", "pattern", "heading", "named"),
    [
        ("1/12 2/12 1/4 2/6", "equal_steps", "steps of 1/12", "1/12 2/12 3/12 4/12"),
        ("2/8 4/8 6/8", "equal_steps", "steps of 2/8", "2/8 4/8 6/8"),
        ("1/6 1/2 5/6", "equal_steps", "steps of 2/6", "1/6 3/6 5/6"),
        ("2/2 4/2 9/3", "equal_steps", "steps of 1 ", "1 2 3"),
        ("1/2 1/3 1/4", "same_top", "bottoms go up by 1 ", "2 3 4"),
        ("2/4 2/6 2/8", "same_top", "bottoms go up by 2 ", "4 6 8"),
        ("1/1 4/10 3/12", "same_top", "bottoms go up by 3 ", "2/2 2/5 2/8"),
        ("1/8 1/4 1/2", "multiples", "multiply by 2 ", "1/8 2/8 4/8"),
    ],
)
def test_a_run_names_its_step_and_its_number_line_bears_it_out(laid, pattern, heading, named):
    words, picture = drawn(laid, pattern)
    assert f"Run: {heading}" in words
    assert labels(picture) == named


def test_a_number_line_is_to_scale():
    _, picture = drawn("1/9 1/3 2/2", "multiples")
    low, middle, high = map(float, re.findall(r'cx="(.*?)"', picture))
    assert high - middle == pytest.approx(3 * (middle - low))


@pytest.mark.parametrize(("laid", "share"), [("1/3 2/6", 1 / 3), ("3/2 6/4", 1.5 / 2)])
def test_a_strings_bar_is_shaded_to_its_value(laid, share):
    bar, shaded = map(float, re.findall(r'<rect class="\w+" width="(.*?)"', drawn(laid)[1]))
    assert shaded / bar == pytest.approx(share, abs=0.001)
