from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.templatetags import pictures
from tests.games.equivalence.rules.positions import repeatable

cards = st.sampled_from([1, 2, 3, 7, 12, 36, 144])
fractions = st.lists(st.tuples(cards, cards), min_size=1, max_size=8)


def numbers(svg, tag, attribute):
    return [float(shape.get(attribute)) for shape in ElementTree.fromstring(svg).iter(tag)]


def shaded_widths(svg):
    boxes = ElementTree.fromstring(svg).iter("rect")
    return [float(box.get("width")) for box in boxes if box.get("fill") not in ("#fff", "none")]


def test_bars_are_shaded_to_one_scale():
    half, two_quarters, three_halves = shaded_widths(
        pictures.fraction_bars([[1, 2], [2, 4], [3, 2]])
    )
    assert half == two_quarters == pytest.approx(three_halves / 3, abs=0.1)


def test_the_fraction_that_differs_is_drawn_however_long_the_string():
    svg = pictures.fraction_bars([[1, 2], [2, 4], [3, 6], [4, 8], [5, 10], [2, 3]])
    assert ElementTree.fromstring(svg).get("aria-label").endswith("2 over 3")


def test_a_number_line_spaces_fractions_by_their_size():
    low, middle, high = numbers(pictures.number_line([[4, 4], [1, 4], [2, 4]], "+"), "circle", "cx")
    assert high - middle == pytest.approx(2 * (middle - low), abs=0.3)


def test_a_wild_total_does_not_shrink_the_sum_to_nothing():
    assert min(shaded_widths(pictures.sum_line([[1, 2], 1], [99999, 1]))) > 30


@repeatable
@given(fractions, st.integers(0, 99999))
def test_any_picture_keeps_its_labels_inside_its_frame(laid, stated):
    for svg in (
        pictures.fraction_bars(laid),
        pictures.bottoms_line(laid),
        pictures.sum_line(laid, [stated, 1]),
        *(pictures.number_line(laid, hops) for hops in ("", "+", "×")),
    ):
        assert all(0 <= x <= pictures.WIDTH for x in numbers(svg, "text", "x"))
