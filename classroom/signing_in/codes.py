"""Class codes and children's secrets: making them, and reading what a child typed."""

import secrets
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.translation import gettext_lazy as _

from classroom.models import SchoolClass

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# No look-alikes (O 0, I L 1, S 5, B 8, Z 2, G 6, U V), and no vowels with which to spell words.
CODE_LETTERS = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 6


@dataclass(frozen=True)
class Picture:
    name: str
    emoji: str
    label: "StrOrPromise"


# Old emoji, which every device has, in shapes that still differ when printed in grey.
PICTURES = {
    picture.name: picture
    for picture in [
        Picture("cat", "🐱", _("cat")),
        Picture("frog", "🐸", _("frog")),
        Picture("fish", "🐟", _("fish")),
        Picture("bee", "🐝", _("bee")),
        Picture("apple", "🍎", _("apple")),
        Picture("banana", "🍌", _("banana")),
        Picture("pizza", "🍕", _("pizza")),
        Picture("grapes", "🍇", _("grapes")),
        Picture("rocket", "🚀", _("rocket")),
        Picture("car", "🚗", _("car")),
        Picture("ball", "⚽", _("ball")),
        Picture("guitar", "🎸", _("guitar")),
        Picture("star", "⭐", _("star")),
        Picture("tree", "🌲", _("tree")),
        Picture("rainbow", "🌈", _("rainbow")),
        Picture("crown", "👑", _("crown")),
    ]
}
PICTURES_IN_A_SECRET = 3

# Easy to spell, spelt one way in all English, and in no pair something to tease a child with.
_FIRST_WORDS = """
    red green pink gold silver happy brave kind calm lucky sunny windy snowy rainy misty frosty
    magic super mega grand quick swift fast bright shiny smart clever jolly merry proud bold cool
    fresh fizzy flying jumping singing dancing spinning running hidden secret royal paper glass
    spring summer winter
"""
_SECOND_WORDS = """
    tiger lion panda otter zebra robin owl fox wolf shark crab seal swan duck frog rabbit dragon
    robot rocket planet comet moon star cloud river forest garden castle tower bridge train boat
    ship truck bike kite drum piano flute bell book pencil clock lamp tent flag map crown hat
    boot sock scarf button spoon cup apple lemon mango grape pizza pasta carrot acorn shell
"""


def new_class_code() -> str:
    while True:
        code = get_random_string(CODE_LENGTH, CODE_LETTERS)
        if not SchoolClass.with_deleted.filter(code=code).exists():
            return code


def new_secret(kind: str, unlike: str = "") -> str:
    """Names of pictures, or words, with spaces between them."""
    while True:
        if kind == SchoolClass.SecretKind.PICTURES:
            parts = secrets.SystemRandom().sample(list(PICTURES), PICTURES_IN_A_SECRET)
        else:
            parts = [secrets.choice(words.split()) for words in (_FIRST_WORDS, _SECOND_WORDS)]
        if (secret := " ".join(parts)) != unlike:
            return secret


def pictures_in(secret: str) -> list[Picture]:
    """The secret's pictures; none if it is made of words."""
    names = secret.split()
    return [PICTURES[name] for name in names] if len(names) == PICTURES_IN_A_SECRET else []


def as_typed(text: str) -> str:
    """Only the letters and digits, in capitals: case, spaces and dashes never matter."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def is_secret(typed: str, secret: str) -> bool:
    return bool(secret) and constant_time_compare(as_typed(typed), as_typed(secret))
