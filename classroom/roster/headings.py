"""Finds a list's row of headings, and from it the columns that matter."""

import re
import unicodedata
from collections.abc import Sequence

from classroom.roster.names import comparable
from classroom.roster.sheets import TOP_ROWS, Columns, Row


def _words(text: str) -> list[str]:
    return text.split()


# Headings as `key` writes them. Where a list has two of a kind, the earlier here is used.
_GIVEN = _words("""
    firstname givenname forename first given firstnames givennames forenames fname christianname
    preferredfirstname preferredforename preferredname legalfirstname legalforename
    prenom vorname voornaam primernombre nombres fornamn fornavn imie enwcyntaf имя
""")
_FAMILY = _words("""
    lastname familyname surname last family lname secondname preferredlastname preferredsurname
    legallastname legalsurname lastinitial nomdefamille nachname familienname achternaam apellidos
    apellido cognome sobrenome apelido efternamn etternavn efternavn nazwisko cyfenw фамилия
""")
_FAMILY_FIRST = _words("""
    lastfirst lastnamefirstname surnameforename surnamefirstname namelastfirst nomprenom
""")
_STUDENT = _words("""
    student pupil learner students pupils learners child children eleve schuler alumno
""")
_FULL = _words("""
    fullname name names firstlast firstnamelastname firstandlastname forenamesurname displayname
    legalname nom nomcomplet nombre nombrecompleto nome naam namn navn enw 姓名 氏名 الاسم
""")
_WHOLE = [*_FULL, *_FAMILY_FIRST, *_STUDENT]
_ID = _words("""
    sisid sourcedid upn uniquepupilnumber studentid idnumber sisuserid pupilid learnerid id
    identifier studentnumber studentno pupilnumber admissionnumber admissionno adno localid
    stateid schoolid
""")
_ROLE = _words("role usertype role1 roles userrole")
_STATUS = _words("status enrolmentstatus enrollmentstatus")
_OTHER = _words("""
    username login user class year grade yeargroup gender sex reg form group no number middlename
    schoolsisid school age notes teacher room house score total classname teachername
""")
_ALSO_IN_ROWS = {*_STUDENT, *_words("first last given family nom nome naam")}
_ALSO_FAMILY_NAMES = {"child", "last", "given", "house", "street"}
_KNOWN = {*_GIVEN, *_FAMILY, *_WHOLE, *_ID, *_ROLE, *_STATUS, *_OTHER}
_PRIVATE = re.compile(
    "passw|passcode|^pwd?$|^pin$|secret|birth|^dob$|address|street|postcode|^zip|phone"
    # But not Ismail.
    "|(?<![ie]s)mail$"
)
_WHOSE = re.compile("(?:student|pupil|learner|child)s?(.+)")

_STAFF = _words("""
    teacher editingteacher staff faculty aide administrator admin principal proctor professor
    lecturer instructor coach classcoach facilitycoach parent guardian relative
""")
STUDENT_ROLES = frozenset(_STUDENT)


def key(heading: str) -> str:
    """`First Name`, `first_name` and `Student’s first name` are all `firstname`."""
    heading = heading.strip()[:80]
    # Kolibri translates a heading, and follows it with a code that it does not.
    code = re.search(r"\(([A-Z_]{4,})\)$", heading)
    for text in [*(code.groups() if code else ()), heading, heading.partition("(")[0]]:
        plain = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()
        whose = _WHOSE.fullmatch(plain)
        if plain in _KNOWN:
            return plain
        if whose and whose[1] in _KNOWN:
            return whose[1]
    return "".join(filter(str.isalnum, heading)).casefold()


def is_private(heading: str) -> bool:
    """Whether the column holds what Cardinal must never show or keep."""
    return bool(_PRIVATE.search(key(heading)))


def count_known(cells: Sequence[str]) -> int:
    return len({key(cell) for cell in cells if cell} & _KNOWN)


def is_role_column(cells: Sequence[str]) -> bool:
    return any(key(cell) in (*_STUDENT, *_STAFF) for cell in cells)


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
    naming = known & {*_GIVEN, *_FAMILY, *_WHOLE}
    if naming - _ALSO_IN_ROWS:
        return 100 + len(known)
    # The rest could be a child's row, as in "Ada, Lovelace, Student", so more is asked of it.
    as_wide = [other for other in above if len(other.filled) >= len(keys)]
    starts_a_table = sum(":" not in other.filled[0] for other in as_wide) <= (len(keys) == 1)
    opens_as_headings = keys[0] in known - _ALSO_FAMILY_NAMES
    if not starts_a_table or not (opens_as_headings or len(known) * 2 > len(keys)):
        return 0
    return len(known) if naming or len(known) > 1 or known & {*_ID, "username"} else 0


def find_columns(heading: Row, body: Sequence[Row]) -> Columns | None:
    """None when no heading stands for a given name or a whole name."""
    keys = [key(cell) for cell in heading.cells]
    given, family, whole = (_fullest(kind, keys, body) for kind in (_GIVEN, _FAMILY, _WHOLE))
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
    return Columns(
        name,
        family,
        family_first=keys[name] in _FAMILY_FIRST and "," not in heading.cells[name],
        **other_columns(heading, body),
    )


def other_columns(heading: Row, body: Sequence[Row]) -> dict[str, int | None]:
    keys = [key(cell) for cell in heading.cells]
    school_id, role = _first(_ID, keys), _first(_ROLE, keys)
    if school_id is not None and keys[school_id] == "schoolid":
        # The same in every row, it is the school's own id.
        ids = [row.cell(school_id) for row in body if row.cell(school_id)]
        school_id = school_id if len(set(ids)) == len(ids) else None
    return {
        "school_id": school_id,
        "role": role if is_role_column([row.cell(role) for row in body]) else None,
        "status": _first(_STATUS, keys),
    }


def is_repeated(heading: Row, column: int) -> bool:
    return [key(cell) for cell in heading.cells].count(key(heading.cells[column])) > 1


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
