"""The year or grade that a class's name gives away."""

import re

LAST_YEAR = 13

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBER_WORDS = _WORDS.split()
_YEAR = r"(?:year|yr|y|grade|gr|g|primary|p|blwyddyn|klasse|groep)"
_NUMBER = r"(?P<year>\d{1,2})(?!\d)"
_PATTERNS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{_YEAR}[ .-]*{_NUMBER}",
        rf"\b(?:year|grade) (?P<year>{'|'.join(_NUMBER_WORDS)})\b",
        rf"\b{_NUMBER}(?:st|nd|rd|th) (?:grade|year)",
        # "Class 3" and "Room 12" may be in any year, but "Class 3B" is in Year 3.
        rf"^(?:class |form )?{_NUMBER}(?!(?:st|nd|rd|th) )[a-z]{{1,3}}\b",
        rf"^{_NUMBER}(?:$|[ ./-]+(?!times\b|x\b)[^\W\d])",
    )
]
_MIXED = re.compile(rf"(?<!\d)\d\d? ?(?:[/&+,–-]|and|to) ?{_YEAR}? ?\d\d?(?!\d)", re.IGNORECASE)


def guess(name: str) -> int | None:
    """5 for "5B" or "Year 5 Oak". None for "Oak", "Room 5" or "Year 3/4"."""
    found = _find(name)
    return _number(found["year"]) if found else None


def _find(name: str) -> re.Match[str] | None:
    if _MIXED.search(name):
        return None
    found = next(filter(None, (pattern.search(name) for pattern in _PATTERNS)), None)
    return found if found and 1 <= _number(found["year"]) <= LAST_YEAR else None


def _number(written: str) -> int:
    return int(written) if written.isdecimal() else _NUMBER_WORDS.index(written.casefold()) + 1
