"""What classmates, and anyone with the class code, may see of a child's name."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count

from classroom.models import Student


def assign(students: Iterable[Student]) -> None:
    """Give each of a class's students a `display_name` that no other has. Saves nothing."""
    namesakes = defaultdict(list)
    for student in students:
        namesakes[_shortened(student, 1).casefold()].append(student)
    taken = set(namesakes)
    for group in namesakes.values():
        if len(group) == 1:
            group[0].display_name = _shortened(group[0], 1)
        else:
            _tell_apart(group, taken)


def alike(one: Student, other: Student) -> bool:
    """Whether they would have the same short name, if nothing told them apart."""
    return _shortened(one, 1).casefold() == _shortened(other, 1).casefold()


def _shortened(student: Student, letters: int) -> str:
    family = "".join(filter(str.isalnum, student.family_name))
    # A second letter must not complete a short family name.
    start = family[: letters if len(family) > letters else 1]
    return f"{student.given_name} {start.capitalize()}." if start else student.given_name


def _tell_apart(group: list[Student], taken: set[str]) -> None:
    """A second letter where that is enough, and otherwise a number."""
    uses = Counter(_shortened(student, 2).casefold() for student in group)
    unnumbered = []
    for student in group:
        longer = _shortened(student, 2)
        if uses[longer.casefold()] == 1 and longer.casefold() not in taken:
            student.display_name = longer
        elif not _has_own_number(student, taken):
            unnumbered.append(student)
            continue
        taken.add(student.display_name.casefold())
    for student in unnumbered:
        names = (f"{_shortened(student, 1)} ({number})" for number in count(1))
        student.display_name = next(name for name in names if name.casefold() not in taken)
        taken.add(student.display_name.casefold())


def _has_own_number(student: Student, taken: set[str]) -> bool:
    # A number is printed on the child's card, so it stays theirs when a namesake leaves.
    name = student.display_name
    return name.startswith(f"{_shortened(student, 1)} (") and name.casefold() not in taken
