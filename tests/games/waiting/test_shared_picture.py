import re

import pytest
from django.contrib.staticfiles import finders
from django.template import Context, Template

from games.templatetags.shared_pictures import SCENES


def rendered(pieces, size):
    tag = Template("{% load shared_pictures %}{% shared_picture pieces size %}")
    return tag.render(Context({"pieces": pieces, "size": size}))


def drawn(pieces, size):
    """The scene that is being uncovered, and the outlines of the pieces that still cover it."""
    html = rendered(pieces, size)
    covers = "".join(re.findall(r'class="covered" d="([^"]*)"', html))
    scene = re.search(r"shared_pictures/(\w+)[^>]*>\s*(<path|</g>)", html)[1]
    return scene, set(re.findall(r"M[^M]+", covers))


@pytest.mark.parametrize("size", [12, 36, 48])
def test_each_piece_uncovers_one_more_part_and_covers_none(size):
    scenes, covers = zip(*(drawn(pieces, size) for pieces in range(size + 1)), strict=True)
    assert len(set(scenes)) == 1
    assert [len(cover) for cover in covers] == list(range(size, -1, -1))
    assert all(covers[pieces + 1] < covers[pieces] for pieces in range(size))


def test_the_piece_after_a_finished_picture_begins_another():
    begun = [drawn(12 * finished + 1, 12) for finished in range(len(SCENES) + 1)]
    assert {len(covers) for _, covers in begun} == {11}
    assert [scene for scene, _ in begun] == [name for name, _ in (*SCENES, SCENES[0])]
    assert all(finders.find(f"img/shared_pictures/{name}.svg") for name, _ in SCENES)


def test_a_finished_picture_stays_up_while_the_next_is_begun():
    words = f"The picture is finished: {SCENES[0][1]}."
    assert [pieces for pieces in range(97) if words in rendered(pieces, 48)] == list(range(48, 57))
