"""The picture that right answers uncover, a piece at a time. It needs games/shared_picture.css."""

from functools import lru_cache
from math import sqrt
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.translation import gettext_lazy as _

from games.rules.dice import Dice

register = template.Library()

WIDTH, HEIGHT = 400, 300
# The next piece comes within seconds, so a finished picture stays up for this share of the next.
ADMIRED_FOR = 1 / 6
SCENES = (
    ("cardinal", _("a cardinal singing on a branch")),
    ("rocket", _("a rocket flying past a planet")),
    ("whale", _("a whale among the fish")),
    ("balloons", _("balloons over the hills")),
    ("fox", _("a fox in the moonlight")),
    ("lighthouse", _("a lighthouse and a sailing boat")),
)


@register.inclusion_tag("games/waiting/shared_picture.html")
def shared_picture(pieces: int, size: int, first: int = 0) -> dict[str, Any]:
    """Each `size` pieces complete a picture, and the next piece begins another.

    A size such as 12, 48, 108, 192 or 300 gives square pieces. `first` picks the first scene.
    """
    earlier = max(pieces - 1, 0) // size
    shown = pieces - earlier * size
    order = _pieces_in_order(size, (first + earlier) % len(SCENES))
    return {
        "scene": _scene(first + earlier),
        "finished": _scene(first + pieces // size - 1) if pieces >= size else None,
        "admiring": earlier > 0 and shown <= size * ADMIRED_FOR,
        "covered": "".join(order[shown:]),
        "newest": order[shown - 1] if shown else "",
    }


def _scene(number: int) -> dict[str, Any]:
    name, description = SCENES[number % len(SCENES)]
    return {"url": static(f"img/shared_pictures/{name}.svg"), "description": description}


@lru_cache(maxsize=64)
def _pieces_in_order(size: int, scene: int) -> tuple[str, ...]:
    """Each piece's outline, in the order in which they are uncovered on every screen."""
    for_squares = sqrt(size * WIDTH / HEIGHT)
    whole_rows = (count for count in range(1, size + 1) if size % count == 0)
    across = min(whole_rows, key=lambda count: abs(count - for_squares))
    width, height = WIDTH / across, HEIGHT / (size // across)
    outlines = [
        f"M{place % across * width:.4g} {place // across * height:.4g}"
        f"h{width:.4g}v{height:.4g}h-{width:.4g}z"
        for place in range(size)
    ]
    return tuple(Dice("shared picture", scene).shuffled(outlines))
