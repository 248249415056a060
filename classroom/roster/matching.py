"""Finds which children in a list Cardinal knows already. Where it cannot be sure, it asks."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from classroom.models import Student
from classroom.roster.names import ListedChild, comparable, without_accents

# Jon and John are this alike. Mia and Mya, who may be twins, are not.
_CLOSE = 0.75
# Letters whose mark Unicode does not count as an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


class _Person:
    """A student or a listed child, ready to be compared many times."""

    def __init__(self, person: Student | ListedChild) -> None:
        self.school_id = person.school_id
        self.given, self.family = _words(person.given_name), _words(person.family_name)
        self.words = sorted(self.given + self.family)


class Match(NamedTuple):
    student: Student
    # When it is not certain, the teacher is asked, and this is the answer that is offered.
    is_likely: bool = True
    is_certain: bool = False


def already_there(
    students: Sequence[Student], children: Sequence[ListedChild]
) -> list[Student | None]:
    """For each child, the student who has their id or their name.

    Each student stands for one child of that name, so a list with two Sam Smiths makes two
    students, and the same list again makes none.
    """
    by_id = {student.school_id: student for student in students if student.school_id}
    found = [by_id.pop(child.school_id, None) for child in children]
    by_name = defaultdict(list)
    for student in students:
        if student not in found:
            by_name[comparable(student.full_name)].append(student)
    for at, child in enumerate(children):
        namesakes = by_name[comparable(child.full_name)]
        same = [student for student in namesakes if _ids_agree(student, child)]
        if found[at] is None and same:
            found[at] = same[0]
            namesakes.remove(same[0])
    return found


def match(
    children: Sequence[ListedChild], in_class: Sequence[Student], elsewhere: Sequence[Student]
) -> list[Match | None]:
    """For each child, the student whom they are or may be. The surest are paired off first."""
    found: list[Match | None] = [None] * len(children)

    everyone = [*in_class, *elsewhere]
    listed = [_Person(child) for child in children]
    known = {student: _Person(student) for student in everyone}

    def pair(
        students: Sequence[Student],
        *tests: Callable[[_Person, _Person], bool],
        is_likely: bool = True,
    ) -> None:
        taken = {each.student for each in found if each}
        free = {student: known[student] for student in students if student not in taken}
        for at, child in enumerate(listed):
            alike = (s for s, person in free.items() if all(test(person, child) for test in tests))
            if not found[at] and (student := next(alike, None)):
                found[at] = Match(student, is_likely)
                del free[student]

    there = already_there(in_class, children)
    for at, (child, student) in enumerate(zip(children, there, strict=True)):
        if student and comparable(student.full_name) == comparable(child.full_name):
            found[at] = Match(student, is_certain=True)
    pair(everyone, _same_name, _same_id)
    pair(everyone, _same_name, _ids_agree)
    # A list whose ids are row numbers gives a child's old id to somebody else.
    pair([student for student in there if student], _same_name)
    pair(everyone, _same_id, _shares_a_name)
    pair(everyone, _same_name, is_likely=False)

    # A near name is a correction in a list of the whole class, but a newcomer in a list of a few.
    present = [student for student in in_class if not student.archived]
    is_whole_class = len(children) * 2 > len(present)
    pair(in_class, _ids_agree, _is_close, is_likely=is_whole_class)
    if is_whole_class and any(found):
        pair(present, _ids_agree, _shares_a_name, is_likely=False)
    pair(elsewhere, _ids_agree, _is_close, is_likely=False)
    # An id is one child's, so the teacher must hear that it is taken even if nothing else fits.
    return [
        each or (Match(student, is_likely=False) if student else None)
        for each, student in zip(found, there, strict=True)
    ]


def _same_id(one: _Person, other: _Person) -> bool:
    return bool(one.school_id and other.school_id) and _ids_agree(one, other)


def _ids_agree(one: Student | _Person, other: ListedChild | _Person) -> bool:
    # A spreadsheet may have dropped leading zeros since the last import.
    ids = [one.school_id, other.school_id]
    return not all(ids) or ids[0].lstrip("0") == ids[1].lstrip("0")


def _same_name(one: _Person, other: _Person) -> bool:
    """But for accents, punctuation and the order of its words."""
    return one.words == other.words


def _shares_a_name(one: _Person, other: _Person) -> bool:
    return any(len(word) > 1 for word in {*one.words} & {*other.words}) or _is_close(one, other)


def _is_close(one: _Person, other: _Person) -> bool:
    """As Jon and John Carter, Ben and Benjamin Okri, or Ada L and Ada Lovelace."""
    return _near(one.given, other.given) and _near(one.family, other.family)


def _near(one: list[str], other: list[str]) -> bool:
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if long.startswith(short) or {*one} <= {*other} or {*other} <= {*one}:
        return True
    shares_an_end = short[0] == long[0] or short[-1] == long[-1]
    return shares_an_end and SequenceMatcher(None, short, long).ratio() >= _CLOSE


def _words(name: str) -> list[str]:
    plain = without_accents(name.casefold()).translate(_PLAIN_LETTERS)
    return [word for word in map(comparable, re.split("[ -]", plain)) if word]
