"""Finds a list's row of headings, and from it the columns that matter."""

import re
from collections.abc import Sequence

from classroom.roster.names import comparable, without_accents
from classroom.roster.sheets import TOP_ROWS, Columns, Row
from classroom.roster.vocabulary import (
    AFTER_FAMILY,
    BEFORE_FAMILY,
    FAMILY,
    FILLERS,
    FULL,
    GIVEN,
    ID,
    JOINERS,
    OTHER,
    ROLE,
    STAFF,
    STATUS,
    STUDENT,
    WHOLE,
)

# The keys of a heading that names both parts of a name, such as "Surname, Forename".
_GIVEN_FIRST, _FAMILY_FIRST = "given family", "family given"
_WHOLE = [_GIVEN_FIRST, _FAMILY_FIRST, *WHOLE]
_NAMING = {*GIVEN, *FAMILY, *_WHOLE}
_KNOWN = {*_NAMING, *BEFORE_FAMILY, *AFTER_FAMILY, *ID, *ROLE, *STATUS, *OTHER}
_ALSO_IN_ROWS = {*STUDENT, "first", "last", "given", "family", "nom", "nome", "naam", "nama", "名"}
_ALSO_FAMILY_NAMES = {"child", "last", "given", "house", "street"}
_PRIVATE = re.compile(
    "passw|passcode|^pwd?$|^pin$|secret|birth|^dob$|address|street|postcode|^zip|phone"
    # But not Ismail.
    "|(?<![ie]s)mail$"
)
_WHOSE = re.compile("(?:student|pupil|learner|child|schuler|学生|學生)s?(.+)")


def key(heading: str) -> str:
    """`First Name`, `first_name` and `First name of the student` are all `firstname`."""
    heading = heading.strip()[:80]
    # Kolibri translates a heading, and follows it with a code that it does not.
    code = re.search(r"\(([A-Z_]{4,})\)$", heading)
    for text in [*(code.groups() if code else ()), heading, heading.partition("(")[0]]:
        if known := _known_key(re.findall(r"[^\W_]+", without_accents(text).casefold())):
            return known
    return "".join(filter(str.isalnum, heading)).casefold()


def _known_key(words: list[str]) -> str:
    plain = "".join(words)
    whose = _WHOSE.fullmatch(plain)
    if any(word in FILLERS for word in words if len(word) > 3):
        words = [word for word in words if word not in FILLERS]
    for each in (plain, whose[1] if whose else "", "".join(words)):
        if each in _KNOWN:
            return each
    return _order_of_both_names("".join(word for word in words if word not in JOINERS))


def _order_of_both_names(plain: str) -> str:
    plain = plain.removeprefix("name") if plain.startswith(("namelast", "namefirst")) else plain
    for at in range(1, len(plain)):
        first, second = plain[:at], plain[at:]
        if (first in FAMILY and second in GIVEN + FULL) or (first in FULL and second in GIVEN):
            return _FAMILY_FIRST
        if (first in GIVEN and second in FAMILY + FULL) or (first in FULL and second in FAMILY):
            return _GIVEN_FIRST
    return ""


def is_private(heading: str) -> bool:
    """Whether the column holds what Cardinal must never show or keep."""
    return bool(_PRIVATE.search(key(heading)))


def count_known(cells: Sequence[str]) -> int:
    return len({key(cell) for cell in cells if cell} & _KNOWN)


def is_about_something_else(heading: str) -> bool:
    return is_private(heading) or key(heading) in _KNOWN - _NAMING


def is_role_column(cells: Sequence[str]) -> bool:
    return any(key(cell) in (*STUDENT, *STAFF) for cell in cells)


def find_row(rows: Sequence[Row]) -> Row | None:
    """The row near the top that is most like headings, if any is."""
    best, most = 0, 0
    for at, row in enumerate(rows[:TOP_ROWS]):
        score = _likeness(row, rows[:at])
        # Of "Students" with "Name" just below it, the first is a title.
        below_title = at == best + 1 and len(rows[best].filled) == 1
        if score > most or (score == most and below_title):
            best, most = at, score
    return rows[best] if most else None


def _likeness(row: Row, above: Sequence[Row]) -> int:
    keys = [key(cell) for cell in row.filled]
    known = {each for each in keys if each in _KNOWN or _PRIVATE.search(each)}
    naming = known & _NAMING
    if naming - _ALSO_IN_ROWS:
        return 100 + len(known)
    # The rest could be a child's row, as in "Ada, Lovelace, Student", so more is asked of it.
    as_wide = [other for other in above if len(other.filled) >= len(keys)]
    starts_a_table = sum(":" not in other.filled[0] for other in as_wide) <= (len(keys) == 1)
    opens_as_headings = keys[0] in known - _ALSO_FAMILY_NAMES
    if not starts_a_table or not (opens_as_headings or len(known) * 2 > len(keys)):
        return 0
    return len(known) if naming or len(known) > 1 or known & {*ID, "username"} else 0


def find_columns(heading: Row, body: Sequence[Row]) -> Columns | None:
    """None when no heading stands for a given name or a whole name."""
    keys = [key(cell) for cell in heading.cells]
    given, family, whole = (_fullest(kind, keys, body) for kind in (GIVEN, FAMILY, _WHOLE))
    # Beside "Surname", a plain "Name" is the given name, unless it repeats the surname.
    if whole is not None and (given is None) != (family is None):
        part = family if given is None else given
        if _mostly_repeats(body, whole, part):
            given = family = None
        else:
            given, family = (whole, family) if given is None else (given, whole)
    name = whole if given is None else given
    if name is None:
        return None
    # A comma already says that the family name comes first.
    has_commas = sum("," in row.cell(name) for row in body) * 2 > len(body)
    return Columns(
        name,
        family,
        family_first=keys[name] == (_GIVEN_FIRST if has_commas else _FAMILY_FIRST),
        several_to_a_row=len(repeats(heading, name)) > 1,
        **other_columns(heading, body),
    )


def family_columns(heading: Row, family: int) -> list[int]:
    """A family name can be spread over columns, as in "Apellido paterno, Apellido materno"."""
    keys = [key(cell) for cell in heading.cells]
    again = family + 1 if keys[family : family + 2] == [key(heading.cell(family))] * 2 else None
    after = _first(AFTER_FAMILY, keys) if again is None else again
    found = dict.fromkeys([_first(BEFORE_FAMILY, keys), family, after])
    return [at for at in found if at is not None]


def other_columns(heading: Row, body: Sequence[Row]) -> dict[str, int | None]:
    keys = [key(cell) for cell in heading.cells]
    school_id, role = _first(ID, keys), _first(ROLE, keys)
    if school_id is not None and keys[school_id] == "schoolid":
        # The same in every row, it is the school's own id.
        ids = [row.cell(school_id) for row in body if row.cell(school_id)]
        school_id = school_id if len(set(ids)) == len(ids) else None
    return {
        "school_id": school_id,
        "role": role if is_role_column([row.cell(role) for row in body]) else None,
        "status": _first(STATUS, keys),
    }


def column_headed(heading: Row | None, wanted: Sequence[str]) -> int | None:
    return _first(wanted, [key(cell) for cell in heading.cells]) if heading else None


def repeats(heading: Row, column: int) -> list[int]:
    """The columns that are headed as this one is."""
    wanted = key(heading.cell(column))
    return [at for at, cell in enumerate(heading.cells) if cell and key(cell) == wanted]


def _first(wanted: Sequence[str], keys: list[str]) -> int | None:
    return next((keys.index(each) for each in wanted if each in keys), None)


def _fullest(wanted: Sequence[str], keys: list[str], body: Sequence[Row]) -> int | None:
    """A column such as "Preferred name" may be filled in for only a few children."""
    found = [keys.index(each) for each in wanted if each in keys]
    return max(found, key=lambda at: sum(bool(row.cell(at)) for row in body), default=None)


def _mostly_repeats(body: Sequence[Row], whole: int, part: int | None) -> bool:
    pairs = [(row.cell(part), row.cell(whole)) for row in body if row.cell(part)]
    return sum(_is_part_of(piece, name) for piece, name in pairs) * 2 >= len(pairs)


def _is_part_of(piece: str, name: str) -> bool:
    # "Li" is no part of the name Alice. A script with no capitals may have no spaces either.
    if re.search("[ ,]", name) or name.lower() == name.upper():
        return comparable(piece) in comparable(name)
    return comparable(piece) == comparable(name)
