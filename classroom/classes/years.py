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


def a_year_on(name: str) -> str | None:
    """ "6B" for "5B", and "Year Six" for "Year Five". None if the name gives no year away."""
    found = _find(name)
    if found is None or (year := _number(written := found["year"]) + 1) > LAST_YEAR:
        return None
    before, after = name[: found.start("year")], name[found.end("year") :]
    if not written.isdecimal():
        word = _NUMBER_WORDS[year - 1]
        return before + (word.title() if written.istitle() else word) + after
    if re.match(r"(?:st|nd|rd|th) ", after):
        after = {2: "nd", 3: "rd"}.get(year, "th") + after[2:]
    return f"{before}{year:0{len(written)}}{after}"


def _find(name: str) -> re.Match[str] | None:
    if _MIXED.search(name):
        return None
    found = next(filter(None, (pattern.search(name) for pattern in _PATTERNS)), None)
    return found if found and 1 <= _number(found["year"]) <= LAST_YEAR else None


def _number(written: str) -> int:
    return int(written) if written.isdecimal() else _NUMBER_WORDS.index(written.casefold()) + 1
