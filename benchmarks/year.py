"""A class with a year's log: the sample class's games, copied over and over."""

import msgspec

from analytics.models import Bookmark, Mark
from analytics.sample import make_sample_class
from analytics.totals.position import Position
from benchmarks.copying import Copier, last_id
from classroom.models import SchoolClass, Teacher
from games.models import Claim, Game, Move, Seat


def class_with_a_year(teacher: Teacher, claims: int) -> SchoolClass:
    """For a school on SQLite with no games yet. The running totals count only the first copy."""
    school_class = make_sample_class(teacher)
    copier = Copier([Game, Seat, Move, Claim, Mark])
    for number in range(1, -(-claims // Claim.objects.count())):
        copier.copy(number)
    # The copies have their marks already, so catching up passes over them.
    Bookmark.objects.update(position=msgspec.to_builtins(Position(last_id(Move))))
    return school_class
