"""Turns a text file's bytes into letters."""

from typing import NamedTuple

import charset_normalizer
from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from classroom.limits import Refused

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Names have more accents and capitals than the prose for which the default of 0.2 is meant.
_MOST_ODDNESS = 0.5

# What the page offers. A few accents in a list of names cannot tell these apart: a teacher can.
ENCODINGS = {
    "cp1252": gettext_lazy("Western European"),
    "mac_roman": gettext_lazy("Western European, from an old Mac"),
    "cp850": gettext_lazy("Western European, as “MS-DOS CSV”"),
    "cp1250": gettext_lazy("Central European"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1253": gettext_lazy("Greek"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1258": gettext_lazy("Vietnamese"),
    "cp874": gettext_lazy("Thai"),
    "gb18030": gettext_lazy("Simplified Chinese"),
    "big5": gettext_lazy("Traditional Chinese"),
    "cp932": gettext_lazy("Japanese"),
    "cp949": gettext_lazy("Korean"),
    "utf_8": gettext_lazy("Unicode"),
}


class UnknownEncoding(Refused):
    """The file may yet be read, if the teacher names its encoding."""


class Decoded(NamedTuple):
    text: str
    # Empty when the file itself says what its encoding is, or the teacher has.
    assumed_encoding: str = ""


def decode(data: bytes, encoding: str = "") -> Decoded:
    if encoding:
        return Decoded(data.decode(encoding, errors="replace"))
    match = charset_normalizer.from_bytes(
        data, cp_isolation=[*_UNICODE, settings.CODE_PAGE], threshold=_MOST_ODDNESS
    ).best()
    if match is None:
        raise UnknownEncoding(
            _(
                "This file is not text in Unicode or %s. If it is a class list, "
                "name its encoding, save it as “CSV UTF-8”, or paste the names."
            )
            % described(settings.CODE_PAGE)
        )
    is_certain = match.bom or match.encoding == "utf_8"
    return Decoded(str(match), "" if is_certain else match.encoding)


def described(encoding: str) -> str:
    return f"{ENCODINGS[encoding]} ({encoding})" if encoding in ENCODINGS else encoding


def doubt(assumed_encoding: str) -> str:
    return _(
        "The file does not state its encoding, and was read as %s. "
        "Check the accents, and name another encoding if any are wrong."
    ) % described(assumed_encoding)
