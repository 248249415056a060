"""Turns a text file's bytes into letters."""

import codecs
import re
from contextlib import suppress

import charset_normalizer
from django.utils.translation import gettext as _

from classroom.limits import Refused

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_BYTES = 64 * 1024
_CONTROL_CODE = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")

# What Excel writes on Windows, on an older Mac, in central Europe and as "MS-DOS CSV".
_LATIN_ENCODINGS = ["cp1252", "mac_roman", "cp1250", "cp850"]
_CAPITAL = "[À-ÖØ-ÞĄĆČĎĐĘĚĽŁŃŇŐŒŘŚŠŞŤŢŮŰŸŹŻŽ]"
_SYMBOL = r"[^\w\s\x00-\x7f’‘“”–—\xb4]|[ª²³µ¹º¼½¾ƒˆˇ]"
# What the wrong one makes of an accent: RenŽe, Micha³, D’az.
_GARBLED = re.compile(
    rf"[a-z]{_CAPITAL}|[A-Z]{_CAPITAL}[a-z]|[A-Za-z](?:{_SYMBOL})|(?:{_SYMBOL})[A-Za-z]"
    r"|[a-z][“”–—‘][a-z]|\ufffd"
)
# No name in a Latin alphabet has four accents running.
_ANOTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a warning if its encoding had to be guessed."""
    text, guessed = _decode(data)
    sample = text[:_SAMPLE_BYTES].rstrip("\0")
    if len(_CONTROL_CODE.findall(sample)) > 1 + len(sample) // 50:
        raise Refused(
            _(
                "This file is not text or a spreadsheet. "
                "Choose a CSV, TSV or .xlsx file, or paste the names."
            )
        )
    doubt = _(
        "The file’s encoding had to be guessed, so check the accents. "
        "If any are wrong, save it as “CSV UTF-8” or paste the names."
    )
    return text, [doubt] if guessed else []


def _decode(data: bytes) -> tuple[str, bool]:
    if wide := _wide_encoding(data):
        return data.decode(wide, errors="replace"), False
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode(), False

    # Line by line, because a row added in another program leaves a file in two encodings.
    lines = data.splitlines(keepends=True) if len(data) < _SAMPLE_BYTES else [data]
    encoding = _guess_encoding(b"".join(line for line in lines if not _is_utf8(line)))
    if encoding not in _LATIN_ENCODINGS:
        return data.decode(encoding, errors="replace"), True
    text = "".join(
        line.decode("utf-8" if _is_utf8(line) else encoding, "replace") for line in lines
    )
    return text, encoding != "cp1252"


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero byte beside each comma, space and Latin letter.
    sample = data[:_SAMPLE_BYTES].rstrip(b"\0")
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 20 and max(even, odd) > 4 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _guess_encoding(data: bytes) -> str:
    sample = data[:_SAMPLE_BYTES]
    if _ANOTHER_SCRIPT.search(sample) and (best := charset_normalizer.from_bytes(sample).best()):
        return best.encoding
    # Statistics cannot tell these apart from a few accents in a list of names.
    return min(
        _LATIN_ENCODINGS, key=lambda name: len(_GARBLED.findall(sample.decode(name, "replace")))
    )
