"""The things to collect. Each has a rule in `static/css/collection/prizes.css`, by its key."""

from dataclasses import dataclass

from django.db import models
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    """Each value is also the field of `Collection` that holds the one in use."""

    BADGE = "badge", _("Badges")
    BACK = "back", _("Card backs")
    FELT = "felt", _("Felts")


@dataclass(frozen=True)
class Prize:
    kind: Kind
    # Stored, so it never changes.
    key: str
    name: str | Promise


_NAMES = {
    Kind.BADGE: {
        "fox": _("Fox"),
        "panda": _("Panda"),
        "cat": _("Cat"),
        "frog": _("Frog"),
        "owl": _("Owl"),
        "penguin": _("Penguin"),
        "lion": _("Lion"),
        "shark": _("Shark"),
        "dragon": _("Dragon"),
        "unicorn": _("Unicorn"),
        "alien": _("Alien"),
        "axolotl": _("Axolotl"),
    },
    Kind.BACK: {
        "rocket": _("Rocket"),
        "rainbow": _("Rainbow"),
        "volcano": _("Volcano"),
        "football": _("Football"),
        "ice_cream": _("Ice cream"),
        "lightning": _("Lightning"),
        "butterfly": _("Butterfly"),
        "pirates": _("Pirate ship"),
        "octopus": _("Octopus"),
        "diamond": _("Diamond"),
    },
    Kind.FELT: {
        "space": _("Outer space"),
        "sea": _("Deep sea"),
        "jungle": _("Jungle"),
        "lava": _("Lava"),
        "sprinkles": _("Sprinkles"),
        "snow": _("Snowy night"),
        "arcade": _("Arcade"),
        "paws": _("Paw prints"),
    },
}
PRIZES = {
    f"{kind}-{key}": Prize(kind, f"{kind}-{key}", name)
    for kind, names in _NAMES.items()
    for key, name in names.items()
}


def plain(kind: Kind) -> Prize:
    """What every child begins with."""
    return Prize(kind, "", _("Plain"))
